//! The desktop's save: an image of a handheld's flash, in a file. `docs/files.md` has the format.

mod backup;
mod report;
use std::ffi::OsString;
use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use anyhow::{Context, anyhow};
use lob_core::Console;
use lob_core::save::{Found, Store};
use lob_host::image::{self, Image};

pub use self::backup::{Backup, read_whole};
pub use self::report::report;

use crate::files;
use crate::warn;

/// A save that this copy of the game alone may write.
pub struct SaveFile {
    path: PathBuf,
    store: Store<Image>,
    _lock: File,
    /// The image has something that the file lacks.
    is_behind: bool,
}

/// Where the platform keeps a program's data.
pub fn usual_path() -> Option<PathBuf> {
    directories::ProjectDirs::from("", "", "Lob").map(|folders| folders.data_dir().join("lob.save"))
}

/// Says it on standard error in full, and briefly in the window, which may be all that is seen.
fn tell(console: &mut Console, brief: &str, full: impl std::fmt::Display) {
    warn(full);
    console.announce(brief, 8);
}

impl SaveFile {
    /// Loads what it can. If there can be no saving, it says why and returns `None`.
    pub fn open(path: Option<PathBuf>, console: &mut Console) -> Option<Self> {
        let Some(path) = path else {
            tell(
                console,
                "Nothing will be saved.",
                "there is no home folder, so nothing will be saved; --save FILE names a place",
            );
            return None;
        };
        let is_named = usual_path().as_ref() != Some(&path);
        // Replacing a link would cut it off from the file that it points at.
        let path = files::follow_links(&path);
        Self::try_open(&path, is_named, console)
            .inspect_err(|cause| {
                let (brief, cause) = match cause {
                    Refusal::InUse => {
                        ("Lob is open twice.", "another copy of Lob is using it".into())
                    }
                    Refusal::Newer => (
                        "The save is from a newer Lob.",
                        "it is from a newer version of Lob, and is left as it is".into(),
                    ),
                    Refusal::Foreign => (
                        "That file is not a Lob save.",
                        "it is not a Lob save, and is left as it is".into(),
                    ),
                    Refusal::Io(error) => ("The save cannot be written.", error.to_string()),
                };
                let full = format!("nothing will be saved to {}: {cause}", path.display());
                tell(console, &format!("{brief}\nThis game will not be kept."), full);
            })
            .ok()
    }

    fn try_open(path: &Path, is_named: bool, console: &mut Console) -> Result<Self, Refusal> {
        if path.metadata().is_ok_and(|file| !file.is_file()) {
            return Err(io::Error::other("it is not a file").into());
        }
        // In the usual place, whatever is there was a save once.
        if is_named && image::read(path).is_ok_and(|bytes| image::is_foreign(&bytes)) {
            return Err(Refusal::Foreign);
        }
        // The lock comes first, so that the file cannot change after it is read.
        let lock = lock(path);
        let bytes = match image::read(path) {
            Err(error) if error.kind() == ErrorKind::NotFound => Vec::new(),
            other => other?,
        };
        let (image, file_is) = Image::unpack(&bytes);
        let store =
            Store::open(image, console).map_err(|_| io::Error::other("it cannot be mended"))?;
        if file_is == Found::Newer || store.found() == Found::Newer {
            return Err(Refusal::Newer);
        }
        let mut save = Self { path: path.to_owned(), store, _lock: lock?, is_behind: false };
        if file_is == Found::Damaged
            || (file_is == Found::Save && save.store.found() != Found::Save)
        {
            save.set_aside(console)?;
        }
        Ok(save)
    }

    /// Keeps a damaged file under a name that is free, and starts a new one with what could be read.
    fn set_aside(&mut self, console: &mut Console) -> io::Result<()> {
        let kept =
            files::set_aside(&self.path, |count| beside(&self.path, &format!("damaged-{count}")))?;
        let full = format!(
            "{} is damaged; what could be read is in use, and the file is kept as {}",
            self.path.display(),
            kept.display()
        );
        tell(console, "The save was damaged.\nIt is kept under another name.", full);
        self.store = Store::open(Image::blank(), &mut Box::new(Console::new(0)))
            .map_err(|_| ErrorKind::InvalidData)?;
        // If this fails, the next save tries again and says why.
        _ = self.save(console);
        Ok(())
    }

    /// Writes what has changed, and whatever an earlier failure left unwritten.
    pub fn save(&mut self, console: &Console) -> anyhow::Result<()> {
        self.is_behind |= self.store.save(console).map_err(|error| {
            anyhow!("cannot save to {}: its image refused an item ({error:?})", self.path.display())
        })?;
        if self.is_behind {
            replace(&self.path, &self.store.flash().pack())
                .with_context(|| format!("cannot save to {}", self.path.display()))?;
            self.is_behind = false;
        }
        Ok(())
    }
}

enum Refusal {
    InUse,
    Newer,
    Foreign,
    Io(io::Error),
}

impl From<io::Error> for Refusal {
    fn from(error: io::Error) -> Self {
        Self::Io(error)
    }
}

fn beside(path: &Path, ending: &str) -> PathBuf {
    let mut name = OsString::from(path);
    name.push(format!(".{ending}"));
    name.into()
}

/// The system lets go of it however the game ends. It is a file apart, since the save is replaced.
fn lock(path: &Path) -> Result<File, Refusal> {
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    let file = File::options().append(true).create(true).open(beside(path, "lock"))?;
    match file.try_lock() {
        Err(TryLockError::WouldBlock) => Err(Refusal::InUse),
        // Some network drives have no locks, which is no reason not to save.
        Ok(()) | Err(TryLockError::Error(_)) => Ok(file),
    }
}

fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    if path.metadata().is_ok_and(|file| file.permissions().readonly()) {
        return Err(io::Error::other("it is read-only"));
    }
    files::replace(path, bytes)
}
