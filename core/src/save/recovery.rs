//! Clearing up after an erase that lost its power.
//!
//! `sequential-storage` moves the live items out of the oldest sector, and then erases it. It expects
//! a cut to leave the start of that sector blank. A real one can leave any of its bits either way.

use super::flash::{ERASED, Flash, SECTOR_BYTES};

/// A sector's first byte is cleared when writing starts in it, and its last when it is full.
#[derive(Clone, Copy, PartialEq)]
struct Marks {
    is_begun: bool,
    is_full: bool,
}

const IN_USE: Marks = Marks { is_begun: true, is_full: false };
const FULL: Marks = Marks { is_begun: true, is_full: true };

fn marks<F: Flash>(flash: &mut F, sector: u32) -> Result<Marks, F::Error> {
    let mut is_marked = |offset| {
        let mut byte = [ERASED];
        flash.read(sector % F::SECTORS * SECTOR_BYTES + offset, &mut byte)?;
        Ok(byte[0].count_zeros() >= 4)
    };
    Ok(Marks { is_begun: is_marked(0)?, is_full: is_marked(SECTOR_BYTES - 1)? })
}

/// The sector after the one in use should be blank. If its erase was begun, this finishes it.
///
/// Returns `true` if it still looks full, when there is no telling whether its erase was begun.
pub fn finish_erase<F: Flash>(flash: &mut F) -> Result<bool, F::Error> {
    for sector in 1..=F::SECTORS {
        if marks(flash, sector)? == IN_USE && marks(flash, sector - 1)? == FULL {
            if marks(flash, sector + 1)? == FULL {
                return Ok(true);
            }
            super::flash::clear(flash, (sector + 1) % F::SECTORS * SECTOR_BYTES)?;
            break;
        }
    }
    Ok(false)
}
