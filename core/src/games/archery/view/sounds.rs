//! What a round sounds like.

use crate::games::archery::rules::{Event, FULL_DRAW_MS, Phase, Round, STEADY_UNTIL_MS};
use crate::games::common::jingles;
use crate::graphics::palette::{GOLD, GRASS};
use crate::graphics::wave;
use crate::sound::Note::{Beep, Glow, Rest, Rumble, Slide};
use crate::sound::{Effect, Sequencer};

const STEADY: Effect = Effect { rank: 2, notes: &[Glow(GRASS), Beep(1319, 3)] };
const LOOSE: Effect = Effect { rank: 3, notes: &[Beep(180, 2), Slide(1800, 700, 12)] };
const TEN: Effect = Effect {
    rank: 5,
    notes: &[
        Glow(GOLD),
        Rumble(260, 4),
        Beep(1047, 4),
        Beep(1319, 4),
        Beep(1568, 4),
        Beep(2093, 10),
    ],
};
const GOOD: Effect =
    Effect { rank: 5, notes: &[Rumble(260, 4), Rest(2), Beep(784, 4), Beep(1047, 7)] };
const THUD: Effect = Effect { rank: 5, notes: &[Rumble(260, 7)] };
const MISS: Effect = Effect { rank: 5, notes: &[Slide(392, 196, 16)] };

/// `drawn_ms` is how far the bow was drawn a tick ago.
pub fn tick(round: &Round, event: Option<Event>, drawn_ms: Option<u32>, sound: &mut Sequencer) {
    match round.draw_ms {
        Some(draw_ms @ ..FULL_DRAW_MS) => sound.drone((220 + draw_ms / 2) as u16),
        Some(_) if drawn_ms < Some(FULL_DRAW_MS) => sound.play(&STEADY),
        // The steady moment is a hush, and the sway a waver.
        Some(draw_ms @ STEADY_UNTIL_MS..) => {
            sound.drone((600 + wave((draw_ms / 4) as i32, 30)) as u16)
        }
        _ => {}
    }
    match (event, round.phase) {
        (Some(Event::Loosed), _) => sound.play(&LOOSE),
        (Some(Event::Struck), _) => {
            sound.play(match round.hits.last().map_or(0, |hit| hit.score) {
                10 => &TEN,
                7.. => &GOOD,
                1.. => &THUD,
                0 => &MISS,
            })
        }
        (Some(Event::TurnEnded), Phase::Over(_)) => {
            let is_beaten = round.has_person()
                && round.sets.winner().is_some_and(|winner| round.archers[winner].is_some());
            sound.play_jingle(if is_beaten { &jingles::LOSE } else { &jingles::WIN });
        }
        _ => {}
    }
}
