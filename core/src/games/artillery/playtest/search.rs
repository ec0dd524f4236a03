//! Finding a shot by trying them all, craters and all, with no solver's idea of what a shot is.

use crate::games::artillery::cpu::{Intent, is_time_to_set_off};
use crate::games::artillery::rules::{
    Battle, Command, Ending, Events, FULL_CHARGE_MS, Ground, Order, Phase, Weapon,
};
use crate::random::Random;

const CHARGE_STEP_MS: u32 = 14;
const ELEVATION_STEP: usize = 5;

/// What comes of a shot: mostly how many enemies it leaves, and then how much health.
fn outcome(battle: &Battle, ground: &Ground, order: Order, target: usize) -> i32 {
    let mut battle = battle.clone();
    let mut ground = Box::new(ground.clone());
    let turn = battle.chances;
    battle.world.fighters[battle.active].facing = order.facing;
    battle.world.fighters[battle.active].elevation = order.elevation;
    let mut command = Command {
        weapon: Some(order.weapon),
        fire_ms: Some(order.charge_ms),
        ..Command::default()
    };
    while battle.chances == turn {
        battle.tick(&mut ground, &command, &mut Events::new());
        command =
            Command { set_off: is_time_to_set_off(&battle.world, target), ..Command::default() };
        if let Phase::Over(Ending::Stage(result)) = battle.phase {
            return if result.is_finished() {
                1000 * i32::from(result.goals.stars())
            } else {
                -5000
            };
        }
        if matches!(battle.phase, Phase::Over(_)) {
            break;
        }
    }
    let worth = |team: usize| {
        let own = battle
            .world
            .fighters
            .iter()
            .filter(|fighter| fighter.team == team && fighter.is_alive());
        own.map(|fighter| 100 + fighter.strength()).sum::<i32>()
    };
    worth(0) - worth(1)
}

/// The shot that does best when its neighbours in charge count too, so that a thumb can repeat it.
/// Each call tries one weapon, picked by chance.
pub fn steadiest_shot(battle: &Battle, ground: &Ground, random: &mut Random) -> Intent {
    let weapons: Vec<Weapon> = battle.team().weapons().collect();
    let weapon =
        if battle.has_second_shot { battle.fighter().weapon } else { random.pick(&weapons) };
    let enemies: Vec<usize> = battle.enemies().map(|(index, _)| index).collect();
    let target = random.pick(&enemies);
    let is_charged = weapon.info().launch.is_charged();
    let mut best = (i32::MIN, battle.order(0));
    for facing in [1, -1] {
        for elevation in
            (-20 + random.between(0, 4)..=90).step_by(if is_charged { ELEVATION_STEP } else { 1 })
        {
            let charges =
                (0..=if is_charged { FULL_CHARGE_MS } else { 0 }).step_by(CHARGE_STEP_MS as usize);
            let orders: Vec<Order> =
                charges.map(|charge_ms| Order { weapon, facing, elevation, charge_ms }).collect();
            let outcomes: Vec<i32> =
                orders.iter().map(|&order| outcome(battle, ground, order, target)).collect();
            for (index, &order) in orders.iter().enumerate() {
                let near = |offset: isize| {
                    outcomes[index.saturating_add_signed(offset).min(outcomes.len() - 1)]
                };
                let score = 20 * outcomes[index]
                    + (-3_isize..=3)
                        .map(|offset| (4 - offset.abs() as i32) * near(offset))
                        .sum::<i32>();
                if score > best.0 {
                    best = (score, order);
                }
            }
        }
    }
    Intent { order: best.1, target, escape: None }
}
