//! CPU players measured against each other, with no screen. This is what `lob lab` runs.

pub use crate::games::artillery::{Duel, duel};
pub use crate::games::hop::{Fork, HopCourse, HopLab, HopPolicy};
