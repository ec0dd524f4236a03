//! Hop's scripted players.

use super::Hop;
use super::rules::Round;
use crate::games::common::playtest::{
    self, Bench, Playtest, REACTION_MS, Rig, jittered, median, percent,
};
use crate::input::Button;
use crate::random::Random;

type Thumbs<'a> = &'a mut dyn Rig<Hop>;

fn round(rig: &dyn Rig<Hop>) -> &Round {
    &rig.game().play.as_ref().expect("a round has been started").round
}

/// `press` is given the ideal one. Returns how many platforms were reached.
fn play(rig: Thumbs<'_>, mut press: impl FnMut(f32) -> u32) -> u32 {
    while rig.ready() {
        rig.wait(REACTION_MS);
        let Round { hopper, course, .. } = round(rig);
        let press_ms = press(hopper.line(course).press_ms(0.0));
        rig.hold(Button::A, press_ms);
    }
    round(rig).hopper.stance.index
}

impl Playtest for Hop {
    fn recipes(bench: &mut dyn Bench<Self>) {
        let games = bench.games(200);
        let endless = |seed| bench.start(playtest::Round::Mode("endless"), seed);
        let blind = |press_ms: u32| {
            let mut reached: Vec<u32> =
                (0..games).map(|seed| play(&mut *endless(seed), |_| press_ms)).collect();
            let survivors = reached.iter().filter(|&&platforms| platforms >= 6).count();
            (survivors, median(&mut reached), press_ms)
        };
        let (survivors, platforms, press_ms) =
            (560..=860).step_by(20).map(blind).max().unwrap_or_default();
        let skilled = |seed| {
            let random = &mut Random::new(seed);
            play(&mut *endless(seed), |ms| jittered(ms, random))
        };
        let reached = median(&mut (0..games).map(skilled).collect::<Vec<u32>>());
        let share = percent(survivors, games as usize);
        let measured = format!(
            "{press_ms} ms survives six jumps on {share:.0}% of courses; median {platforms}"
        );
        bench.row("one fixed press", &measured, "25% at most", None);
        bench.row("skilled player, Endless", &format!("{reached} platforms (median)"), "", None);
    }

    fn play_skilled(rig: Thumbs<'_>, random: &mut Random) {
        play(rig, |ms| jittered(ms, random));
    }

    fn play_perfectly(rig: Thumbs<'_>, _: &mut Random) {
        play(rig, |ms| ms.round() as u32);
    }
}
