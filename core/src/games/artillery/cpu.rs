//! The CPU player. It plans the best shot that it can, adds its level's error, and then works the
//! same controls as a person, no faster than a person could.

mod planner;
mod simulation;
mod skill;

use serde::Serialize;

pub use self::planner::{Plan, Planner};
use self::simulation::Simulation;
pub use self::skill::Memory;
use self::skill::Skill;
use super::rules::{Battle, Command, Ground, Level, MAX_FIGHTERS, Order, Phase};
use crate::clock::hold_for;
use crate::random::Random;

/// How much it thinks in a tick, in `World::advance`'s units. It leaves most of a frame for drawing.
pub const WORK_A_TICK: u32 = 700;
/// It stops looking for better after this many ticks, leaving the rest of a second for checking.
const LAST_SEARCH_TICK: u32 = 42;
const LAST_TICK: u32 = 60;
/// After this there would be no time to think again from a new place.
const LAST_WALK_TICK: u32 = 24;
const STROLL: i32 = 48;
/// An enemy this close cannot be shelled safely, so it backs away.
const TOO_CLOSE: i32 = 50;
const CRATE_DETOUR: i32 = 70;
/// Shots with fresh errors to try, before it falls back on the plan as it stands.
const MAX_FLINCHES: u8 = 2;
/// Between picking up the weapon and aiming, and between aiming and charging, to be seen.
const BEAT_TICKS: u32 = 14;

#[derive(Clone, Debug)]
#[expect(clippy::large_enum_variant, reason = "there is no heap to box it in")]
enum State {
    Thinking(Planner),
    Walking {
        direction: i32,
        goal: i32,
    },
    /// Making sure that the shot, error and all, will not come down on its own head.
    Checking {
        plan: Plan,
        simulation: Simulation,
        flinches: u8,
    },
    Aiming {
        order: Order,
        waited: u32,
    },
    Charging {
        order: Order,
        ticks: u32,
    },
    Passing,
}

#[derive(Clone, Debug, Serialize)]
pub struct Cpu {
    /// Its own stream, so that thinking never shifts the wind.
    pub random: Random,
    pub memories: [Memory; MAX_FIGHTERS],
    turn: u32,
    /// Ticks spent thinking in this turn.
    pub thought: u32,
    has_walked: bool,
    #[serde(skip)]
    state: State,
}

impl Cpu {
    pub fn new(random: Random) -> Self {
        Self {
            random,
            memories: [Memory::default(); MAX_FIGHTERS],
            turn: 0,
            thought: 0,
            has_walked: false,
            state: State::Passing,
        }
    }

    pub fn is_thinking(&self) -> bool {
        matches!(self.state, State::Thinking(_) | State::Checking { .. })
    }

    /// This tick's move for the active fighter. It starts to think while its turn is announced.
    pub fn command(&mut self, level: Level, battle: &Battle, ground: &Ground) -> Command {
        if !battle.is_aiming(battle.active) || battle.fighter().is_airborne() {
            return Command::default();
        }
        if self.turn != battle.turn {
            self.turn = battle.turn;
            self.thought = 0;
            self.has_walked = false;
            self.state = Self::fetch_crate(level, battle)
                .unwrap_or_else(|| self.think(level, battle, ground));
        }
        if self.is_thinking() {
            self.thought += 1;
            self.ponder(level, battle, ground);
            return Command::default();
        }
        if battle.phase == Phase::Aim {
            self.act(level, battle, ground)
        } else {
            Command::default()
        }
    }

    fn think(&self, level: Level, battle: &Battle, ground: &Ground) -> State {
        let skill = Skill::of(level);
        let wind = skill.guess_wind(battle.world.wind, &self.memories[battle.active]);
        State::Thinking(Planner::new(battle, ground, wind, skill.thrift))
    }

    fn fetch_crate(level: Level, battle: &Battle) -> Option<State> {
        let feet = battle.fighter().feet;
        let supply = battle
            .crates
            .iter()
            .find(|supply| !supply.falling && supply.at.is_within(CRATE_DETOUR, feet))?;
        (level != Level::Rookie).then_some(State::Walking {
            direction: (supply.at.x - feet.x).signum(),
            goal: supply.at.x,
        })
    }

    fn ponder(&mut self, level: Level, battle: &Battle, ground: &Ground) {
        let mut work = 0;
        match &mut self.state {
            State::Thinking(planner) => {
                let is_done = planner.think(battle, ground, &mut work);
                if is_done || self.thought >= LAST_SEARCH_TICK {
                    let plan = planner.best();
                    self.state = self.decide(plan, level, battle);
                }
            }
            State::Checking { plan, simulation, flinches } => {
                match simulation.run(battle, ground, &mut work) {
                    Some(evaluation) if evaluation.self_damage <= plan.evaluation.self_damage => {
                        self.state = State::Aiming { order: simulation.order, waited: 0 };
                    }
                    None if self.thought < LAST_TICK => {}
                    Some(_) if *flinches <= MAX_FLINCHES && self.thought < LAST_TICK => {
                        let plan = *plan;
                        let flinches = *flinches + 1;
                        self.state = self.check(plan, flinches, level, battle);
                    }
                    _ => self.state = State::Passing,
                }
            }
            _ => {}
        }
    }

    fn decide(&mut self, plan: Option<Plan>, level: Level, battle: &Battle) -> State {
        let is_poor = plan.is_none_or(|plan| !plan.evaluation.is_worthwhile());
        let can_walk = !self.has_walked && self.thought <= LAST_WALK_TICK;
        if is_poor
            && can_walk
            && let Some(enemy) = battle.nearest_enemy()
        {
            let feet = battle.fighter().feet;
            let facing = battle.fighter().facing;
            let towards =
                if enemy.feet.x == feet.x { facing } else { (enemy.feet.x - feet.x).signum() };
            // Against a wall, a step back opens the sky.
            let is_cramped = enemy.feet.is_within(TOO_CLOSE, feet)
                || plan.is_none_or(|plan| plan.evaluation.fell_close);
            let direction = if is_cramped { -towards } else { towards };
            return State::Walking { direction, goal: feet.x + direction * STROLL };
        }
        let Some(plan) = plan else { return State::Passing };
        self.memories[battle.active].note(plan.target, Skill::of(level), &mut self.random);
        self.check(plan, 0, level, battle)
    }

    fn check(&mut self, plan: Plan, flinches: u8, level: Level, battle: &Battle) -> State {
        let order = if flinches > MAX_FLINCHES {
            plan.order
        } else {
            Skill::of(level).err(
                plan.order,
                &self.memories[battle.active],
                flinches > 0,
                &mut self.random,
            )
        };
        State::Checking {
            plan,
            simulation: Simulation::new(battle, order, plan.target, battle.world.wind),
            flinches,
        }
    }

    fn act(&mut self, level: Level, battle: &Battle, ground: &Ground) -> Command {
        let fighter = battle.fighter();
        let idle = Command::default();
        match &mut self.state {
            &mut State::Walking { direction, goal } => {
                let is_safe = |(feet, supported): (super::rules::Spot, bool)| {
                    supported && feet.y > battle.world.water + 4
                };
                if (goal - fighter.feet.x) * direction > 0
                    && battle.stamina > 0
                    && fighter.next_step(direction, ground).is_some_and(is_safe)
                {
                    return Command { walk: direction, ..idle };
                }
                self.has_walked = true;
                self.state = self.think(level, battle, ground);
                idle
            }
            State::Aiming { order, waited } => {
                let off = order.elevation - fighter.elevation;
                *waited += 1;
                if fighter.facing != order.facing || fighter.weapon != order.weapon {
                    *waited = 0;
                    let walk = if fighter.facing == order.facing { 0 } else { order.facing };
                    return Command { walk, weapon: Some(order.weapon), ..idle };
                }
                if off == 0 && *waited >= BEAT_TICKS {
                    self.state = State::Charging { order: *order, ticks: 0 };
                } else if off != 0 && *waited >= if off.abs() > 4 { 1 } else { 4 } {
                    *waited = 0;
                    return Command { aim: off.signum(), ..idle };
                }
                idle
            }
            State::Charging { order, ticks } => match hold_for(order.charge_ms, ticks) {
                None => Command { fire_ms: Some(order.charge_ms), ..idle },
                charge_ms => Command { charge_ms, ..idle },
            },
            State::Passing => Command { pass: true, ..idle },
            State::Thinking(_) | State::Checking { .. } => idle,
        }
    }
}
