//! A battle, and what a fighter can do within a turn. `turns` has what happens between them.

use heapless::Vec;
use serde::Serialize;

use super::supplies::{HEALING, MAX_CRATES};
use super::{
    Crate, ELEVATIONS, Event, Events, FULL_CHARGE_MS, Fighter, Ground, Landscape, MAX_FIGHTERS,
    MAX_TEAMS, Order, Player, Prize, STAMINA, Weapon, World,
};

use crate::games::common::stages::StageResult;

const JUMP_STAMINA: i32 = 30;
/// A tap this short turns a fighter round without moving it.
const TURNING_TICKS: i32 = 8;
const INTRO_TICKS: u16 = 60;
/// Time to take in the damage before the camera moves on.
const AFTERMATH_TICKS: u16 = 50;

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub enum Format {
    Match { timed: bool },
    Range,
    Stage(usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub enum Ending {
    Winner(usize),
    /// The last teams went out together.
    Draw,
    Stage(StageResult),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub enum Phase {
    /// Saying whose turn it is. The numbers are ticks so far.
    Intro(u16),
    Aim,
    Action,
    Aftermath(u16),
    Over(Ending),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Stats {
    pub shots: u32,
    /// Shots that hurt an enemy.
    pub hits: u32,
    /// Shots that hurt the fighter who fired.
    pub self_hits: u32,
    pub damage: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Team {
    pub player: Player,
    /// For each weapon. `None` never runs out.
    pub rounds: [Option<u8>; Weapon::ALL.len()],
    pub stats: Stats,
    /// Where to start looking for its next fighter.
    pub next_fighter: usize,
}

impl Team {
    pub fn new(player: Player, rounds: [Option<u8>; Weapon::ALL.len()]) -> Self {
        Self { player, rounds, stats: Stats::default(), next_fighter: 0 }
    }

    pub fn has(&self, weapon: Weapon) -> bool {
        self.rounds[weapon.index()] != Some(0)
    }

    /// The first in the tray that it has.
    pub fn first_weapon(&self) -> Weapon {
        Weapon::ALL.into_iter().find(|&weapon| self.has(weapon)).unwrap_or(Weapon::SHELL)
    }

    pub(super) fn restock(&mut self, weapon: Weapon, change: i8) {
        if let Some(rounds) = &mut self.rounds[weapon.index()] {
            *rounds = rounds.saturating_add_signed(change).min(9);
        }
    }
}

/// What a player does in one tick. People and CPUs have this and nothing else.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Command {
    /// -1, 0 or 1.
    pub walk: i32,
    /// -1, 0 or 1 degree.
    pub aim: i32,
    pub jump: bool,
    pub weapon: Option<Weapon>,
    /// How long the trigger has been held so far.
    pub charge_ms: Option<u32>,
    /// The trigger was let go after this long.
    pub fire_ms: Option<u32>,
    pub pass: bool,
    /// Starts the turn without waiting for its announcement to end.
    pub ready: bool,
}

#[derive(Clone, Debug, Serialize)]
pub struct Battle {
    pub format: Format,
    pub landscape: Landscape,
    pub teams: Vec<Team, MAX_TEAMS>,
    pub world: World,
    pub crates: Vec<Crate, MAX_CRATES>,
    pub phase: Phase,
    /// From 1. A turn is one fighter's go.
    pub turn: u32,
    /// Since it began.
    pub ticks: u32,
    /// The fighter whose turn it is.
    pub active: usize,
    pub ticks_left: Option<u16>,
    pub stamina: i32,
    pub charge_ms: Option<u32>,
    /// Ticks until the next step of a walk.
    pub(super) pace: i32,
    /// Everybody's health when the shot was fired.
    pub(super) health_before: Option<[u8; MAX_FIGHTERS]>,
    /// From the course code. Every turn draws on streams of its own, made from this.
    pub(super) seed: u32,
}

impl Battle {
    pub fn fighter(&self) -> &Fighter {
        &self.world.fighters[self.active]
    }

    /// Whether it is this fighter's turn, and its shot is still to come.
    pub fn is_aiming(&self, index: usize) -> bool {
        index == self.active && matches!(self.phase, Phase::Intro(_) | Phase::Aim)
    }

    pub fn team(&self) -> &Team {
        &self.teams[self.fighter().team]
    }

    /// The active fighter's present aim, at this charge.
    pub fn order(&self, charge_ms: u32) -> Order {
        let &Fighter { weapon, facing, elevation, .. } = self.fighter();
        Order { weapon, facing, elevation, charge_ms: charge_ms.min(FULL_CHARGE_MS) }
    }

    /// Living fighters of other teams than the active one, with their indices.
    pub fn enemies(&self) -> impl Iterator<Item = (usize, &Fighter)> {
        let team = self.fighter().team;
        self.world
            .fighters
            .iter()
            .enumerate()
            .filter(move |(_, fighter)| fighter.is_alive() && fighter.team != team)
    }

    pub fn nearest_enemy(&self) -> Option<&Fighter> {
        self.enemies()
            .map(|(_, enemy)| enemy)
            .min_by_key(|enemy| (enemy.feet - self.fighter().feet).length_squared())
    }

    /// Whether the turn waits for a person to take the handheld.
    pub fn is_handing_over(&self) -> bool {
        self.team().player == Player::Person
            && self.teams.iter().filter(|team| team.player == Player::Person).count() > 1
    }

    pub fn tick(&mut self, ground: &mut Ground, command: &Command, events: &mut Events) {
        self.ticks = self.ticks.saturating_add(1);
        if self.phase == Phase::Aim {
            self.obey(command, ground, events);
        }
        let health = self.fighter().health;
        self.world.advance(ground, events);
        self.world.reshape(ground, events);
        self.move_crates(ground, events);
        self.phase = match self.phase {
            Phase::Intro(_) if command.ready => Phase::Aim,
            Phase::Intro(ticks) if ticks < INTRO_TICKS || self.is_handing_over() => {
                Phase::Intro(ticks.saturating_add(1))
            }
            Phase::Intro(_) => Phase::Aim,
            Phase::Aim if self.fighter().health < health => Phase::Action,
            Phase::Action | Phase::Aftermath(_) if !self.world.is_still() => Phase::Action,
            Phase::Action => Phase::Aftermath(0),
            Phase::Aftermath(ticks) if ticks < AFTERMATH_TICKS => Phase::Aftermath(ticks + 1),
            Phase::Aftermath(_) => self.end_turn(ground, events),
            unchanged @ (Phase::Aim | Phase::Over(_)) => unchanged,
        };
        if self.phase != Phase::Aim {
            self.charge_ms = None;
        }
    }

    /// The charge of the shot that `command` would fire in the coming tick.
    pub fn trigger(&self, command: &Command) -> Option<u32> {
        if self.phase != Phase::Aim || !self.team().has(self.fighter().weapon) {
            return None;
        }
        // A charge that the clock interrupts still goes off.
        let is_last_tick = self.ticks_left.is_some_and(|ticks| ticks <= 1);
        if is_last_tick { command.fire_ms.or(command.charge_ms) } else { command.fire_ms }
    }

    fn obey(&mut self, command: &Command, ground: &Ground, events: &mut Events) {
        let fire_ms = self.trigger(command);
        self.ticks_left = self.ticks_left.map(|ticks| ticks.saturating_sub(1));
        let out_of_time = self.ticks_left == Some(0);
        let weapon = command.weapon.filter(|&weapon| self.team().has(weapon));
        let fighter = &mut self.world.fighters[self.active];
        fighter.weapon = weapon.unwrap_or(fighter.weapon);
        fighter.elevation = (fighter.elevation + command.aim.signum())
            .clamp(*ELEVATIONS.start(), *ELEVATIONS.end());
        let is_armed = self.team().has(self.fighter().weapon);
        self.charge_ms = None;

        if is_armed {
            self.charge_ms = command.charge_ms.map(|charge| charge.min(FULL_CHARGE_MS));
        }
        match fire_ms {
            Some(charge_ms) => self.fire(charge_ms, events),
            None if command.pass || out_of_time => self.phase = Phase::Action,
            None if self.charge_ms.is_none() && !self.fighter().is_airborne() => {
                self.travel(command, ground, events)
            }
            None => {}
        }
    }

    fn travel(&mut self, command: &Command, ground: &Ground, events: &mut Events) {
        let fighter = &mut self.world.fighters[self.active];
        let direction = command.walk.signum();
        if command.jump && self.stamina >= JUMP_STAMINA {
            self.stamina -= JUMP_STAMINA;
            fighter.jump();
            _ = events.push(Event::Jumped);
        } else if direction == 0 {
            self.pace = 0;
        } else if direction != fighter.facing {
            fighter.facing = direction;
            self.pace = TURNING_TICKS;
        } else if self.pace > 0 {
            self.pace -= 1;
        } else if self.stamina > 0 && fighter.walk(direction, ground) {
            self.stamina -= 1;
            self.pace = 1;
            _ = events.push(Event::Stepped);
        }
        if self.format == Format::Range {
            self.stamina = STAMINA;
        }
    }

    fn fire(&mut self, charge_ms: u32, events: &mut Events) {
        let order = self.order(charge_ms);
        let team = self.fighter().team;
        self.teams[team].restock(order.weapon, -1);
        self.teams[team].stats.shots += 1;
        self.world.fighters[self.active].last_charge_ms = Some(order.charge_ms);
        let health = |index| {
            self.world.fighters.get(index).map_or(0, |fighter: &Fighter| fighter.health as u8)
        };
        self.health_before = Some(core::array::from_fn(health));
        self.world.fire(self.active, &order);
        self.phase = Phase::Action;
        _ = events.push(Event::Fired(order.weapon));
    }

    fn move_crates(&mut self, ground: &Ground, events: &mut Events) {
        let fighter = &mut self.world.fighters[self.active];
        self.crates.retain_mut(|supply| {
            supply.settle(ground);
            if !supply.is_touched_by(fighter)
                && !events.iter().any(|event| supply.is_caught_in(event))
            {
                return supply.middle().y >= self.world.water;
            }
            match supply.prize {
                Prize::Health if fighter.is_alive() => {
                    fighter.health = (fighter.health + HEALING).min(Fighter::FULL_HEALTH)
                }
                Prize::Health => {}
                Prize::Round(weapon) => self.teams[fighter.team].restock(weapon, 1),
            }
            _ = events.push(Event::Collected { at: supply.middle(), prize: supply.prize });
            false
        });
    }
}
