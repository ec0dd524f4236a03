//! Playing a shot out on a copy of the world, and scoring what it did.

use super::WORK_A_TICK;
use crate::games::artillery::rules::{Battle, Event, Events, Ground, Order, Spot, World};

/// Scores are in points of damage to an enemy.
const KILL_BONUS: i32 = 35;
const FRIEND_WEIGHT: i32 = 2;
const SELF_WEIGHT: i32 = 3;
/// On top of that, for being hurt at all: it is never worth a scratch.
const SELF_PENALTY: i32 = 60;
const CRATE_BONUS: i32 = 10;
/// Among shots that do no damage, a point is lost for each so many pixels from the target.
const PIXELS_A_POINT: i32 = 16;
/// A shot that ends this near to the shooter has met a wall.
const CLOSE: i32 = 70;
/// Copying the world and finding the launch velocity.
const SETUP_WORK: u32 = 30;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Evaluation {
    pub score: i32,
    pub target_damage: i32,
    pub self_damage: i32,
    pub is_suicide: bool,
    pub fell_close: bool,
}

impl Evaluation {
    pub fn is_worthwhile(&self) -> bool {
        self.score > 0
    }
}

#[derive(Clone, Debug)]
pub struct Simulation {
    pub order: Order,
    pub target: usize,
    world: World,
    /// Where the first thing happened.
    impact: Option<Spot>,
    /// A bit for each crate caught in a blast.
    crates: u8,
    unpaid_work: u32,
}

impl Simulation {
    pub fn new(battle: &Battle, order: Order, target: usize, wind: i32) -> Self {
        let mut world = World { wind, ..battle.world.clone() };
        world.fighters[battle.active].facing = order.facing;
        world.fire(battle.active, &order);
        Self { order, target, world, impact: None, crates: 0, unpaid_work: SETUP_WORK }
    }

    /// Plays on until `work` reaches a tick's worth, or all is still. Craters are not dug.
    pub fn run(&mut self, battle: &Battle, ground: &Ground, work: &mut u32) -> Option<Evaluation> {
        *work += core::mem::take(&mut self.unpaid_work);
        let mut events = Events::new();
        while !self.world.is_still() {
            if *work >= WORK_A_TICK {
                return None;
            }
            events.clear();
            *work += self.world.advance(ground, &mut events);
            for event in &events {
                if let Event::Blast { at, .. } | Event::Splash(at) = *event {
                    self.impact.get_or_insert(at);
                }
                for (index, supply) in battle.crates.iter().enumerate() {
                    self.crates |= u8::from(supply.is_caught_in(event)) << index;
                }
            }
        }
        Some(self.evaluation(battle))
    }

    fn evaluation(&self, battle: &Battle) -> Evaluation {
        let before = &battle.world.fighters;
        let loss = |index: usize| before[index].health - self.world.fighters[index].health;
        let mut score = CRATE_BONUS * self.crates.count_ones() as i32;
        for (index, after) in
            self.world.fighters.iter().enumerate().filter(|(index, _)| loss(*index) > 0)
        {
            let harm = loss(index) + if after.is_alive() { 0 } else { KILL_BONUS };
            score += match after.team == battle.fighter().team {
                false => harm,
                true if index == battle.active => -SELF_WEIGHT * harm - SELF_PENALTY,
                true => -FRIEND_WEIGHT * harm,
            };
        }
        let impact = self.impact.unwrap_or(battle.fighter().feet);
        if loss(self.target) == 0 {
            score -= 1 + (impact - before[self.target].middle()).length() / PIXELS_A_POINT;
        }

        Evaluation {
            score,
            target_damage: loss(self.target),
            self_damage: loss(battle.active),
            is_suicide: !self.world.fighters[battle.active].is_alive(),
            fell_close: impact.is_within(CLOSE, battle.fighter().feet),
        }
    }
}
