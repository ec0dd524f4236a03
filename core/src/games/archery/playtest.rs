//! Archery's scripted players.

use super::Archery;
use super::rules::{FULL_DRAW_MS, Phase, Round, STEADY_UNTIL_MS, advise};
use crate::ballistics::Vec3;
use crate::games::common::playtest::{self, Bench, Playtest, REACTION_MS, Rig, jittered, percent};
use crate::input::Button;
use crate::random::Random;

type Thumbs<'a> = &'a mut dyn Rig<Archery>;

const HOLD_MS: u32 = (FULL_DRAW_MS + STEADY_UNTIL_MS) / 2;

fn round(rig: &dyn Rig<Archery>) -> &Round {
    &rig.game().play.as_ref().expect("a round has been started").round
}

#[derive(Clone, Copy)]
struct Style {
    reads_wind: bool,
    /// Otherwise it parks the sight on a moving target's path, and waits.
    leads: bool,
}

/// Where the sight should be for an arrow loosed so long from now.
fn sight_for(round: &Round, style: Style, after_ms: u32) -> [i32; 2] {
    let wind = if style.reads_wind { round.wind } else { Vec3::default() };
    let time = round.time() + after_ms as f32 * 0.001;
    let mark = advise(&round.target, wind, round.loft(), time)
        .map(|advice| advice.mark)
        .unwrap_or_default();
    Round::within_reach([mark.x, mark.y].map(|metres| (metres * round.target.scale).round() as i32))
}

fn move_sight(rig: Thumbs<'_>, goal: [i32; 2]) {
    let sight = round(rig).sight;
    rig.step(Button::Left, Button::Right, goal[0] - sight[0]);
    rig.step(Button::Down, Button::Up, goal[1] - sight[1]);
}

fn play(rig: Thumbs<'_>, style: Style, mut time: impl FnMut(f32) -> u32) {
    /// Time to tap the sight across the screen.
    const STALKING_MS: u32 = 25_000;
    while !rig.is_over() {
        rig.wait(REACTION_MS);
        if round(rig).phase != Phase::Aim {
            rig.tap(Button::A);
            continue;
        }
        let loose_at_ms = round(rig).time_ms + STALKING_MS;
        let goal = sight_for(round(rig), style, STALKING_MS);
        move_sight(rig, goal);
        if style.leads {
            rig.wait(time(loose_at_ms.saturating_sub(round(rig).time_ms + HOLD_MS) as f32));
        } else {
            let miss = |after_ms: &u32| {
                let sight = sight_for(round(rig), style, after_ms + HOLD_MS);
                (sight[0] - goal[0]).abs() + (sight[1] - goal[1]).abs()
            };
            let wait_ms = (0..12_000).step_by(40).min_by_key(miss).unwrap_or(0);
            rig.wait(time(wait_ms as f32));
        }
        rig.hold(Button::A, time(HOLD_MS as f32));
    }
}

const SKILLED: Style = Style { reads_wind: true, leads: true };

impl Playtest for Archery {
    fn recipes(bench: &mut dyn Bench<Self>) {
        let games = bench.games(20);
        let mean = |mode: &str, style: Style| {
            let score = |seed| {
                let rig = &mut *bench.start(playtest::Round::Mode(mode), seed);
                let random = &mut Random::new(seed);
                play(rig, style, |ms| jittered(ms, random));
                rig.score() as usize
            };
            (0..games).map(score).sum::<usize>() / games as usize
        };
        let table = mean("range", SKILLED);
        let blind = percent(mean("range", Style { reads_wind: false, ..SKILLED }), table);
        let waits = percent(mean("hunt", Style { leads: false, ..SKILLED }), mean("hunt", SKILLED));
        bench.row(
            "a table of offsets, and one hold",
            &format!("{table} of 300 on the range"),
            "at most one star on the tour's second half",
            None,
        );
        bench.row(
            "ignores the wind",
            &format!("{blind:.0}% of a reader's score on the range"),
            "under 60%",
            None,
        );
        bench.row(
            "waits for a moving target",
            &format!("{waits:.0}% of a leader's score in the hunt"),
            "under 50%",
            None,
        );
    }

    fn play_skilled(rig: Thumbs<'_>, random: &mut Random) {
        play(rig, SKILLED, |ms| jittered(ms, random));
    }

    fn play_perfectly(rig: Thumbs<'_>, _: &mut Random) {
        play(rig, SKILLED, |ms| ms as u32);
    }
}
