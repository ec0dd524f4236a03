//! The save, in the region of flash that the linker keeps clear.

use embassy_rp::Peri;
use embassy_rp::flash::{self, Blocking, FLASH_BASE};
use embassy_rp::peripherals::FLASH;
use lob_core::Console;
use lob_core::save::{self, Flash, Found, SECTOR_BYTES, Store};

use crate::{sound, watchdog};

/// The size of the smallest flash that any board has.
const FLASH_BYTES: usize = 2 << 20;

pub struct Region {
    flash: flash::Flash<'static, FLASH, Blocking, FLASH_BYTES>,
    has_been_written: bool,
}

impl Region {
    pub fn new(flash: Peri<'static, FLASH>) -> Self {
        Self { flash: flash::Flash::new_blocking(flash), has_been_written: false }
    }

    /// A number that no other board has. The RP2040 has none of its own, so it is the flash chip's.
    #[cfg(feature = "rp2040")]
    pub fn unique_id(&mut self) -> u64 {
        let mut id = [0; 8];
        self.flash.blocking_unique_id(&mut id).map_or(0, |()| u64::from_be_bytes(id))
    }

    #[cfg(feature = "rp2350")]
    pub fn unique_id(&mut self) -> u64 {
        embassy_rp::otp::get_chipid().unwrap_or(0)
    }
}

fn in_flash(offset: u32) -> u32 {
    unsafe extern "C" {
        /// From `layout/common.x`. Only its address means anything.
        static _save_start: u8;
    }
    &raw const _save_start as u32 - FLASH_BASE as u32 + offset
}

impl Flash for Region {
    type Error = flash::Error;
    // Together they are `SAVE` in `layout/common.x`.
    const SECTORS: u32 = 32;
    const SPARE_SECTORS: u32 = 7;

    fn read(&mut self, offset: u32, bytes: &mut [u8]) -> Result<(), Self::Error> {
        // Another program's data is searched a byte at a time.
        watchdog::feed();
        self.flash.blocking_read(in_flash(offset), bytes)
    }

    fn program(&mut self, offset: u32, bytes: &[u8]) -> Result<(), Self::Error> {
        self.has_been_written = true;
        self.flash.blocking_write(in_flash(offset), bytes)
    }

    fn erase(&mut self, offset: u32) -> Result<(), Self::Error> {
        // Clearing another program's data is many of these in a row.
        watchdog::feed();
        let (start, end) = (in_flash(offset), in_flash(offset + SECTOR_BYTES));
        sound::while_hushed(|| self.flash.blocking_erase(start, end))
    }
}

pub type Error = save::Error<flash::Error>;

/// The handheld's save. It has no store if the flash failed at power-on.
pub struct Storage(Option<Store<Region>>);

impl Storage {
    pub fn open(region: Region, console: &mut Console) -> Self {
        let store = Store::open(region, console).ok();
        match store.as_ref().map(Store::found) {
            Some(Found::Newer) => {
                console.announce("The save is from a newer Lob.\nThis game will not be kept.", 8)
            }
            Some(Found::Damaged) => console.announce("Part of the save was damaged.", 8),
            Some(_) => {}
            None => give_up(console),
        }
        Self(store)
    }

    pub fn store(&mut self) -> Option<&mut Store<Region>> {
        self.0.as_mut()
    }

    /// Whether the flash has been written since the last call.
    pub fn take_has_written(&mut self) -> bool {
        self.store().is_some_and(|store| core::mem::take(&mut store.flash().has_been_written))
    }

    /// Whether the first save would stop the game for seconds.
    pub fn needs_rewrite(&mut self) -> bool {
        self.store().is_some_and(|store| matches!(store.needs_rewrite(), Ok(true)))
    }

    /// Rewrites the region now, so that no save has to during play.
    pub fn rewrite(&mut self, console: &mut Console) {
        if self.store().is_some_and(|store| store.rewrite(console).is_err()) {
            self.0 = None;
            give_up(console);
        }
    }

    /// Writes what has changed. Interrupts are off while the flash is busy, so call it only when
    /// play is at rest.
    pub fn save(&mut self, console: &Console) -> Result<(), Error> {
        // With no store, the player has already been told.
        if let Some(store) = &mut self.0 {
            store.save(console)?;
        }
        Ok(())
    }
}

fn give_up(console: &mut Console) {
    log_failure();
    console.announce("The save cannot be written.", 8);
}

pub fn log_failure() {
    defmt::warn!("the flash has failed");
}
