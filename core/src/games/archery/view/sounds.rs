//! What a round sounds like.

use super::hud::Readings;
use crate::games::archery::content::ThingKind;
use crate::games::archery::rules::{
    ArcheryEvent, ArcheryFormat, ArcheryPhase, ArcheryRound, FULL_DRAW_MS, Release,
};
use crate::games::common::jingles;
use crate::graphics::palette::{GOLD, GRASS};
use crate::graphics::wave;
use crate::sound::Note::{Beep, Glow, Rest, Rumble, Slide};
use crate::sound::{Effect, Sequencer};

/// The press, this beat and the click are evenly spaced, so the click can be met by rhythm.
const BEAT: Effect = Effect { rank: 2, notes: &[Beep(880, 2)] };
const CLICK: Effect = Effect { rank: 2, notes: &[Glow(GRASS), Beep(1760, 5)] };
const EARLY: Effect = Effect { rank: 3, notes: &[Beep(140, 3), Slide(700, 250, 10)] };
const LATE: Effect = Effect { rank: 3, notes: &[Rumble(900, 3), Slide(1500, 2600, 10)] };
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

const GUST: Effect = Effect { rank: 1, notes: &[Slide(150, 330, 7), Rumble(520, 12)] };
const CLOCK: Effect = Effect { rank: 2, notes: &[Beep(1976, 2)] };
const TOO_LATE: Effect = Effect { rank: 5, notes: &[Beep(311, 6), Rest(2), Beep(233, 14)] };
const NEW_WAVE: Effect = Effect { rank: 1, notes: &[Slide(400, 800, 5)] };

/// Plays this tick's sounds. `before` is the readings from a tick ago.
pub fn tick(round: &ArcheryRound, before: &Readings, now: &Readings, sound: &mut Sequencer) {
    if now.gust.is_some() && before.gust.is_none() && round.phase == ArcheryPhase::Aim {
        sound.play(&GUST);
    }
    if now.clock_seconds != before.clock_seconds && matches!(now.clock_seconds, Some(1..=3)) {
        sound.play(&CLOCK);
    }
    if let Some(draw_ms) = round.draw_ms {
        play_draw(now, before.draw_ms.unwrap_or(0), draw_ms, sound);
    }
    for &event in &round.events {
        play_event(round, event, sound);
    }
}

/// Plays the draw: a rising note, a beat half way, a click at the moment to let go, and then a waver.
fn play_draw(now: &Readings, before_ms: u32, draw_ms: u32, sound: &mut Sequencer) {
    const BEAT_FROM_MS: u32 = FULL_DRAW_MS / 2 - 45;
    let error_ms = |ms| Release::of(now.draw, ms).error_ms;
    match error_ms(draw_ms) {
        0 if error_ms(before_ms) < 0 => sound.play(&CLICK),
        0 => {}
        1.. => sound.drone((600 + wave((draw_ms / 4) as i32, 30)) as u16),
        _ if (before_ms..draw_ms).contains(&BEAT_FROM_MS) => sound.play(&BEAT),
        _ if (BEAT_FROM_MS..BEAT_FROM_MS + 50).contains(&draw_ms) => {}
        _ => sound.drone((220 + draw_ms / 2) as u16),
    }
}

fn play_event(round: &ArcheryRound, event: ArcheryEvent, sound: &mut Sequencer) {
    let is_face = round.format.has_close_up();
    match event {
        ArcheryEvent::NewField if !is_face => sound.play(&NEW_WAVE),
        ArcheryEvent::Loosed => sound.play(match round.release.error_ms {
            ..0 => &EARLY,
            0 => &LOOSE,
            _ => &LATE,
        }),
        ArcheryEvent::Struck { thing, .. } if !is_face => {
            sound.play(&round.field.things[thing].prop.kind.info().sound)
        }
        ArcheryEvent::Landed { .. } if is_face => {
            sound.play(match round.hits.last().map_or(0, |hit| hit.score) {
                10 => &TEN,
                7.. => &GOOD,
                1.. => &THUD,
                0 => &MISS,
            })
        }
        ArcheryEvent::Landed { is_hit: false }
            if round.arrows.iter().all(|arrow| arrow.contacts.is_empty()) =>
        {
            sound.play(&MISS)
        }
        ArcheryEvent::Burst => sound.play(&ThingKind::KEG.info().sound),
        ArcheryEvent::Taken(_) => sound.play(&THUD),
        ArcheryEvent::Escaped | ArcheryEvent::OutOfTime => sound.play(&TOO_LATE),
        ArcheryEvent::TurnEnded
            if matches!(round.phase, ArcheryPhase::Over(_)) && round.stage().is_none() =>
        {
            let is_beaten = round.has_person()
                && round.sets.winner().is_some_and(|winner| round.archers[winner].is_some());
            let is_sad =
                is_beaten || (round.format == ArcheryFormat::Gauntlet && round.total() == 0);
            sound.play_jingle(if is_sad { &jingles::LOSE } else { &jingles::WIN });
        }
        _ => {}
    }
}
