//! Lob's whole game, for any machine with a 240 x 240 screen and eight buttons.
//!
//! A host hands a [`Console`] button [`Edge`]s, steps it sixty times a second, asks it to draw,
//! plays its [`Tone`]s and keeps its [`save`]. The same seed, save and edges give the same game, bit
//! for bit, on every machine. There is no allocator, no clock and no `unsafe`.
//!
//! [`ballistics`] is the `lob-ballistics` crate, which stands alone and is meant for other games too.

#![cfg_attr(not(test), no_std)]

mod bits;
mod checksum;
mod clamp;
mod clock;
#[cfg_attr(
    feature = "inspect",
    expect(missing_docs, private_interfaces, reason = "`inspect` is not for users")
)]
mod console;
mod date;
#[cfg_attr(
    feature = "inspect",
    expect(missing_docs, private_interfaces, reason = "`inspect` is not for users")
)]
mod games;
mod graphics;
mod id;
mod initials;
mod input;
#[cfg(feature = "inspect")]
pub mod inspect;
pub mod lab;
pub mod link;
mod menu;
mod random;
pub mod runner;
pub mod save;
mod settings;
#[cfg(test)]
mod soak;
mod sound;
mod stored;
#[doc(hidden)]
pub mod usb;

pub use checksum::RULES;
#[doc(hidden)]
pub use console::Notice;
pub use console::{
    Battery, Console, FrameReport, FrameStats, ImportError, Output, RunFacts, RunOutcome, Saved,
    Start, UnknownId, list_unlocks,
};
pub use date::Date;
pub use games::common::CourseCode;
pub use games::{CatalogEntry, Fact, GameId};
pub use graphics::widgets::{HINT_ROWS, draw_keys};
pub use graphics::{Keyboard, SCREEN_SIZE};
pub use input::{Button, Edge, EdgeQueue};
pub use lob_ballistics as ballistics;
pub use lob_stages as stages;
pub use sound::{Mixer, Tone};
