//! The sounds that end a round.

use crate::graphics::palette;
use crate::sound::Effect;
use crate::sound::Note::{Beep, Glow, Rest, Slide};

pub const WIN: Effect = Effect {
    rank: 9,
    notes: &[
        Glow(palette::GOLD),
        Beep(523, 7),
        Beep(659, 7),
        Beep(784, 7),
        Beep(1047, 12),
        Rest(2),
        Beep(880, 7),
        Beep(988, 7),
        Glow(palette::GOLD),
        Beep(1047, 24),
    ],
};
pub const LOSE: Effect = Effect {
    rank: 9,
    notes: &[
        Glow(palette::RED),
        Beep(523, 12),
        Rest(2),
        Beep(466, 12),
        Rest(2),
        Beep(415, 12),
        Slide(392, 330, 28),
    ],
};
