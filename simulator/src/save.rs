//! The desktop's save: an image of a handheld's flash, in a file. `docs/files.md` has the format.

use std::convert::Infallible;
use std::ffi::OsString;
use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, anyhow};
use lob_core::Console;
use lob_core::save::{Flash, Found, SECTOR_BYTES, Store};

use crate::files::first_free;
use crate::warn;

const MAGIC: &[u8; 8] = b"lob-save";
const FORMAT: u32 = 1;
const ERASED: u8 = 0xFF;
const IMAGE_BYTES: usize = (Image::SECTORS * SECTOR_BYTES) as usize;
const HEADER_BYTES: usize = 16;

struct Image(Vec<u8>);

impl Flash for Image {
    type Error = Infallible;
    const SECTORS: u32 = 32;

    fn read(&mut self, offset: u32, bytes: &mut [u8]) -> Result<(), Infallible> {
        bytes.copy_from_slice(&self.0[offset as usize..][..bytes.len()]);
        Ok(())
    }

    fn program(&mut self, offset: u32, bytes: &[u8]) -> Result<(), Infallible> {
        self.0[offset as usize..].iter_mut().zip(bytes).for_each(|(held, new)| *held &= new);
        Ok(())
    }

    fn erase(&mut self, offset: u32) -> Result<(), Infallible> {
        self.0[offset as usize..][..SECTOR_BYTES as usize].fill(ERASED);
        Ok(())
    }
}

impl Image {
    /// The image in a file's bytes, as much of it as there is, and what the header says of it.
    fn unpack(file: &[u8]) -> (Self, Found) {
        let (header, body) = file.split_at(file.len().min(HEADER_BYTES));
        let format = header
            .strip_prefix(MAGIC)
            .and_then(<[u8]>::first_chunk)
            .map(|bytes| u32::from_le_bytes(*bytes));
        let found = match format {
            _ if file.is_empty() => Found::Nothing,
            Some(format) if format > FORMAT => Found::Newer,
            _ if header == Self::header(body) && body.len() <= IMAGE_BYTES => Found::Save,
            _ => Found::Damaged,
        };
        let mut image = if found == Found::Newer { Vec::new() } else { body.to_vec() };
        image.resize(IMAGE_BYTES, ERASED);
        (Self(image), found)
    }

    fn pack(&self) -> Vec<u8> {
        let body =
            &self.0[..self.0.iter().rposition(|&byte| byte != ERASED).map_or(0, |last| last + 1)];
        [&Self::header(body), body].concat()
    }

    fn header(body: &[u8]) -> Vec<u8> {
        [&MAGIC[..], &FORMAT.to_le_bytes(), &crc32fast::hash(body).to_le_bytes()].concat()
    }
}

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
        // Replacing a link would cut it off from the file that it points at.
        let path = fs::canonicalize(&path).unwrap_or(path);
        Self::try_open(&path, console)
            .inspect_err(|cause| {
                let (brief, cause) = match cause {
                    Refusal::InUse => {
                        ("Lob is open twice.", "another copy of Lob is using it".into())
                    }
                    Refusal::Newer => (
                        "The save is from a newer Lob.",
                        "it is from a newer version of Lob, and is left as it is".into(),
                    ),
                    Refusal::Io(error) => ("The save cannot be written.", error.to_string()),
                };
                let full = format!("nothing will be saved to {}: {cause}", path.display());
                tell(console, &format!("{brief}\nThis game will not be kept."), full);
            })
            .ok()
    }

    fn try_open(path: &Path, console: &mut Console) -> Result<Self, Refusal> {
        if path.metadata().is_ok_and(|file| !file.is_file()) {
            return Err(io::Error::other("it is not a file").into());
        }
        // The lock comes first, so that the file cannot change after it is read.
        let lock = lock(path);
        let mut bytes = Vec::new();
        match File::open(path) {
            Ok(file) => _ = file.take(2 * IMAGE_BYTES as u64).read_to_end(&mut bytes)?,
            Err(error) if error.kind() == ErrorKind::NotFound => {}
            Err(error) => return Err(error.into()),
        }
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
        let kept = first_free(|count| beside(&self.path, &format!("damaged-{count}")))
            .ok_or(ErrorKind::AlreadyExists)?;
        fs::rename(&self.path, &kept)?;
        let full = format!(
            "{} is damaged; what could be read is in use, and the file is kept as {}",
            self.path.display(),
            kept.display()
        );
        tell(console, "The save was damaged.\nIt is kept under another name.", full);
        self.store = Store::open(Image::unpack(&[]).0, &mut Box::new(Console::new(0)))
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

/// The old file stays whole until the new one is on the disk.
fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    if path.metadata().is_ok_and(|file| file.permissions().readonly()) {
        return Err(io::Error::other("it is read-only"));
    }
    let draft = beside(path, "new");
    File::create(&draft)
        .and_then(|mut file| file.write_all(bytes).and_then(|()| file.sync_all()))
        .and_then(|()| fs::rename(&draft, path))
        .inspect_err(|_| _ = fs::remove_file(&draft))
}
