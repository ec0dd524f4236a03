//! The board that this image is for.

use lob_board::{WIRING_BYTES, Wiring};

/// `cargo xtask firmware` finds this by name, after the link, and writes a board's wiring over it.
#[unsafe(no_mangle)]
static LOB_WIRING: [u8; WIRING_BYTES] = [0xFF; _];

/// The wiring, or `None` in an image that has come straight from `cargo build`.
#[inline(never)]
pub fn wiring() -> Option<Wiring> {
    // SAFETY: it is an ordinary static. The read is volatile so that the compiler's copy is not used.
    Wiring::from_block(&unsafe { (&raw const LOB_WIRING).read_volatile() })
}
