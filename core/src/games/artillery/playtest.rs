//! Artillery's scripted players.

mod recipes;
mod search;

use super::Artillery;
use super::controls::tray;
use super::cpu::{Intent, Planner, is_time_to_set_off};
use super::play::Play;
use super::rules::{Battle, FULL_CHARGE_MS, Ground, Order, Phase};
use crate::games::common::playtest::{Bench, Playtest, REACTION_MS, Rig, jittered};
use crate::input::Button;
use crate::random::Random;

type Thumbs<'a> = &'a mut dyn Rig<Artillery>;

fn play(rig: &dyn Rig<Artillery>) -> &Play {
    rig.game().play.as_ref().expect("a round has been started")
}

fn battle(rig: &dyn Rig<Artillery>) -> &Battle {
    play(rig).battle()
}

/// Works the buttons for a shot, and for whatever must follow it.
fn fire(rig: Thumbs<'_>, Intent { order, target, escape }: Intent) {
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
        let way = if escape.x < fighter.feet.x { Button::Left } else { Button::Right };
        rig.hold(way, 150 + 34 * escape.x.abs_diff(fighter.feet.x));
    }
    while battle(rig).phase == Phase::Action && battle(rig).world.armed_shot().is_some() {
        if is_time_to_set_off(&battle(rig).world, target) {
            return rig.tap(Button::A);
        }
        rig.wait(8);
    }
}

fn best_intent(battle: &Battle, ground: &Ground, wind: i32) -> Intent {
    let mut planner = Planner::new(battle, ground, wind, 5);
    while !planner.think(battle, ground, &mut 0) {}
    let hopeless =
        Intent { order: battle.order(FULL_CHARGE_MS), target: battle.active, escape: None };
    planner.best().map_or(hopeless, |plan| plan.intent)
}

/// Takes every turn standing still, and times each charge as a person does.
fn play_on(
    rig: Thumbs<'_>,
    random: &mut Random,
    mut choose: impl FnMut(&Play, &Ground, &mut Random) -> Intent,
) {
    while rig.ready() {
        rig.wait(REACTION_MS);
        let mut intent = choose(play(rig), &rig.game().ground, random);
        intent.order =
            Order { charge_ms: jittered(intent.order.charge_ms as f32, random), ..intent.order };
        fire(rig, intent);
    }
}

impl Playtest for Artillery {
    fn recipes(bench: &mut dyn Bench<Self>) {
        recipes::add(bench);
    }

    fn play_skilled(rig: Thumbs<'_>, random: &mut Random) {
        play_on(rig, random, |play, ground, _| {
            best_intent(play.battle(), ground, play.battle().world.wind)
        });
    }

    fn play_perfectly(rig: Thumbs<'_>, random: &mut Random) {
        while rig.ready() {
            let intent = search::steadiest_shot(battle(rig), &rig.game().ground, random);
            fire(rig, intent);
        }
    }
}
