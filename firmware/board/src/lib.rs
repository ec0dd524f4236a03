//! How a handheld is wired, and the TOML file that says so.
//!
//! The firmware is linked once for each chip, with a blank block for a [`Wiring`]. `cargo xtask firmware`
//! reads a board's file, and writes its wiring into that block. So every board with one chip runs the same code.

#![cfg_attr(not(feature = "file"), no_std)]

#[cfg(feature = "file")]
mod diagram;
#[cfg(feature = "file")]
mod file;
mod wiring;

#[cfg(feature = "file")]
pub use self::file::{Board, BoardError, Chip};
pub use self::wiring::{Battery, Display, Lamp, LampKind, Pin, Sound, WIRING_BYTES, Wiring};
