//! Keeping a console's settings, records and unfinished rounds in flash, safely across power cuts.
//!
//! A host implements [`Flash`] for some sectors of NOR flash, or for an image of it in a file.
//! It opens a [`Store`] before the first tick, and calls [`Store::save`] whenever
//! [`Output::is_time_to_save`](crate::Output::is_time_to_save).

// A function with a large buffer is never inlined, so that the buffer is not on the stack during
// play.

pub(crate) mod bundle;
mod flash;
mod label;
mod ram;
mod recovery;
mod spare;

use embassy_futures::block_on;
use sequential_storage::Error as MapError;
use sequential_storage::cache::key_pointers::ArrayKeyPointers;
use sequential_storage::cache::{Cache, Uncached};
use sequential_storage::map::{MapConfig, MapStorage};

use self::flash::{Checked, Fault};
pub use self::flash::{Flash, SECTOR_BYTES};
use self::label::SaveLabel;
pub use self::ram::RamFlash;
use self::recovery::FlashLayout;
use self::spare::Spare;
use crate::checksum::checksum;
use crate::console::{Console, ImportError, Item, MAX_ITEM_BYTES};

/// The version of the save's format.
pub const FORMAT: u8 = 3;
/// The most that a save may ever hold. The spare sectors and a handheld's log are sized from it.
pub const BUDGET_BYTES: u32 = 24 << 10;
/// Holds the largest item that any release could put in a sector.
type Buffer = [u8; SECTOR_BYTES as usize];
/// Caches where each key's item is. Without it, clearing a sector would search the whole region for
/// each item in it.
type KeyCache = Cache<Uncached, Uncached, ArrayKeyPointers<u8, { Item::KEY_COUNT + 1 }>, u8>;

/// What [`Store::open`] found in the flash.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Found {
    /// No Lob save: the flash is blank, or holds another program's data. The first save clears it.
    Nothing,
    /// A save, now loaded.
    Save,
    /// A save with a part that cannot be read. The rest is loaded.
    Damaged,
    /// A later release's save. What this one understands is loaded, and nothing will be written.
    Newer,
}

/// Why a save was not made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Error<E> {
    /// The host's flash failed.
    Flash(E),
    /// Even when freshly erased, the flash does not keep what is written to it.
    WornOut,
}

/// Loads a console's save from flash, and writes its changes back.
pub struct Store<F: Flash> {
    map: MapStorage<u8, Checked<F>, KeyCache>,
    found: Found,
    /// A checksum of each item as it is in the flash, to tell which have changed.
    checksums: [u32; Item::ALL.len()],
    /// What the flash's label says, if it has one that can be trusted.
    label: Option<SaveLabel>,
}

impl<F: Flash> Store<F> {
    /// Loads whatever is saved into a new console.
    #[inline(never)]
    pub fn open(flash: F, console: &mut Console) -> Result<Self, Error<F::Error>> {
        let cache = Cache::new(Uncached, Uncached, ArrayKeyPointers::new());
        let map = MapStorage::new(
            Checked(flash),
            const { MapConfig::new(0..F::SECTORS * SECTOR_BYTES) },
            cache,
        );
        let mut store = Self { map, found: Found::Nothing, checksums: [0; _], label: None };
        store.recover_from_spare()?;
        let layout = recovery::finish_erase(store.flash()).map_err(Error::Flash)?;
        store.found = store.load(console, layout)?;
        if store.found == Found::Nothing {
            console.erase(0);
            store.checksums = empty_checksums();
        }
        if layout == FlashLayout::InDoubt && store.found == Found::Save {
            // The map will clear that sector again, from what is left of it. So write it all anew.
            store.spare().store_copy(console).map_err(Error::Flash)?;
            store.checksums = store.checksums.map(|sum| !sum);
            store.label = None;
            store.save(console)?;
            store.spare().invalidate().map_err(Error::Flash)?;
        }
        Ok(store)
    }

    /// What was in the flash when the store was opened, or [`Found::Save`] once that has been
    /// replaced.
    pub fn found(&self) -> Found {
        self.found
    }

    /// The flash that the store was opened on.
    pub fn flash(&mut self) -> &mut F {
        &mut self.map.flash().0
    }

    /// Whether the next save would stop to clear the whole region, which takes seconds. It does if the
    /// region is [damaged](Found::Damaged), or holds another program's data.
    pub fn needs_rewrite(&mut self) -> Result<bool, Error<F::Error>> {
        if self.found != Found::Nothing {
            return Ok(self.found == Found::Damaged);
        }
        for sector in 0..F::SECTORS {
            if !flash::is_sector_blank(self.flash(), sector * SECTOR_BYTES).map_err(Error::Flash)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Clears the region now, and writes the console's save anew. A [newer](Found::Newer) one is left alone.
    #[inline(never)]
    pub fn rewrite(&mut self, console: &Console) -> Result<(), Error<F::Error>> {
        if self.found == Found::Newer {
            return Ok(());
        }
        self.rewrite_region(console, &mut [0; _])
    }

    /// Writes every item once more, so that damage to either copy costs nothing.
    #[inline(never)]
    pub fn write_second_copy(&mut self, console: &Console) -> Result<(), Error<F::Error>> {
        let is_written = self.write_all(console, &mut [0; _])?;
        is_written.then_some(()).ok_or(Error::WornOut)
    }

    pub(crate) fn spare(&mut self) -> Spare<'_, F> {
        Spare(self.flash())
    }

    /// If the spare sectors hold a committed copy, rewrites the region from it. Returns whether
    /// they did.
    #[inline(never)]
    pub(crate) fn recover_from_spare(&mut self) -> Result<bool, Error<F::Error>> {
        let Some(digest) = self.spare().committed().map_err(Error::Flash)? else {
            return Ok(false);
        };
        let buffer = &mut [0; MAX_ITEM_BYTES];
        let mut offset = 0;
        let mut is_written = self.clear_region()? && self.write_label(0)?;
        while let Some(item) =
            self.spare().next_item(digest, &mut offset, buffer).map_err(Error::Flash)?
        {
            is_written = is_written && self.write(item)?;
        }
        if !is_written {
            return Err(Error::WornOut);
        }
        self.spare().invalidate().map_err(Error::Flash)?;
        Ok(true)
    }

    /// Erases the whole region. Returns false if the map reports an error of its own.
    fn clear_region(&mut self) -> Result<bool, Error<F::Error>> {
        self.label = None;
        map_succeeded(block_on(self.map.erase_all()))
    }

    /// Merges every item into the console.
    #[inline(never)]
    fn load(
        &mut self,
        console: &mut Console,
        layout: FlashLayout,
    ) -> Result<Found, Error<F::Error>> {
        // Most items have been replaced, and reading them all would hold up the start.
        let mut latest = [0; 256];
        let is_whole =
            self.for_each_item(&mut |number, item| latest[usize::from(item[0])] = number)?;
        let mut label = None;
        let mut has_items = false;
        // An item in an old form then counts as changed, so the first save converts it.
        let mut checksums = empty_checksums();
        let mut is_newer = false;
        let mut is_damaged = !is_whole || layout == FlashLayout::Corrupt;
        self.for_each_item(&mut |number, bytes| match *bytes {
            [key, ..] if latest[usize::from(key)] != number => {}
            [SaveLabel::KEY, ..] => label = SaveLabel::read(bytes),
            _ => match console.import(bytes) {
                Ok(()) => {
                    has_items |= bytes.len() > 2;
                    if let Some(item) = Item::from_key(bytes[0]) {
                        checksums[item.index()] = checksum(&bytes);
                    }
                }
                Err(ImportError::Newer) => is_newer = true,
                Err(ImportError::Damaged) => is_damaged = true,
            },
        })?;
        self.checksums = checksums;
        self.label = label;
        console.set_erasures(label.map_or(0, |label| label.erasures));
        let has_foreign_label = label.is_none() && latest[usize::from(SaveLabel::KEY)] != 0;
        Ok(match label {
            // A save that has lost only its label is still known by its items.
            None if has_foreign_label || !has_items => Found::Nothing,
            _ if is_newer || label.is_some_and(|label| label.format > FORMAT) => Found::Newer,
            Some(_) if !is_damaged => Found::Save,
            _ => Found::Damaged,
        })
    }

    /// The format that the save's label gives.
    pub fn format(&self) -> Option<u8> {
        self.label.map(|label| label.format)
    }

    /// Calls `visit` with every item, oldest first, and its sequence number. Returns false if the
    /// region is corrupt.
    fn for_each_item(
        &mut self,
        visit: &mut dyn FnMut(u16, &[u8]),
    ) -> Result<bool, Error<F::Error>> {
        let buffer: &mut Buffer = &mut [0; _];
        map_succeeded(block_on(async {
            let mut items = self.map.fetch_all_items(buffer).await?;
            let mut number = 0_u16;
            while let Some((_, value)) = items.next::<&[u8]>(buffer).await? {
                // The map leaves it in the buffer as its key and then its value.
                let length = 1 + value.len();
                number = number.wrapping_add(1);
                visit(number, &buffer[..length]);
            }
            Ok(())
        }))
    }

    /// Writes each item that has changed, and returns whether any had.
    ///
    /// If the power is cut, each item is afterwards either as it was or as it was to be. A
    /// [damaged](Found::Damaged) region is cleared and written anew, so for that it takes
    /// [spare sectors](Flash::SPARE_SECTORS).
    #[inline(never)]
    pub fn save(&mut self, console: &Console) -> Result<bool, Error<F::Error>> {
        if self.found == Found::Newer {
            return Ok(false);
        }
        let buffer = &mut [0; MAX_ITEM_BYTES];
        if self.label.is_some_and(|label| label.erasures != console.erasures()) {
            // Writing over the items would leave the old ones to be read from the flash.
            self.rewrite_region(console, buffer)?;
            return Ok(true);
        }
        let mut has_written = false;
        for item in Item::in_writing_order() {
            let index = item.index();
            let bytes = console.encode(item, buffer);
            let sum = checksum(&bytes);
            if sum == self.checksums[index] {
                continue;
            }
            if self.found != Found::Save || !self.update_label(console)? || !self.write(bytes)? {
                self.rewrite_region(console, buffer)?;
                return Ok(true);
            }
            self.checksums[index] = sum;
            has_written = true;
        }
        Ok(has_written)
    }

    /// Writes the label if it is missing or of an older format. This comes before any item, so that
    /// an earlier release never finds half a conversion under its own label.
    fn update_label(&mut self, console: &Console) -> Result<bool, Error<F::Error>> {
        Ok(self.format() == Some(FORMAT) || self.write_label(console.erasures())?)
    }

    fn write_label(&mut self, erasures: u32) -> Result<bool, Error<F::Error>> {
        let label = SaveLabel { format: FORMAT, erasures };
        let is_written = self.write(&label.bytes())?;
        self.label = is_written.then_some(label);
        Ok(is_written)
    }

    /// Clears the region and writes the whole save, for a region that is not Lob's or is corrupt,
    /// or after the player has erased the save.
    fn rewrite_region(
        &mut self,
        console: &Console,
        buffer: &mut [u8; MAX_ITEM_BYTES],
    ) -> Result<(), Error<F::Error>> {
        if self.found != Found::Nothing {
            self.spare().store_copy(console).map_err(Error::Flash)?;
        }
        self.found = Found::Nothing;
        if !self.clear_region()? || !self.write_all(console, buffer)? {
            return Err(Error::WornOut);
        }
        self.spare().invalidate().map_err(Error::Flash)?;
        self.found = Found::Save;
        Ok(())
    }

    /// Writes the label, and each item that is not empty. Returns false if the region is corrupt.
    fn write_all(
        &mut self,
        console: &Console,
        buffer: &mut [u8; MAX_ITEM_BYTES],
    ) -> Result<bool, Error<F::Error>> {
        let mut is_written = self.write_label(console.erasures())?;
        for (index, item) in Item::ALL.into_iter().enumerate() {
            let bytes = console.encode(item, buffer);
            is_written = is_written && (bytes == item.head() || self.write(bytes)?);
            self.checksums[index] = checksum(&bytes);
        }
        Ok(is_written)
    }

    /// Writes one item. Returns false if the region is corrupt or has no room.
    fn write(&mut self, item: &[u8]) -> Result<bool, Error<F::Error>> {
        let buffer: &mut Buffer = &mut [0; _];
        map_succeeded(block_on(self.map.store_item(buffer, &item[0], &&item[1..])))
    }
}

/// The checksum of each item when it is empty. A missing item counts as empty.
fn empty_checksums() -> [u32; Item::ALL.len()] {
    Item::ALL.map(|item| checksum(&&item.head()[..]))
}

/// Sorts the map's outcomes: `Err` if the host's flash failed, and `Ok(false)` for bad data, which
/// rewriting the region can mend.
fn map_succeeded<E>(outcome: Result<(), MapError<Fault<E>>>) -> Result<bool, Error<E>> {
    match outcome {
        Err(MapError::Storage { value: Fault::Host(error), .. }) => Err(Error::Flash(error)),
        other => Ok(other.is_ok()),
    }
}
