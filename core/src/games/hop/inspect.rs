//! The parts of Hop that a scripted player can read and simulate with.

use super::Hop;
pub use super::rules::{Fork, HopRound, HopperMotion, JumpLine, Platform, SECRET_TICKS, Stance};

pub(crate) fn round(game: &Hop) -> Option<&HopRound> {
    Some(&game.play.as_ref()?.round)
}
