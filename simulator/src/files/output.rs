//! A file that a command has been asked to write.

use std::fs::{self, File};
use std::io::{self, BufWriter, ErrorKind, Seek, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::paths::{first_free, folder_of, follow_links};
use super::replace::{copy_permissions, rename, replace};

/// A file that is known to be writable, and that keeps its old contents until the new ones are whole.
pub struct OutputFile {
    path: PathBuf,
    /// The file to replace. It is `None` for a pipe or a device, which is written directly.
    target: Option<PathBuf>,
    /// The draft, or else the pipe or device. A draft has no name, so a killed run leaves nothing.
    file: File,
}

impl OutputFile {
    /// Checks that the path can be written. Call it before any long work, to report a bad path at once.
    pub fn reserve(path: &Path) -> Result<Self> {
        Self::try_reserve(path).with_context(|| cannot_write(path))
    }

    fn try_reserve(path: &Path) -> io::Result<Self> {
        let target = follow_links(path);
        match File::options().write(true).open(path) {
            Ok(file) if !file.metadata()?.is_file() => {
                return Ok(Self { path: path.to_owned(), target: None, file });
            }
            Ok(_) => {}
            // Only the system knows which names it will take.
            Err(error) if error.kind() == ErrorKind::NotFound => {
                File::create_new(&target)?;
                fs::remove_file(&target)?;
            }
            Err(error) => return Err(error),
        }
        let file = tempfile::tempfile_in(folder_of(&target))?;
        Ok(Self { path: path.to_owned(), target: Some(target), file })
    }

    pub fn reserve_optional(path: Option<&Path>) -> Result<Option<Self>> {
        path.map(Self::reserve).transpose()
    }

    pub fn cannot_write(&self) -> String {
        cannot_write(&self.path)
    }

    /// Writes the whole file at once.
    pub fn write(
        mut self,
        contents: impl FnOnce(&mut BufWriter<File>) -> Result<()>,
    ) -> Result<()> {
        let mut file = self.open()?;
        contents(&mut file)
            .and_then(|()| Ok(file.flush()?))
            .with_context(|| self.cannot_write())?;
        self.finish()
    }

    /// Opens the file for writing in parts. Flush the writer, and then call [`finish`](Self::finish).
    pub fn open(&mut self) -> Result<BufWriter<File>> {
        self.file.try_clone().map(BufWriter::new).with_context(|| self.cannot_write())
    }

    /// Puts what was written in the old file's place.
    pub fn finish(self) -> Result<()> {
        let Some(target) = &self.target else { return Ok(()) };
        let mut draft = &self.file;
        draft.rewind().and_then(|()| replace(target, draft)).with_context(|| self.cannot_write())
    }

    /// Opens the file under its own name, for contents that are of use even when cut short.
    /// A file that was there is kept beside it, and this returns where.
    pub fn open_in_place(&mut self) -> Result<(BufWriter<File>, Option<PathBuf>)> {
        let Some(target) = &self.target else { return Ok((self.open()?, None)) };
        let kept = keep_earlier(target).with_context(|| self.cannot_write())?;
        let file = File::create(target).with_context(|| self.cannot_write())?;
        Ok((BufWriter::new(file), kept))
    }
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}

/// Keeps a file that is about to be written over: `game.replay` becomes `game.earlier-1.replay`, unless there is nothing in it.
fn keep_earlier(path: &Path) -> io::Result<Option<PathBuf>> {
    if !path.metadata().is_ok_and(|file| file.len() > 0) {
        return Ok(None);
    }
    let extension = path.extension().unwrap_or_default();
    let name =
        |count| path.with_extension(format!("earlier-{count}")).with_added_extension(extension);
    set_aside(path, name).map(Some)
}

/// Moves a file to the first free one of these names, and returns that. An empty file takes its
/// place, as private as it was.
fn set_aside(path: &Path, name: impl Fn(u32) -> PathBuf) -> io::Result<PathBuf> {
    let kept = first_free(name).ok_or(ErrorKind::AlreadyExists)?;
    rename(path, &kept)?;
    let file = File::create(path)?;
    if !kept.metadata()?.permissions().readonly() {
        copy_permissions(&kept, &file)?;
    }
    Ok(kept)
}
