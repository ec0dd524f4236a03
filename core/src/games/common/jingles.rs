//! The short tunes that end a round.

use crate::graphics::palette::{GOLD, RED};
use crate::sound::{Jingle, tunes};

pub static WIN: Jingle = Jingle { tune: &tunes::WIN, glow: GOLD };
pub static LOSE: Jingle = Jingle { tune: &tunes::LOSE, glow: RED };
