//! Save files on their way to and from a handheld.

use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result};
use lob_core::Console;
use lob_core::save::Found;
use lob_host::save;

use crate::failure::bad_input;
use crate::files::OutputFile;
use crate::warn;

/// A console with a file's save in it. A file that cannot all be read is refused.
pub fn read_whole(path: &Path) -> Result<Box<Console>> {
    let refuse = |cause: &str| bad_input(format_args!("{}: {cause}", path.display()));
    let opened = save::open(&save::read(path).map_err(|error| refuse(&error.to_string()))?);
    opened.format.ok_or_else(|| refuse("this is not a Lob save"))?;
    match opened.found {
        Found::Save => Ok(opened.console),
        Found::Newer => Err(refuse("it is from a newer version of Lob")),
        Found::Damaged | Found::Nothing => {
            Err(refuse("it is damaged; `lob save` shows what can be read"))
        }
    }
}

/// A save file that is about to be written.
pub struct Backup {
    output: OutputFile,
    /// The count of erasures in the file that is there. With the same count, a game that is using
    /// that file merges the backup in.
    erasures: u32,
}

impl Backup {
    pub fn reserve(path: &Path) -> Result<Self> {
        let output = OutputFile::reserve(path)?;
        let there = path.is_file().then(|| save::read(path).ok()).flatten().unwrap_or_default();
        Ok(Self { output, erasures: save::open(&there).console.erasures() })
    }

    /// Writes the save. A file that was there is kept beside it.
    pub fn write(mut self, console: &Console) -> Result<()> {
        let mut backup = Box::new(Console::new(0));
        backup.erase(self.erasures);
        console.export(|item| _ = backup.import(item));
        let (mut file, earlier) = self.output.open_in_place()?;
        if let Some(earlier) = earlier {
            warn(format_args!("the file that was there is kept as {}", earlier.display()));
        }
        let written = file.write_all(&save::pack(&backup)).and_then(|()| file.flush());
        written.with_context(|| self.output.cannot_write())
    }
}
