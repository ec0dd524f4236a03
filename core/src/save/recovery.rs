//! Clearing up after an erase that lost its power.
//!
//! `sequential-storage` moves the live items out of the oldest sector, and then erases it. It expects
//! a cut to leave the start of that sector blank. A real one can leave any of its bits either way.

use super::flash::{Flash, HEADER_BYTES, SECTOR_BYTES, clear, is_blank, is_marked};

/// A sector's two marks. Its first byte is cleared when writing starts in it, and its last when it
/// is full.
#[derive(Clone, Copy, PartialEq)]
struct Marks {
    is_begun: bool,
    is_full: bool,
}

const BLANK: Marks = Marks { is_begun: false, is_full: false };
const IN_USE: Marks = Marks { is_begun: true, is_full: false };
const FULL: Marks = Marks { is_begun: true, is_full: true };

fn marks<F: Flash>(flash: &mut F, sector: u32) -> Result<Marks, F::Error> {
    let start = sector % F::SECTORS * SECTOR_BYTES;
    Ok(Marks {
        is_begun: is_marked(flash, start)?,
        is_full: is_marked(flash, start + SECTOR_BYTES - 1)?,
    })
}

/// What the sectors' marks say about the region.
#[derive(Clone, Copy, PartialEq)]
pub enum FlashLayout {
    /// Full sectors, then at most one in use, then blank ones.
    Valid,
    /// The oldest sector still looks full, so there is no telling whether its erase was begun.
    InDoubt,
    /// No power cut could have left these marks, and the map's own repairs would lose what is
    /// there.
    Corrupt,
}

/// Finishes an interrupted erase of the sector after the one in use, which should be blank. Returns
/// the region's layout.
pub fn finish_erase<F: Flash>(flash: &mut F) -> Result<FlashLayout, F::Error> {
    for sector in 1..=F::SECTORS {
        if marks(flash, sector)? == IN_USE && marks(flash, sector - 1)? == FULL {
            if marks(flash, sector + 1)? != FULL {
                clear(flash, (sector + 1) % F::SECTORS * SECTOR_BYTES)?;
            }
            break;
        }
    }
    let mut starts = 0;
    let mut is_corrupt = false;
    let mut is_in_doubt = false;
    for sector in 0..F::SECTORS {
        match (marks(flash, sector)?, marks(flash, sector + 1)?) {
            (BLANK, FULL | IN_USE) => starts += 1,
            (IN_USE, FULL) => {
                starts += 1;
                is_in_doubt = true;
            }
            (FULL, _) | (_, BLANK) => {}
            _ => is_corrupt = true,
        }
        is_corrupt |= match marks(flash, sector)? {
            // An item's header there would be taken for the newest, once the sector came into use.
            BLANK => !is_blank(flash, sector * SECTOR_BYTES + 1, HEADER_BYTES)?,
            marks => !marks.is_begun,
        };
    }
    Ok(match starts {
        0 | 1 if !is_corrupt && is_in_doubt => FlashLayout::InDoubt,
        0 | 1 if !is_corrupt => FlashLayout::Valid,
        _ => FlashLayout::Corrupt,
    })
}
