//! The ordinary player of Artillery. It knows a good shot when it sees one, but misjudges the
//! distance and the wind, and corrects from where its last shot came down.

use lob_core::Button;
use lob_core::inspect::Random;
use lob_core::inspect::artillery::{
    ArtilleryEvents, Battle, BattlePhase, Ground, MAX_FIGHTERS, Order, Spot,
};

use super::{MAX_TURNS, THINKING_MS, battle, best_intent, best_plan, fire, scene, walk_to};
use crate::rig::Rig;
use crate::timing::{ORDINARY, misjudgement};

/// The share of a miss that is corrected for. The player knows that some of it was timing.
const CORRECTION: f32 = 0.5;

/// What one fighter believes about the distance to its target.
#[derive(Clone, Copy)]
struct Judgement {
    target: usize,
    /// The share by which the distance is overestimated.
    error: f32,
}

pub fn play(rig: &mut Rig, random: &mut Random) {
    let mut judgements: [Option<Judgement>; MAX_FIGHTERS] = [None; _];
    while rig.ready() && battle(rig).turn < MAX_TURNS {
        rig.wait(ORDINARY.reaction_ms + THINKING_MS);
        let wind = (battle(rig).world.wind as f32 * (1.0 + misjudgement(random))).round() as i32;
        if !find_a_shot(rig, wind, random) {
            continue;
        }
        let mut intent = best_intent(battle(rig), scene(rig).ground, wind);
        let slot = &mut judgements[battle(rig).active];
        let judgement = slot.filter(|judgement| judgement.target == intent.target);
        let judgement =
            slot.insert(judgement.unwrap_or_else(|| Judgement {
                target: intent.target,
                error: misjudgement(random),
            }));
        let meant = intent.order;
        // A shot's range goes as the square of its speed.
        intent.order = meant.at_speed(meant.speed() * (1.0 + judgement.error).max(0.1).sqrt());
        if let Some(charge_ms) = read_the_mark(rig, meant) {
            intent.order.charge_ms = charge_ms;
        }
        intent.order.charge_ms = ORDINARY.jittered(intent.order.charge_ms as f32, random);
        let [wanted, seen] =
            [meant, intent.order].map(|order| range_of(battle(rig), scene(rig).ground, order));
        fire(rig, intent);
        if wanted.abs() > 40 {
            judgement.error -= CORRECTION * (seen as f32 / wanted as f32 - 1.0).clamp(-0.3, 0.3);
        }
    }
}

/// Moves if there is no good shot from here. Returns whether it is still the player's turn.
fn find_a_shot(rig: &mut Rig, wind: i32, random: &mut Random) -> bool {
    let plan = best_plan(battle(rig), scene(rig).ground, wind);
    if plan.is_some_and(|plan| plan.evaluation.is_worthwhile()) {
        return true;
    }
    let x = battle(rig).fighter().feet.x;
    let goal = match battle(rig).nearest_enemy() {
        Some(enemy) if random.chance(60) => x + (enemy.feet.x - x).clamp(-70, 70),
        _ => x + random.around(70),
    };
    walk_to(rig, goal);
    battle(rig).phase == BattlePhase::Aim
}

/// In a guided stage, takes aim and reads the charge off the meter.
fn read_the_mark(rig: &mut Rig, order: Order) -> Option<u32> {
    let fighter = *battle(rig).fighter();
    let is_guided = battle(rig).stage().is_some_and(|stage| stage.has_guide);
    if !is_guided || (order.weapon, order.facing) != (fighter.weapon, fighter.facing) {
        return None;
    }
    rig.step(Button::Down, Button::Up, order.elevation - fighter.elevation);
    rig.wait(ORDINARY.reaction_ms);
    scene(rig).guide_ms()
}

/// How far to the right a shot is when it ends.
fn range_of(battle: &Battle, ground: &Ground, order: Order) -> i32 {
    let mut world = battle.world.clone();
    world.fire(battle.active, &order);
    let mut last: Spot = battle.fighter().feet;
    while let Some(shot) = world.shots.first().filter(|shot| shot.is_fired) {
        last = shot.at;
        world.advance(ground, &mut ArtilleryEvents::new());
    }
    last.x - battle.fighter().feet.x
}
