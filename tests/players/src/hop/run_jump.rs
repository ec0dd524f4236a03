//! Choosing a jump in a run, where the middle of the near platform is not always what scores most.

use lob_core::Button;
use lob_core::inspect::Random;
use lob_core::inspect::hop::{Fork, HopRound, HopperMotion, JumpLine};

use super::round;
use crate::rig::Rig;
use crate::timing::Reflexes;

/// Landings are tried this many pixels apart, this many to each side of the centre.
const STEP: i32 = 5;
const STEPS: i32 = 13;
/// How far a jump of the usual length moves for each millisecond of its press.
const PIXELS_PER_MS: f32 = 0.4;
/// A player who can stomp jumps this many pixels long, and drops this many short of the centre.
const STOMP_AIM: f32 = 10.0;
const STOMP_EARLY: f32 = 6.0;

/// What a jump that comes down `beyond` the centre would score, by the game's own rules.
fn score(round: &HopRound, fork: Fork, beyond: f32) -> f32 {
    let mut round = round.clone();
    round.ghost = None;
    round.hopper.fork = fork;
    let target = round.hopper.target(&round.course);
    let hopper = &mut round.hopper;
    let press_for =
        |press_ms| JumpLine::timed(&hopper.stance, target, hopper.ticks, press_ms).press_ms(beyond);
    hopper.jump(target, press_for(press_for(700.0)) as u32);
    let sheet = |round: &HopRound| round.perks.as_ref().expect("it is a run's round").scorer.sheet;
    let before = sheet(&round);
    round.tick();
    while sheet(&round).shots_taken == before.shots_taken && !round.is_players_move() {
        round.tick();
    }
    sheet(&round).total.saturating_sub(before.total) as f32
}

/// Chooses a way, and returns the aim that scores most for a player whose jumps stray as much as
/// this one's.
pub fn choose(rig: &mut Rig, reflexes: Reflexes) -> f32 {
    let round = round(rig);
    let step = round.hopper.step(&round.course);
    if step.near.aids.can_stomp {
        return STOMP_AIM;
    }
    let deviation = PIXELS_PER_MS * reflexes.jitter_ms;
    let mut best = (0.0, Fork::Near, step.near.safest_aim());
    for (fork, _) in step.ways() {
        let landings = (-STEPS..=STEPS).map(|index| (index * STEP) as f32);
        let scores: Vec<(f32, f32)> =
            landings.map(|beyond| (beyond, score(round, fork, beyond))).collect();
        for &(aim, _) in &scores {
            let chance = |beyond: f32| (-0.5 * ((beyond - aim) / deviation).powi(2)).exp();
            let mean: f32 = scores.iter().map(|&(beyond, score)| chance(beyond) * score).sum();
            if mean > best.0 {
                best = (mean, fork, aim);
            }
        }
    }
    if best.1 != round.hopper.fork {
        rig.tap([Button::Right, Button::Left][step.platform(best.1).axis]);
    }
    best.2
}

/// Stomps, if the hopper is in the air and can.
pub fn stomp(rig: &mut Rig, reflexes: Reflexes, random: &mut Random) {
    let HopperMotion::Flying(leap, tick) = round(rig).hopper.motion else { return };
    if leap.line.target.aids.can_stomp {
        let share = ((leap.line.distance - STOMP_EARLY) / leap.reach).min(0.9);
        let ticks = share * leap.ticks as f32 - tick as f32;
        rig.wait(reflexes.jittered(ticks * 1000.0 / 60.0, random));
        rig.tap(Button::A);
    }
}
