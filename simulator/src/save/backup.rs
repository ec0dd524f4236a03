//! Save files on their way to and from a handheld.

use std::fs::File;
use std::io::Write;
use std::path::Path;

use super::{Refusal, beside, lock};
use crate::failure::bad_input;
use crate::files::{Output, follow_links};
use crate::warn;
use anyhow::{Context, Result, anyhow, bail};
use lob_core::Console;
use lob_core::save::{Found, Store};
use lob_host::image::{self, Image};

/// A console with a file's save in it. A file that cannot all be read is refused.
pub fn read_whole(path: &Path) -> Result<Box<Console>> {
    let refuse = |cause: &str| bad_input(format_args!("{}: {cause}", path.display()));
    let bytes = image::read(path).map_err(|error| refuse(&error.to_string()))?;
    image::format(&bytes).ok_or_else(|| refuse("this is not a Lob save"))?;
    let (image, file_is) = Image::unpack(&bytes);
    let mut console = Box::new(Console::new(0));
    let found = Store::open(image, &mut console).map_or(Found::Damaged, |store| store.found());
    match (file_is, found) {
        (Found::Save, Found::Save) => Ok(console),
        (Found::Newer, _) | (Found::Save, Found::Newer) => {
            Err(refuse("it is from a newer version of Lob"))
        }
        _ => Err(refuse("it is damaged; `lob save` shows what can be read")),
    }
}

/// A save file that is about to be written.
pub struct Backup {
    output: Output,
    _lock: Option<File>,
}

impl Backup {
    pub fn reserve(path: &Path) -> Result<Self> {
        let output = Output::reserve(path)?;
        // Only a file that the game has used has a lock beside it.
        let target = follow_links(path);
        let mut held = None;
        if beside(&target, "lock").exists() {
            match lock(&target) {
                Err(Refusal::InUse) => {
                    bail!("{}: the game is using it. Quit that first", output.complaint())
                }
                other => held = other.ok(),
            }
        }
        Ok(Self { output, _lock: held })
    }

    /// What was there is kept beside it.
    pub fn write(mut self, console: &Console) -> Result<()> {
        let bytes = Store::open(Image::blank(), &mut Box::new(Console::new(0)))
            .and_then(|mut store| store.rewrite(console).map(|()| store.flash().pack()))
            .map_err(|error| anyhow!("the save's image refused an item ({error:?})"))?;
        let (mut file, earlier) = self.output.open_in_place()?;
        if let Some(earlier) = earlier {
            warn(format_args!("the file that was there is kept as {}", earlier.display()));
        }
        file.write_all(&bytes).and_then(|()| file.flush()).with_context(|| self.output.complaint())
    }
}
