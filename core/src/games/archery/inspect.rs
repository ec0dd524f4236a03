//! The parts of Archery that a scripted player can read and simulate with.

use super::Archery;
pub use super::content::{AxisMotion, Mount, Prop, Role, ThingKind};
pub use super::play::sight_speed;
pub use super::rules::{
    AimSolution, ArcheryFormat, ArcheryPhase, ArcheryRound, ArcheryWind, Arrow, ArrowTraits, Draw,
    FIELD_DRAG, FOCAL, Field, HAND, Sight, ThingState,
};

pub(crate) fn round(game: &Archery) -> Option<&ArcheryRound> {
    Some(&game.play.as_ref()?.round)
}
