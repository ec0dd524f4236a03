//! Artillery's scripted players.

mod direct;
mod one_hold;
mod ordinary;
mod recipes;
mod run_shot;
mod search;

use lob_core::Button;
use lob_core::inspect::artillery::{
    AimMemory, ArtillerySkill, Battle, BattlePhase, BattleScene, FULL_CHARGE_MS, Ground, Jump,
    MAX_FIGHTERS, Order, Plan, ShotIntent, ShotPlanner, World, is_time_to_set_off, tray, walking,
};
use lob_core::inspect::{self, Level, Random};

pub use self::direct::is_won_by_direct_shots;
pub use self::one_hold::best_hold_wins;
use crate::Players;
use crate::rig::Rig;
use crate::table::Table;
use crate::timing::SKILLED;

pub const PLAYERS: Players =
    Players { add_recipe_rows, play_skilled, play_ordinary: ordinary::play, play_perfectly };

/// The skilled player's time to look at the field before a shot.
const THINKING_MS: u32 = 4000;
/// A fight that is not won by this turn is given up.
const MAX_TURNS: u32 = 60;

fn scene(rig: &Rig) -> BattleScene<'_> {
    inspect::battle(rig.console()).expect("a round has been started")
}

fn battle(rig: &Rig) -> &Battle {
    &scene(rig).game_match.battle
}

/// Presses the buttons to fire a shot, and then to run from it or set it off if it needs that.
fn fire(rig: &mut Rig, ShotIntent { order, target, escape }: ShotIntent) {
    let fighter = *battle(rig).fighter();
    if order.weapon != fighter.weapon {
        let cells = tray(battle(rig));
        let place =
            |weapon| cells.iter().position(|&cell| cell == Some(weapon)).unwrap_or(0) as i32;
        rig.tap(Button::X);
        rig.step(Button::Left, Button::Right, place(order.weapon) - place(fighter.weapon));
        rig.tap(Button::A);
    }
    if order.facing != fighter.facing {
        rig.step(Button::Left, Button::Right, order.facing);
    }
    rig.step(Button::Down, Button::Up, order.elevation - fighter.elevation);
    rig.hold(
        Button::A,
        if order.weapon.info().launch.is_charged() { order.charge_ms.max(1) } else { 40 },
    );
    if let Some(escape) = escape {
        let direction = if escape.x < fighter.feet.x { Button::Left } else { Button::Right };
        rig.hold(direction, 150 + 34 * escape.x.abs_diff(fighter.feet.x));
    }
    while battle(rig).phase == BattlePhase::Action && battle(rig).world.armed_shot().is_some() {
        if is_time_to_set_off(&battle(rig).world, target) {
            return rig.tap(Button::A);
        }
        rig.wait(8);
    }
}

/// Walks and jumps towards an x, for as long as that is safe.
fn walk_to(rig: &mut Rig, goal: i32) {
    let direction = (goal - battle(rig).fighter().feet.x).signum();
    let aim_count = battle(rig).aim_count;
    let mut held = None;
    for _ in 0..1000 {
        if battle(rig).phase != BattlePhase::Aim || battle(rig).aim_count != aim_count {
            break;
        }
        let Some(command) = walking::towards(goal, direction, battle(rig), scene(rig).ground)
        else {
            break;
        };
        let wanted =
            match if command.jump == Some(Jump::Forward) { direction } else { command.walk } {
                0 => None,
                ..0 => Some(Button::Left),
                1.. => Some(Button::Right),
            };
        if wanted != held {
            held.into_iter().for_each(|button| rig.set(button, false));
            wanted.into_iter().for_each(|button| rig.set(button, true));
            held = wanted;
        }
        if command.jump.is_some() {
            rig.tap(Button::B);
        }
        rig.wait(34);
    }
    held.into_iter().for_each(|button| rig.set(button, false));
    rig.wait(100);
}

/// Runs a planner to the end, with no limit on its time.
fn finish_planning(mut planner: ShotPlanner, battle: &Battle, ground: &Ground) -> Option<Plan> {
    let scratch = &mut World::empty();
    while !planner.think(battle, ground, scratch, &mut 0) {}
    planner.best()
}

fn best_plan(battle: &Battle, ground: &Ground, wind: i32) -> Option<Plan> {
    finish_planning(ShotPlanner::new(battle, ground, wind, 5), battle, ground)
}

fn best_intent(battle: &Battle, ground: &Ground, wind: i32) -> ShotIntent {
    let hopeless =
        ShotIntent { order: battle.order(FULL_CHARGE_MS), target: battle.active, escape: None };
    let for_score = battle.perks.as_ref().and_then(|_| run_shot::best(battle, ground, wind));
    for_score.or_else(|| Some(best_plan(battle, ground, wind)?.intent)).unwrap_or(hopeless)
}

/// Takes every turn standing still, and times each charge as a person does.
fn play_on(
    rig: &mut Rig,
    random: &mut Random,
    mut choose: impl FnMut(&Battle, &Ground) -> ShotIntent,
) {
    while rig.ready() {
        rig.wait(SKILLED.reaction_ms);
        let mut intent = choose(battle(rig), scene(rig).ground);
        intent.order = Order {
            charge_ms: SKILLED.jittered(intent.order.charge_ms as f32, random),
            ..intent.order
        };
        fire(rig, intent);
    }
}

fn add_recipe_rows(table: &mut Table<'_>) {
    recipes::add(table);
    direct::add(table);
    one_hold::add(table);
}

fn play_skilled(rig: &mut Rig, random: &mut Random) {
    // A person judges range and wind by eye, so add level 3's error to the timing error.
    let skill = ArtillerySkill::of(Level::Veteran);
    let mut memories = [AimMemory::default(); MAX_FIGHTERS];
    while rig.ready() && battle(rig).turn < MAX_TURNS {
        rig.wait(SKILLED.reaction_ms + THINKING_MS);
        let memory = &mut memories[battle(rig).active];
        let wind = battle(rig).world.wind;
        let wind = if battle(rig).perks.is_some() { wind } else { skill.guess_wind(wind, memory) };
        let plan = best_plan(battle(rig), scene(rig).ground, wind);
        if !plan.is_some_and(|plan| plan.evaluation.is_worthwhile()) {
            let goal = battle(rig).fighter().feet.x + random.around(70);
            walk_to(rig, goal);
            if battle(rig).phase != BattlePhase::Aim {
                continue;
            }
        }
        let mut intent = best_intent(battle(rig), scene(rig).ground, wind);
        // In a run it has only its timing error, as in the other games. With level 3's as well, it
        // would score less than the ordinary player.
        if battle(rig).perks.is_none() {
            memory.update_for_shot(intent.target, skill, random);
            intent.order = skill.add_error(intent.order, memory, false, random);
        }
        intent.order.charge_ms = SKILLED.jittered(intent.order.charge_ms as f32, random);
        fire(rig, intent);
    }
}

fn play_perfectly(rig: &mut Rig, random: &mut Random) {
    while rig.ready() && !search::is_hopeless(battle(rig)) {
        if let Some(goal) = search::walk_before_shot(battle(rig), random) {
            walk_to(rig, goal);
        }
        if battle(rig).phase == BattlePhase::Aim {
            let intent = search::best_shot(scene(rig).game_match, scene(rig).ground, random);
            fire(rig, intent);
        }
    }
}
