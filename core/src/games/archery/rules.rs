//! Archery's rules.
//!
//! A *mark* is a point in the plane of the target, in metres from where the target stands:
//! x is to the right, and y is up or, for a target that lies on the ground, further away.

mod arrow;
mod bow;
mod coach;
mod format;
mod round;
mod sets;
mod target;

pub use arrow::{Arrow, HAND, Strike};
pub use bow::{FULL_DRAW_MS, STEADY_UNTIL_MS};
pub use coach::{Advice, Cause, Lesson, advise};
pub use format::{DISTANCES, Format};
pub use round::{Command, Event, Hit, Phase, Round, Sight};
pub use sets::Sets;
pub use target::{Motion, Setting, Target, WALL_HEIGHT};
#[cfg(test)]
pub use {arrow::Release, bow::Sway};
