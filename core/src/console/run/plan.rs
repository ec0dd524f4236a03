//! The rounds that a run's course gives: their places, ideas, twists and targets.
//!
//! Each follows from the seed and the round's number alone, so two players on one course are given
//! the same choices, whatever they have picked.

use lob_stages::Stage;

use super::ranks::RankRule;
use super::state::RunState;
use crate::games::GameId;
use crate::games::common::runs::{
    ACTS, IDEAS_PER_ACT, ROUNDS, ROUNDS_PER_ACT, RoundPlan, RunRules, Twist,
};
use crate::games::common::scorer::Terms;
use crate::games::common::stages::Place;
use crate::games::stages::StageId;
use crate::graphics::{Label, label};
use crate::random::Random;

pub const TWISTS: [Twist; 6] =
    [Twist::FewerShots, Twist::Jam, Twist::Toll, Twist::Own(0), Twist::Own(1), Twist::Own(2)];
/// A risky round's target, as a percentage of the safe one's.
const RISKY_PERCENT: u32 = 115;

/// The things that the seed decides. Each has its own stream.
#[derive(Clone, Copy)]
pub enum RunStream {
    Places,
    Ideas,
    Round,
    Offer,
}

pub fn random(state: &RunState, stream: RunStream, step: u32) -> Random {
    Random::at_step(state.course.seed.number(), stream as u8, step)
}

/// A round that the player can choose.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PlannedRound {
    pub plan: RoundPlan,
    pub terms: Terms,
}

/// The index of the present act's place. A run goes through the tour's places, and leaves one out.
fn place_index(state: &RunState) -> usize {
    let left_out = random(state, RunStream::Places, 0).between(0, ACTS as i32) as usize;
    state.act() + usize::from(state.act() >= left_out)
}

fn boss_of(rules: &RunRules, place: usize) -> StageId {
    StageId::from_id(rules.bosses[place].0).unwrap_or(StageId::ALL[0])
}

/// The present act's boss.
pub fn boss(state: &RunState) -> StageId {
    boss_of(state.rules(), place_index(state))
}

pub fn place(state: &RunState) -> &'static Place {
    &boss(state).info().place
}

/// The idea of the safe round or the risky one. No idea is offered two rounds running.
fn idea(state: &RunState, is_risky: bool) -> usize {
    let random = &mut random(state, RunStream::Ideas, state.act() as u32);
    let mut order: [usize; IDEAS_PER_ACT] = core::array::from_fn(|index| index);
    for last in 1..order.len() {
        order.swap(last, random.between(0, last as i32) as usize);
    }
    let round = usize::from(state.round) % ROUNDS_PER_ACT;
    IDEAS_PER_ACT * state.act() + order[(round + 2 * usize::from(is_risky)) % IDEAS_PER_ACT]
}

/// The present round, in its safe form or its risky one. A boss has only the first.
pub fn round(state: &RunState, is_risky: bool) -> PlannedRound {
    let rules = state.rules();
    let step = u32::from(state.round) << 1 | u32::from(is_risky);
    let random = &mut random(state, RunStream::Round, step);
    let is_twisted_act = state.act() == ACTS - 1 && state.has_rule(RankRule::TwistedLastAct);
    let count = match state.is_at_boss() {
        true => 1 + usize::from(state.has_rule(RankRule::TwoBossTwists)),
        false => usize::from(is_risky) + usize::from(is_twisted_act),
    };
    let first = random.between(0, TWISTS.len() as i32 - 1) as usize;
    let second = (first + random.between(1, TWISTS.len() as i32 - 1) as usize) % TWISTS.len();
    let plan = RoundPlan {
        // A boss keeps its twists on another try, but cannot be learnt by heart.
        seed: random.bits().wrapping_add(u32::from(state.retries).wrapping_mul(0x9E37_79B1)),
        act: state.act(),
        place: place_index(state),
        idea: (!state.is_at_boss()).then(|| idea(state, is_risky)),
        twists: [(count > 0).then_some(TWISTS[first]), (count > 1).then_some(TWISTS[second])],
    };
    let lost_shots = if plan.has(Twist::FewerShots) { lost_shots(rules) } else { 0 };
    let terms = Terms {
        target: target(state, &plan, is_risky),
        shots: rules.shots - lost_shots,
        set_multiplier: state.set_multiplier(),
        purse: state.coins,
        is_jammed: plan.has(Twist::Jam),
        has_toll: plan.has(Twist::Toll),
    };
    PlannedRound { plan, terms }
}

fn lost_shots(rules: &RunRules) -> u8 {
    rules.shots / 5
}

fn target(state: &RunState, plan: &RoundPlan, is_risky: bool) -> u32 {
    let rules = state.rules();
    let par = plan.idea.map_or(rules.bosses[plan.place].1, |idea| (rules.idea)(idea).par);
    let mut target = rules.targets[usize::from(state.round)] * u32::from(par) / 100;
    if is_risky {
        target = target * RISKY_PERCENT / 100;
    }
    if state.has_rule(RankRule::SteepTargets) {
        target += target * (rules.steepness * u32::from(state.round + 1) / ROUNDS as u32) / 100;
    }
    // Two digits are easy to keep in mind.
    let unit = 10_u32.pow(target.max(100).ilog10() - 1);
    (target + unit / 2) / unit * unit
}

pub fn describe_twist(rules: &RunRules, twist: Twist) -> Label {
    match twist {
        Twist::FewerShots => label!("Fewer {}", rules.shots_name),
        Twist::Jam => label!("Your first perk is jammed"),
        Twist::Toll => label!("A miss costs points"),
        Twist::Own(index) => label!("{}", rules.twists[index]),
    }
}

/// Generates a round's stage into `out`. A stage is 2 KiB, so it is not returned on the stack.
pub fn generate(game: GameId, plan: &RoundPlan, out: &mut Option<Stage>) {
    let rules = game.info().run;
    boss_of(rules, plan.place).unpack(out);
    let Some(stage) = out else { return };
    stage.hint = None;
    if let Some(idea) = plan.idea.map(rules.idea) {
        stage.name = idea.name.try_into().unwrap_or_default();
        stage.line = rules.advice.try_into().unwrap_or_default();
        stage.is_boss = false;
    }
    (rules.generate)(plan, stage);
}
