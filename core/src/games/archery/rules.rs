//! Archery's rules.
//!
//! x runs down the range, y is up and z is to the right. A *sight* is an aiming point, in pixels of
//! the unzoomed view, right and up from its middle. For a face that lies on the ground, up is
//! further away. An *end* is a group of arrows that is scored together, and a *face* is a ten-ring
//! target.

mod arrow;
mod bow;
mod coach;
mod darts;
mod field;
mod format;
mod lane;
mod perk_play;
mod round;
mod scoring;
mod sets;
mod thing;
mod traits;
mod wind;

pub use arrow::{Arrow, ArrowContact, Stop};
pub use bow::{Draw, FULL_DRAW_MS, Release, STEADY_UNTIL_MS, Sight};
pub use coach::{AimOff, AimSolution, Cause, Lesson};
pub use darts::DartKind;
pub use field::{Field, MAX_THINGS};
pub use format::{ArcheryFormat, DISTANCES};
#[cfg(feature = "inspect")]
pub use lane::FIELD_DRAG;
pub use lane::{FOCAL, HAND, Lane, LaneKind, OVERHEAD_SCALE, WALL_HEIGHT};
pub use perk_play::{ARROWS_PER_WAVE, ArcheryPerks, WaveState};
pub use round::{ArcheryCommand, ArcheryEvent, ArcheryEvents, ArcheryPhase, ArcheryRound, Loosed};
pub use scoring::{Hit, LIVES};
pub use sets::Sets;
pub use thing::{Thing, ThingState, sine};
pub use traits::ArrowTraits;
pub use wind::{ArcheryWind, FRONT_SPEED};
#[cfg(test)]
pub use {bow::Sway, format::stage_field, format::wave_field};
