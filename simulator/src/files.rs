//! Reading text as people really save it, and writing files without losing what was there.

use std::fmt::Display;
use std::fs::{self, File, OpenOptions};
use std::io::{BufWriter, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::failure::bad_input;

/// Over a week of hard play, as a replay.
const LARGEST_FILE_MIB: u64 = 64;

/// Reads UTF-8 or UTF-16, with or without a byte order mark, and with any line ending.
pub fn read_text(path: &Path) -> Result<String> {
    let refuse = |cause: &dyn Display| bad_input(format_args!("{}: {cause}", path.display()));
    let mut bytes = Vec::new();
    let limit = LARGEST_FILE_MIB << 20;
    File::open(path)
        .and_then(|file| file.take(limit + 1).read_to_end(&mut bytes))
        .map_err(|error| refuse(&error))?;
    if bytes.len() as u64 > limit {
        return Err(refuse(&format_args!("the file is over the limit of {LARGEST_FILE_MIB} MiB")));
    }
    Ok(decode(&bytes))
}

pub fn decode(bytes: &[u8]) -> String {
    let wide = |unit: fn([u8; 2]) -> u16| {
        String::from_utf16_lossy(&bytes.as_chunks().0.iter().copied().map(unit).collect::<Vec<_>>())
    };
    let text = match *bytes {
        [0xFF, 0xFE, ..] | [1..=255, 0, ..] => wide(u16::from_le_bytes),
        [0xFE, 0xFF, ..] | [0, 1..=255, ..] => wide(u16::from_be_bytes),
        // Only a comment can hold anything but ASCII, so another encoding's accents do no harm.
        _ => String::from_utf8_lossy(bytes).into_owned(),
    };
    text.trim_start_matches('\u{FEFF}')
        .replace("\r\n", "\n")
        .replace('\r', "\n")
        .replace('\u{A0}', " ")
}

/// An error in a file that the user wrote. `line` counts from 1.
pub fn bad_line(path: &Path, line: usize, cause: impl Display) -> anyhow::Error {
    bad_input(format_args!("{}, line {line}: {cause}", path.display()))
}

/// Refuses to use one file for two things, which would destroy the first.
pub fn refuse_overlap<const N: usize>(paths: [Option<&Path>; N]) -> Result<()> {
    let files: Vec<PathBuf> = paths
        .into_iter()
        .flatten()
        .flat_map(fs::canonicalize)
        .filter(|path| path.is_file())
        .collect();
    match files.iter().enumerate().find(|(index, path)| files[..*index].contains(path)) {
        Some((_, path)) => Err(bad_input(format_args!(
            "{} is named twice; each output needs a file of its own",
            path.display()
        ))),
        None => Ok(()),
    }
}

/// The first of these numbered names, from 1, that nothing has.
pub fn first_free(name: impl Fn(u32) -> PathBuf) -> Option<PathBuf> {
    (1..u32::MAX).map(name).find(|path| path.symlink_metadata().is_err())
}

/// A file that is known to be writable, and that keeps its old contents until there are new ones.
pub struct Output {
    path: PathBuf,
    is_placeholder: bool,
}

impl Output {
    /// Call it before the long work, so that a bad path is reported at once.
    pub fn reserve(path: &Path) -> Result<Self> {
        let output =
            Self { path: path.to_owned(), is_placeholder: path.symlink_metadata().is_err() };
        OpenOptions::new()
            .append(true)
            .create(true)
            .open(path)
            .with_context(|| output.complaint())?;
        Ok(output)
    }

    pub fn reserve_optional(path: Option<&Path>) -> Result<Option<Self>> {
        path.map(Self::reserve).transpose()
    }

    pub fn complaint(&self) -> String {
        format!("cannot write {}", self.path.display())
    }

    /// Empties the file, to write it.
    pub fn open(&mut self) -> Result<BufWriter<File>> {
        self.is_placeholder = false;
        File::create(&self.path).map(BufWriter::new).with_context(|| self.complaint())
    }

    pub fn write(
        mut self,
        contents: impl FnOnce(&mut BufWriter<File>) -> Result<()>,
    ) -> Result<()> {
        let mut file = self.open()?;
        contents(&mut file).and_then(|()| Ok(file.flush()?)).with_context(|| self.complaint())
    }
}

impl Drop for Output {
    fn drop(&mut self) {
        if self.is_placeholder {
            _ = fs::remove_file(&self.path);
        }
    }
}
