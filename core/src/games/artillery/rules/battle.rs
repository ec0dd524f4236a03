//! A battle, and what a fighter can do within a turn. `turns` has what happens between turns.

mod bosses;
mod perk_play;
mod reinforcements;
pub mod setup;
pub mod stage;
pub mod tally;
pub mod team;
pub mod turns;

use self::bosses::Boss;
use self::perk_play::{ArtilleryPerks, Before};
use heapless::Vec;
use serde::Serialize;

use super::{
    ArtilleryEvent, ArtilleryEvents, ArtilleryTally, Crate, ELEVATIONS, FULL_CHARGE_MS, Fighter,
    FlightPerks, FreeSpace, Ground, Jump, Landscape, MAX_FIGHTERS, MAX_TEAMS, Order, Preset, Prize,
    STAMINA, StageRules, Team, TeamPlayer, Turn, Weapon, World,
};
use crate::clock::TICKS_PER_SECOND;
use crate::games::artillery::rules::world::supplies::{HEALING, MAX_CRATES};
use crate::games::common::stages::StageResult;

const JUMP_STAMINA: i32 = 25;
/// After the turn's last shot, a fighter may still move for this many ticks, with this much
/// stamina.
pub const RETREAT_TICKS: u16 = 3 * TICKS_PER_SECOND as u16;
pub const RETREAT_STAMINA: i32 = 70;
/// A tap this short turns a fighter round without moving it.
const TURNING_TICKS: i32 = 8;
const INTRO_TICKS: u16 = 60;
/// How long a rival's opening line is shown.
const GREETING_TICKS: u16 = 240;
/// The pause after a shot, to take in the damage before the camera moves on.
const AFTERMATH_TICKS: u16 = 50;
/// A run has some sixty turns, so both pauses are this short where there is nothing to read.
const BRISK_TICKS: u16 = 26;
/// The shorter pause between two shots of one turn.
const RELOAD_TICKS: u16 = 14;

/// The kind of battle that is being played, which decides how it ends.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub enum BattleFormat {
    Match {
        timed: bool,
    },
    /// Survival, at this wave. The first wave is 1.
    Survival(u32),
    Range,
    /// A puzzle or a fight, whose rules are in [`Battle::stage`].
    Stage,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub enum Ending {
    /// The team with this index won.
    Winner(usize),
    /// The last teams went out together.
    Draw,
    Stage(StageResult),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub enum BattlePhase {
    /// A banner says whose turn it is. The number is the ticks spent in this phase.
    Intro(u16),
    /// The active fighter may move, aim and fire.
    Aim,
    /// Aiming has ended, and the battle waits for everything to come to rest.
    Action,
    /// The pause once everything is at rest. The number is the ticks spent in this phase.
    Aftermath(u16),
    Over(Ending),
}

/// A player's input for one tick. People and CPUs act only through this.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct ArtilleryCommand {
    /// The direction to walk in: -1 for left, 1 for right, or 0.
    pub walk: i32,
    /// The change of elevation: -1, 0 or 1 degree.
    pub aim: i32,
    pub jump: Option<Jump>,
    pub weapon: Option<Weapon>,
    /// How long the trigger has been held so far.
    pub charge_ms: Option<u32>,
    /// Fires a shot. The value is how long the trigger was held.
    pub fire_ms: Option<u32>,
    /// Triggers the shot in flight, if it is one that A sets off.
    pub set_off: bool,
    pub pass: bool,
    /// Starts the turn without waiting for its announcement to end.
    pub ready: bool,
}

/// The state of a battle, apart from its ground: the teams, the world and the turn.
#[derive(Clone, Debug, Serialize)]
pub struct Battle {
    pub format: BattleFormat,
    /// The stage's rules, in a stage. They never change in play, so the checksum leaves them out.
    #[serde(skip)]
    stage: Option<StageRules>,
    pub preset: Preset,
    pub landscape: Landscape,
    pub teams: Vec<Team, MAX_TEAMS>,
    pub world: World,
    pub crates: Vec<Crate, MAX_CRATES>,
    pub phase: BattlePhase,
    /// The turn's number, from 1. A turn is one fighter's go.
    pub turn: u32,
    /// How many times anybody has started to aim, which may happen more than once in a turn.
    pub aim_count: u32,
    /// Ticks since the battle began.
    pub ticks: u32,
    /// The index of the fighter whose turn it is.
    pub active: usize,
    /// Ticks left on the turn timer, if there is one.
    pub ticks_left: Option<u16>,
    /// Ticks left in which the active fighter may retreat after its shot.
    pub retreat_ticks: u16,
    /// Pixels that the active fighter may still walk. A jump uses some too.
    pub stamina: i32,
    pub charge_ms: Option<u32>,
    /// Whether the weapon in hand has a second shot left, which costs no round.
    pub has_second_shot: bool,
    /// Whether sudden death has begun, which quarters everybody's health.
    pub is_sudden_death: bool,
    /// The HUD has a ghost's score.
    #[serde(skip)]
    pub has_ghost: bool,
    /// How many of the first team's enemies have left the field.
    pub beaten: u32,
    pub tally: ArtilleryTally,
    pub boss: Boss,
    /// The run's part in the battle, if it is a run's.
    pub perks: Option<ArtilleryPerks>,
    /// The ending, from the tick at which nothing can change it. The phase becomes `Over` later,
    /// once the beaten fighters have left.
    pub verdict: Option<Ending>,
    /// Whether the turn goes on after the present shot.
    turn_continues: bool,
    /// Ticks until the next step of a walk.
    pub step_delay: i32,
    /// Everybody's health and shield when the shot was fired.
    strength_before: Option<[u16; MAX_FIGHTERS]>,
    /// The seed from the course code. Every turn draws on its own random streams, made from this.
    seed: u32,
}

impl Battle {
    /// Returns a battle with nobody in it. A battle is too large for the handheld's stack, so it is
    /// made empty where it is to stay, and then one of the `set_up` methods fills it.
    #[inline(always)]
    pub fn empty() -> Self {
        Self {
            format: BattleFormat::Range,
            stage: None,
            preset: Preset::CLASSIC,
            landscape: Landscape::MEADOW,
            teams: Vec::new(),
            world: World::empty(),
            crates: Vec::new(),
            phase: BattlePhase::Aim,
            turn: 0,
            aim_count: 0,
            ticks: 0,
            active: 0,
            ticks_left: None,
            retreat_ticks: 0,
            stamina: 0,
            charge_ms: None,
            has_second_shot: false,
            is_sudden_death: false,
            has_ghost: false,
            beaten: 0,
            tally: ArtilleryTally::default(),
            boss: Boss::default(),
            perks: None,
            verdict: None,
            turn_continues: false,
            step_delay: 0,
            strength_before: None,
            seed: 0,
        }
    }

    /// Returns the active fighter.
    pub fn fighter(&self) -> &Fighter {
        &self.world.fighters[self.active]
    }

    /// Returns the active fighter, and what perks do to its shots' flight.
    pub fn shooter(&self) -> (&Fighter, FlightPerks) {
        (self.fighter(), self.world.flight_perks(self.active))
    }

    /// Whether it is this fighter's turn, and its shot is still to come.
    pub fn is_aiming(&self, index: usize) -> bool {
        index == self.active && matches!(self.phase, BattlePhase::Intro(_) | BattlePhase::Aim)
    }

    /// Returns the active fighter's team.
    pub fn team(&self) -> &Team {
        &self.teams[self.fighter().team]
    }

    /// Returns the shot that the active fighter would fire now with this charge.
    pub fn order(&self, charge_ms: u32) -> Order {
        let &Fighter { weapon, facing, elevation, .. } = self.fighter();
        Order { weapon, facing, elevation, charge_ms: charge_ms.min(FULL_CHARGE_MS) }
    }

    /// Returns the active team's living enemies, with their indices.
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
        self.team().player == TeamPlayer::Person
            && self.teams.iter().filter(|team| team.player == TeamPlayer::Person).count() > 1
    }

    /// Whether a rival is saying its first line.
    pub fn is_greeting(&self) -> bool {
        self.turn == 1 && matches!(self.phase, BattlePhase::Intro(_)) && self.rival().is_some()
    }

    pub fn can_retreat(&self) -> bool {
        self.retreat_ticks > 0
            && matches!(self.phase, BattlePhase::Action | BattlePhase::Aftermath(_))
    }

    /// Returns the charge of the shot that `command` would fire in the coming tick, if it would
    /// fire.
    pub fn charge_fired(&self, command: &ArtilleryCommand) -> Option<u32> {
        if self.phase != BattlePhase::Aim || !self.is_armed() {
            return None;
        }
        // A charge that the clock interrupts still goes off.
        let is_last_tick = self.ticks_left.is_some_and(|ticks| ticks <= 1);
        if is_last_tick { command.fire_ms.or(command.charge_ms) } else { command.fire_ms }
    }

    fn is_armed(&self) -> bool {
        self.has_second_shot || self.team().has(self.fighter().weapon)
    }

    pub fn tick(
        &mut self,
        ground: &mut Ground,
        command: &ArtilleryCommand,
        events: &mut ArtilleryEvents,
    ) {
        self.ticks = self.ticks.saturating_add(1);
        let strength = self.fighter().strength();
        let health = self.health(0);
        let is_scored = self.perks.is_some() && self.fighter().team == 0;
        let before = is_scored.then(|| (self.turn, Before::of(&self.world)));
        let is_retreating = self.can_retreat() && command.walk != 0 && self.stamina > 0;
        if self.phase == BattlePhase::Aim {
            self.apply_command(command, ground, events);
        } else if self.can_retreat() {
            self.retreat_ticks -= 1;
            self.move_fighter(command, ground, events);
        }
        if command.set_off {
            self.world.trigger(ground, events);
        }
        self.sail(ground, events);
        self.world.advance(ground, events);
        self.world.reshape(ground, events);
        let is_hurt = self.fighter().strength() < strength;
        if is_hurt {
            self.retreat_ticks = 0;
            self.turn_continues = false;
        }
        self.move_crates(ground, events);
        self.count_events(events);
        self.tally.was_hurt |= self.health(0) < health;
        let (intro_ticks, aftermath_ticks) = match (self.perks.is_some(), self.rival().is_some()) {
            _ if self.is_greeting() => (GREETING_TICKS, AFTERMATH_TICKS),
            (true, false) => (BRISK_TICKS, BRISK_TICKS),
            (true, true) => (INTRO_TICKS, BRISK_TICKS),
            (false, _) => (INTRO_TICKS, AFTERMATH_TICKS),
        };
        self.phase = match self.phase {
            BattlePhase::Intro(_) if command.ready => BattlePhase::Aim,
            BattlePhase::Intro(ticks) if ticks < intro_ticks || self.is_handing_over() => {
                BattlePhase::Intro(ticks.saturating_add(1))
            }
            BattlePhase::Intro(_) => BattlePhase::Aim,
            BattlePhase::Aim if is_hurt => BattlePhase::Action,
            BattlePhase::Action | BattlePhase::Aftermath(_) if !self.world.is_still() => {
                BattlePhase::Action
            }
            BattlePhase::Action => {
                self.count_shot(events);
                self.look_for_verdict(ground);
                BattlePhase::Aftermath(0)
            }
            BattlePhase::Aftermath(RELOAD_TICKS..)
                if self.turn_continues && self.ending(ground).is_none() =>
            {
                self.aim_again()
            }
            // The retreat is waited for only while it is being used.
            BattlePhase::Aftermath(ticks) if ticks < aftermath_ticks || is_retreating => {
                BattlePhase::Aftermath(ticks + 1)
            }
            BattlePhase::Aftermath(_) => self.end_turn(ground, events),
            unchanged @ (BattlePhase::Aim | BattlePhase::Over(_)) => unchanged,
        };
        if self.phase != BattlePhase::Aim {
            self.charge_ms = None;
        }
        if let (Some((turn, before)), Some(perks)) = (before, &mut self.perks)
            && !perks.has_scored(turn)
        {
            perks.score_tick(&before, events, &mut self.world);
        }
    }

    fn count_events(&mut self, events: &ArtilleryEvents) {
        let is_first_team = self.fighter().team == 0;
        if is_first_team {
            self.tally.longest_chain = self.tally.longest_chain.max(self.world.chain);
        }
        for event in events {
            match *event {
                ArtilleryEvent::Caught => {
                    let Fighter { team, weapon, .. } = *self.fighter();
                    self.teams[team].restock(weapon, 1);
                }
                ArtilleryEvent::Drowned(index) if self.world.fighters[index].team != 0 => {
                    self.beaten += 1;
                    self.tally.drowned = self.tally.drowned.saturating_add(1);
                }
                ArtilleryEvent::Collected { .. } if is_first_team => {
                    self.tally.crates = self.tally.crates.saturating_add(1)
                }
                _ => {}
            }
        }
    }

    fn aim_again(&mut self) -> BattlePhase {
        self.turn_continues = false;
        self.aim_count += 1;
        self.perks.iter_mut().for_each(ArtilleryPerks::end_first_shot);
        if !self.is_armed() {
            self.world.fighters[self.active].weapon = self.team().first_weapon();
        }
        BattlePhase::Aim
    }

    fn apply_command(
        &mut self,
        command: &ArtilleryCommand,
        ground: &Ground,
        events: &mut ArtilleryEvents,
    ) {
        let fire_ms = self.charge_fired(command);
        self.ticks_left = self.ticks_left.map(|ticks| ticks.saturating_sub(1));
        let weapon =
            command.weapon.filter(|&weapon| self.team().has(weapon) && !self.has_second_shot);
        let fighter = &mut self.world.fighters[self.active];
        fighter.weapon = weapon.unwrap_or(fighter.weapon);
        fighter.elevation = (fighter.elevation + command.aim.signum())
            .clamp(*ELEVATIONS.start(), *ELEVATIONS.end());
        self.charge_ms = None;
        if self.is_armed() {
            self.charge_ms = command.charge_ms.map(|charge| charge.min(FULL_CHARGE_MS));
        }
        match fire_ms {
            Some(charge_ms) => self.fire(charge_ms, events),
            None if command.pass || self.ticks_left == Some(0) => self.phase = BattlePhase::Action,
            None if self.charge_ms.is_none() => self.move_fighter(command, ground, events),
            None => {}
        }
    }

    fn move_fighter(
        &mut self,
        command: &ArtilleryCommand,
        ground: &Ground,
        events: &mut ArtilleryEvents,
    ) {
        if self.fighter().is_airborne() || self.fighter().out {
            return;
        }
        let space = FreeSpace::of(self.active, &self.world.fighters, ground);
        let fighter = &mut self.world.fighters[self.active];
        let direction = command.walk.signum();
        if let Some(jump) = command.jump
            && self.stamina >= JUMP_STAMINA
        {
            self.stamina -= JUMP_STAMINA;
            fighter.jump(jump);
            _ = events.push(ArtilleryEvent::Jumped(jump));
        } else if direction == 0 {
            self.step_delay = 0;
        } else if direction != fighter.facing {
            fighter.facing = direction;
            self.step_delay = TURNING_TICKS;
        } else if self.step_delay > 0 {
            self.step_delay -= 1;
        } else if self.stamina > 0 && fighter.walk(direction, &space) {
            self.stamina -= 1;
            self.step_delay = 1;
            let middle = fighter.middle();
            self.world.trip_mines(middle, events);
            self.world.check_stacks(ground);
            _ = events.push(ArtilleryEvent::Stepped);
        }
        if self.format == BattleFormat::Range {
            self.stamina = STAMINA;
        }
    }

    fn fire(&mut self, charge_ms: u32, events: &mut ArtilleryEvents) {
        let order = self.order(charge_ms);
        let info = order.weapon.info();
        let team = self.fighter().team;
        let is_first = !core::mem::take(&mut self.has_second_shot);
        if is_first {
            self.teams[team].restock(order.weapon, -1);
        }
        if is_first && team == 0 {
            self.tally.note_round(order.weapon);
        }
        self.teams[team].stats.shots += 1;
        self.has_second_shot = is_first && info.turn == Turn::TwoShots;
        self.turn_continues = self.has_second_shot || info.turn == Turn::GoesOn;
        // A run has no retreat, so a power cut after a shot can never change how it ends.
        if !self.turn_continues && self.can_walk() && self.perks.is_none() {
            self.retreat_ticks = RETREAT_TICKS;
            self.stamina = RETREAT_STAMINA;
        }
        if info.launch.is_charged() {
            self.world.fighters[self.active].last_charge_ms = Some(order.charge_ms);
        }
        let strength = |index| {
            self.world.fighters.get(index).map_or(0, |fighter: &Fighter| fighter.strength() as u16)
        };
        self.strength_before = Some(core::array::from_fn(strength));
        self.world.fire(self.active, &order);
        self.phase = BattlePhase::Action;
        _ = events.push(ArtilleryEvent::Fired(order.weapon));
    }

    /// Adds a finished shot's hits and damage to the team's statistics and the tally.
    fn count_shot(&mut self, events: &mut ArtilleryEvents) {
        let Some(before) = self.strength_before.take() else { return };
        let team = self.fighter().team;
        let mut harm = 0;
        let mut own_harm = 0;
        let mut hit = 0;
        let is_tool = self.fighter().weapon.info().missile.effect.is_harmless();
        let stats = &mut self.teams[team].stats;
        for (index, (fighter, before)) in self.world.fighters.iter().zip(before).enumerate() {
            let loss = (i32::from(before) - fighter.strength()).max(0) as u32;
            if fighter.team == team {
                own_harm += loss;
            } else {
                harm += loss;
                hit += u8::from(loss > 0);
            }
            stats.self_hits += u32::from(index == self.active && loss > 0);
        }
        // A shield or a girder is not meant to hurt, so it cannot miss.
        stats.hits += u32::from(harm > 0 || is_tool);
        stats.damage += harm;
        if team == 0 {
            self.tally.most_hit = self.tally.most_hit.max(hit);
        }
        _ = events.push(ArtilleryEvent::ShotOver { harm, own_harm });
    }

    /// Moves the crates for a tick, gives out those that are collected, and removes those that
    /// sink.
    fn move_crates(&mut self, ground: &Ground, events: &mut ArtilleryEvents) {
        let fighter = &mut self.world.fighters[self.active];
        self.crates.retain_mut(|supply| {
            supply.settle(ground);
            if !supply.is_touched_by(fighter)
                && !events.iter().any(|event| supply.is_caught_in(event))
            {
                return supply.middle().y >= self.world.water;
            }
            match supply.prize {
                Prize::Health => fighter.heal(HEALING),
                Prize::Round(weapon) => self.teams[fighter.team].restock(weapon, 1),
            }
            _ = events.push(ArtilleryEvent::Collected { at: supply.middle(), prize: supply.prize });
            false
        });
    }
}
