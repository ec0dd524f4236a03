//! The CPU player. It moves if it has a reason to, plans the best shot that it can, adds its level's
//! error, and then works the same controls as a person, no faster than a person could.

pub mod aiming;
mod planner;
mod simulation;
mod skill;
pub mod walking;

use serde::Serialize;

pub use self::planner::{Plan, ShotPlanner};
use self::simulation::Simulation;
pub use self::simulation::{ShotIntent, is_time_to_set_off};
pub use self::skill::{AimMemory, ArtillerySkill};
use super::rules::{
    ArtilleryCommand, Battle, BattlePhase, Ground, Level, MAX_FIGHTERS, MissileContact,
    MissileEffect, Order, Turn, Weapon, World,
};
use crate::clock::hold_for;
use crate::random::Random;

/// The CPU's budget for thinking in a tick, in `World::advance`'s units. It leaves most of a frame
/// for drawing.
pub const WORK_PER_TICK: u32 = 700;
/// The CPU stops searching after this many ticks of thinking, and stops checking after `LAST_TICK`.
const LAST_SEARCH_TICK: u32 = 46;
const LAST_TICK: u32 = 58;
/// How far the CPU walks to try again when it has no worthwhile shot, in pixels.
const REPOSITION_DISTANCE: i32 = 56;
/// An enemy within this many pixels cannot be shelled safely, so a CPU with no good shot backs
/// away.
const TOO_CLOSE: i32 = 50;
/// The furthest that the CPU goes for a crate, in pixels.
const CRATE_DETOUR: i32 = 96;
/// The stamina that the CPU spends on reaching cover after a shot. The cover must be more than
/// `COVER_GAIN` points safer.
const COVER_STAMINA: i32 = 40;
const COVER_GAIN: i32 = 3;
/// How many times the CPU draws a fresh error for an unsafe shot, before it falls back on the plan
/// with no error.
const MAX_RETRIES: u8 = 2;
/// The pause between aiming and charging, so that a person can follow what the CPU does.
const PAUSE_TICKS: u32 = 14;

/// A walk to the x `goal`, which lies in `direction`.
#[derive(Clone, Copy, Debug)]
struct Walk {
    goal: i32,
    direction: i32,
}

impl Walk {
    fn to(goal: i32, battle: &Battle) -> Self {
        Self { goal, direction: (goal - battle.fighter().feet.x).signum() }
    }
}

#[derive(Clone, Debug)]
#[expect(clippy::large_enum_variant, reason = "there is no heap to box it in")]
enum ArtilleryCpuState {
    Walking(Walk),
    Thinking(ShotPlanner),
    /// Simulating the shot with its error added, to make sure that it does not hurt the shooter
    /// more than planned.
    Checking {
        plan: Plan,
        simulation: Simulation,
        retries: u8,
    },
    Aiming {
        intent: ShotIntent,
        waited: u32,
    },
    Charging {
        intent: ShotIntent,
        ticks: u32,
    },
    /// The shot has been fired. `late_ticks` counts from the ideal moment to set it off.
    Fired {
        intent: ShotIntent,
        retreat: Option<Walk>,
        late_ticks: u32,
    },
    Passing,
}

#[derive(Clone, Debug, Serialize)]
pub struct ArtilleryCpu {
    /// The CPU's own random stream, so that its thinking never changes the wind.
    pub random: Random,
    pub memories: [AimMemory; MAX_FIGHTERS],
    turn: u32,
    aim_count: u32,
    /// Ticks spent on planning and checking the present shot.
    pub thinking_ticks: u32,
    has_repositioned: bool,
    /// Whether the shot should land far enough away for the shooter to move about safely.
    is_free_to_move: bool,
    #[serde(skip)]
    state: ArtilleryCpuState,
    /// The copy of the world in which shots are simulated.
    #[serde(skip)]
    pub scratch: World,
}

impl ArtilleryCpu {
    #[inline(always)]
    pub fn new(random: Random) -> Self {
        Self {
            random,
            memories: [AimMemory::default(); MAX_FIGHTERS],
            turn: 0,
            aim_count: 0,
            thinking_ticks: 0,
            has_repositioned: false,
            is_free_to_move: false,
            state: ArtilleryCpuState::Passing,
            scratch: World::empty(),
        }
    }

    pub fn is_thinking(&self) -> bool {
        matches!(self.state, ArtilleryCpuState::Thinking(_) | ArtilleryCpuState::Checking { .. })
    }

    /// Returns this tick's command for the active fighter. Thinking starts while the turn is
    /// announced.
    pub fn command(&mut self, level: Level, battle: &Battle, ground: &Ground) -> ArtilleryCommand {
        if !battle.is_aiming(battle.active) {
            return self.after_firing(level, battle, ground);
        }
        if battle.fighter().is_airborne() {
            return ArtilleryCommand::default();
        }
        if self.aim_count != battle.aim_count {
            self.aim_count = battle.aim_count;
            self.begin(level, battle, ground);
        }
        if self.is_thinking() {
            self.thinking_ticks += 1;
            self.keep_thinking(level, battle, ground);
            return ArtilleryCommand::default();
        }
        if battle.phase == BattlePhase::Aim {
            self.act(level, battle, ground)
        } else {
            ArtilleryCommand::default()
        }
    }

    fn begin(&mut self, level: Level, battle: &Battle, ground: &Ground) {
        if self.turn != battle.turn {
            self.turn = battle.turn;
            self.has_repositioned = false;
            if let Some(order) = defence(level, battle) {
                self.state = ArtilleryCpuState::Aiming {
                    intent: ShotIntent { order, target: battle.active, escape: None },
                    waited: 0,
                };
                return;
            }
            if let Some(walk) = walk_before_shot(level, battle) {
                self.state = ArtilleryCpuState::Walking(walk);
                return;
            }
        }
        self.start_thinking(level, battle, ground);
    }

    #[inline(never)]
    fn start_thinking(&mut self, level: Level, battle: &Battle, ground: &Ground) {
        let skill = ArtillerySkill::of(level);
        let wind = skill.guess_wind(battle.world.wind, &self.memories[battle.active]);
        self.thinking_ticks = 0;
        self.state = ArtilleryCpuState::Thinking(ShotPlanner::new(
            battle,
            ground,
            wind,
            skill.scarce_weapon_penalty,
        ));
    }

    fn keep_thinking(&mut self, level: Level, battle: &Battle, ground: &Ground) {
        let mut work = 0;
        match &mut self.state {
            ArtilleryCpuState::Thinking(planner) => {
                let is_done = planner.think(battle, ground, &mut self.scratch, &mut work);
                if is_done || self.thinking_ticks >= LAST_SEARCH_TICK {
                    let plan = planner.best();
                    self.decide(plan, level, battle);
                }
            }
            ArtilleryCpuState::Checking { plan, simulation, retries } => {
                let plan = *plan;
                match simulation.run(battle, ground, &mut self.scratch, &mut work) {
                    Some(evaluation) if evaluation.self_damage <= plan.evaluation.self_damage => {
                        self.is_free_to_move = !evaluation.fell_close;
                        self.state =
                            ArtilleryCpuState::Aiming { intent: simulation.intent, waited: 0 };
                    }
                    None if self.thinking_ticks < LAST_TICK => {}
                    // A shot that is still going after all this time is a long way off.
                    None => {
                        self.state =
                            ArtilleryCpuState::Aiming { intent: simulation.intent, waited: 0 }
                    }
                    Some(_) if *retries <= MAX_RETRIES && self.thinking_ticks < LAST_TICK => {
                        let retries = *retries + 1;
                        self.check(plan, retries, level, battle);
                    }
                    Some(_) => self.state = ArtilleryCpuState::Passing,
                }
            }
            _ => {}
        }
    }

    fn decide(&mut self, plan: Option<Plan>, level: Level, battle: &Battle) {
        let is_poor = plan.is_none_or(|plan| !plan.evaluation.is_worthwhile());
        if is_poor
            && !self.has_repositioned
            && battle.stamina > 0
            && let Some(enemy) = battle.nearest_enemy()
        {
            self.has_repositioned = true;
            let feet = battle.fighter().feet;
            let towards = if enemy.feet.x < feet.x { -1 } else { 1 };
            // Against a wall, a step back clears the line of fire.
            let is_cramped = enemy.feet.is_within(TOO_CLOSE, feet)
                || plan.is_none_or(|plan| plan.evaluation.fell_close);
            let direction = if is_cramped { -towards } else { towards };
            self.state = ArtilleryCpuState::Walking(Walk {
                goal: feet.x + direction * REPOSITION_DISTANCE,
                direction,
            });
            return;
        }
        self.state = ArtilleryCpuState::Passing;
        if let Some(plan) = plan {
            self.memories[battle.active].update_for_shot(
                plan.intent.target,
                ArtillerySkill::of(level),
                &mut self.random,
            );
            self.check(plan, 0, level, battle);
        }
    }

    #[inline(never)]
    fn check(&mut self, plan: Plan, retries: u8, level: Level, battle: &Battle) {
        let mut intent = plan.intent;
        if retries <= MAX_RETRIES {
            let memory = &self.memories[battle.active];
            intent.order = ArtillerySkill::of(level).add_error(
                intent.order,
                memory,
                retries > 0,
                &mut self.random,
            );
        }
        self.is_free_to_move = false;
        self.state = ArtilleryCpuState::Checking {
            plan,
            simulation: Simulation::new(battle, intent, battle.world.wind, &mut self.scratch),
            retries,
        };
    }

    fn act(&mut self, level: Level, battle: &Battle, ground: &Ground) -> ArtilleryCommand {
        let fighter = battle.fighter();
        let idle = ArtilleryCommand::default();
        match &mut self.state {
            &mut ArtilleryCpuState::Walking(Walk { goal, direction }) => {
                walking::towards(goal, direction, battle, ground).unwrap_or_else(|| {
                    self.start_thinking(level, battle, ground);
                    idle
                })
            }
            ArtilleryCpuState::Aiming { intent, waited } => {
                let order = intent.order;
                let off = order.elevation - fighter.elevation;
                *waited += 1;
                if fighter.facing != order.facing || fighter.weapon != order.weapon {
                    *waited = 0;
                    let walk = if fighter.facing == order.facing { 0 } else { order.facing };
                    return ArtilleryCommand { walk, weapon: Some(order.weapon), ..idle };
                }
                if off == 0 && *waited >= PAUSE_TICKS {
                    self.state = ArtilleryCpuState::Charging { intent: *intent, ticks: 0 };
                } else if off != 0 && *waited >= if off.abs() > 3 { 1 } else { 4 } {
                    *waited = 0;
                    return ArtilleryCommand { aim: off.signum(), ..idle };
                }
                idle
            }
            ArtilleryCpuState::Charging { intent, ticks } => {
                let intent = *intent;
                let charge_ms = hold_for(intent.order.charge_ms, ticks);
                if charge_ms.is_some() {
                    return ArtilleryCommand { charge_ms, ..idle };
                }
                self.state = ArtilleryCpuState::Fired {
                    intent,
                    retreat: self.retreat(intent, level, battle, ground),
                    late_ticks: 0,
                };
                ArtilleryCommand { fire_ms: Some(intent.order.charge_ms), ..idle }
            }
            ArtilleryCpuState::Passing | ArtilleryCpuState::Fired { .. } => {
                ArtilleryCommand { pass: true, ..idle }
            }
            ArtilleryCpuState::Thinking(_) | ArtilleryCpuState::Checking { .. } => idle,
        }
    }

    /// Returns where to walk after firing: away from a dropped weapon, or to better cover.
    fn retreat(
        &self,
        intent: ShotIntent,
        level: Level,
        battle: &Battle,
        ground: &Ground,
    ) -> Option<Walk> {
        if let Some(escape) = intent.escape {
            return Some(Walk::to(escape.x, battle));
        }
        let takes_cover = level as u8 >= Level::Veteran as u8 || battle.team().habit.info().digs_in;
        if !takes_cover || !self.is_free_to_move {
            return None;
        }
        let mut best = (walking::cover(battle.fighter(), battle, ground) + COVER_GAIN, None);
        for direction in [-1, 1] {
            walking::explore(direction, COVER_STAMINA, battle, ground, |fighter| {
                if fighter.feet.x % 8 == 0 {
                    let cover = walking::cover(fighter, battle, ground);
                    if cover > best.0 {
                        best = (cover, Some(Walk { goal: fighter.feet.x, direction }));
                    }
                }
            });
        }
        best.1
    }

    fn after_firing(&mut self, level: Level, battle: &Battle, ground: &Ground) -> ArtilleryCommand {
        let ArtilleryCpuState::Fired { intent, retreat, late_ticks } = &mut self.state else {
            return ArtilleryCommand::default();
        };
        let mut command = ArtilleryCommand::default();
        if let (Some(Walk { goal, direction }), true) = (*retreat, battle.can_retreat()) {
            match walking::towards(goal, direction, battle, ground) {
                Some(step) => command = step,
                None => *retreat = None,
            }
        }
        if *late_ticks > 0 || is_time_to_set_off(&battle.world, intent.target) {
            *late_ticks += 1;
            command.set_off = *late_ticks > ArtillerySkill::of(level).trigger_delay_ticks;
        }
        command
    }
}

/// Returns the order for a shield or a wall to put up before the turn's shot. A CPU that digs in
/// always wants one, and others above Rookie do once they are hurt.
fn defence(level: Level, battle: &Battle) -> Option<Order> {
    let fighter = battle.fighter();
    let digs_in = battle.team().habit.info().digs_in;
    if !digs_in && (level == Level::Rookie || fighter.health > 60) {
        return None;
    }
    let offset = battle.nearest_enemy()?.feet - fighter.feet;
    battle.team().weapons().filter(|weapon| weapon.info().turn == Turn::GoesOn).find_map(
        |weapon: Weapon| {
            let missile = &weapon.info().missile;
            let (facing, elevation) = match (&missile.effect, missile.flight.contact) {
                (MissileEffect::Shield { .. }, _) if fighter.shield == 0 => {
                    (fighter.facing, fighter.elevation)
                }
                // The wall leans away, and so stops more incoming shots than outgoing ones.
                (_, MissileContact::Lay { .. }) if digs_in && offset.x.abs() > 140 => {
                    (offset.x.signum(), 38)
                }
                _ => return None,
            };
            Some(Order { weapon, facing, elevation, charge_ms: 0 })
        },
    )
}

/// Returns a walk worth making before the shot: to a crate, or to within a bat's reach of an enemy.
fn walk_before_shot(level: Level, battle: &Battle) -> Option<Walk> {
    const ARMS_LENGTH: i32 = 14;
    let feet = battle.fighter().feet;
    let supply = battle
        .crates
        .iter()
        .find(|supply| !supply.falling && supply.at.is_within(CRATE_DETOUR, feet));
    if let Some(supply) = supply
        && level != Level::Rookie
    {
        return Some(Walk::to(supply.at.x, battle));
    }
    let is_for_close_work =
        |weapon: Weapon| !weapon.info().launch.is_charged() && weapon.info().turn == Turn::Ends;
    let enemy = battle.nearest_enemy()?.feet;
    let direction = (enemy.x - feet.x).signum();
    let is_near = enemy.is_within(battle.team().habit.info().rush_within, feet);
    (is_near && battle.team().weapons().any(is_for_close_work))
        .then_some(Walk { goal: enemy.x - direction * ARMS_LENGTH, direction })
}
