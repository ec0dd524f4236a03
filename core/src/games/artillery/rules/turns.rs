//! What happens between turns: the reckoning, the weather, and who goes next.

use heapless::Vec;

use super::landscape::SEA_LEVEL;
use super::setup::TARGET_HEALTH;
use super::{
    Battle, Crate, Ending, Event, Events, Feat, Fighter, Format, Ground, HEIGHT, Landscape,
    MAX_TEAMS, Phase, STAGES, STAMINA, Team, Weapon, World, spot,
};
use crate::clock::TICKS_PER_SECOND;
use crate::games::common::stages::{StageResult, Totals};
use crate::random::Random;

const TURN_TICKS: u16 = 30 * TICKS_PER_SECOND as u16;
/// The wind is a multiple of this, so that the gauge can show it exactly.
const WIND_STEP: i32 = 10;
pub const MAX_WIND: i32 = 100;
/// With the flood's start, this ends a default match within 60 turns whatever has been built.
const FLOOD_A_TURN: i32 = 10;
const CRATE_PERCENT: i32 = 30;

/// What chance decides in a turn. Each has its own stream, so nothing that a player does to one
/// changes another.
#[derive(Clone, Copy)]
enum Chance {
    Wind,
    Crates,
    Respawns,
}

impl Battle {
    fn random(&self, chance: Chance) -> Random {
        Random::at_step(self.seed, chance as u8, self.turn)
    }

    pub(super) fn new(
        format: Format,
        landscape: Landscape,
        teams: Vec<Team, MAX_TEAMS>,
        world: World,
        first_team: usize,
        mut random: Random,
    ) -> Self {
        let mut battle = Self {
            format,
            landscape,
            teams,
            world,
            crates: Vec::new(),
            phase: Phase::Aim,
            turn: 0,
            ticks: 0,
            active: 0,
            ticks_left: None,
            stamina: 0,
            charge_ms: None,
            pace: 0,
            health_before: None,
            seed: random.bits(),
        };
        battle.phase = battle.begin_turn(first_team);
        battle
    }

    /// The first turn of sudden death: the twenty-fifth, in a default match.
    pub fn flood_turn(&self) -> u32 {
        13 + 3 * self.world.fighters.len() as u32
    }

    pub fn health(&self, team: usize) -> i32 {
        self.world
            .fighters
            .iter()
            .filter(|fighter| fighter.team == team)
            .map(|fighter| fighter.health)
            .sum()
    }

    pub fn has_won(&self, team: usize) -> bool {
        match self.phase {
            Phase::Over(Ending::Winner(winner)) => team == winner,
            Phase::Over(Ending::Stage(result)) => team == 0 && result.is_finished(),
            _ => false,
        }
    }

    pub fn winner(&self) -> Option<&Fighter> {
        self.world.fighters.iter().find(|fighter| fighter.is_alive() && self.has_won(fighter.team))
    }

    pub fn teams_standing(&self) -> usize {
        (0..self.teams.len()).filter(|&team| self.is_standing(team)).count()
    }

    fn is_standing(&self, team: usize) -> bool {
        self.health(team) > 0
    }

    pub(super) fn end_turn(&mut self, ground: &mut Ground, events: &mut Events) -> Phase {
        self.count_shot();
        if let Some(index) =
            self.world.fighters.iter().position(|fighter| !fighter.is_alive() && !fighter.out)
        {
            // One at a time, so that each farewell is seen.
            self.world.fighters[index].leave();
            _ = events.push(Event::Defeated(index));
            return Phase::Aftermath(0);
        }
        if let Some(ending) = self.ending(ground) {
            return over(ending, events);
        }
        let mut team = self.fighter().team;
        match self.format {
            Format::Match { .. } => {
                if let Some(phase) = self.flood(events) {
                    return phase;
                }
                let mut random = self.random(Chance::Crates);
                if self.turn >= 2 && random.chance(CRATE_PERCENT) && !self.crates.is_full() {
                    self.crates.extend(Crate::drop(ground, self.world.water, &mut random));
                }
                let count = self.teams.len();
                team = (1..count)
                    .map(|ahead| (team + ahead) % count)
                    .find(|&team| self.is_standing(team))
                    .unwrap_or(team);
            }
            Format::Range => self.restore_range(ground),
            Format::Stage(_) => {}
        }
        let phase = self.begin_turn(team);
        self.arm(ground);
        _ = events.push(Event::TurnBegan);
        phase
    }

    fn count_shot(&mut self) {
        let Some(before) = self.health_before.take() else { return };
        let team = self.fighter().team;
        let loss = |index: usize| {
            (i32::from(before[index]) - self.world.fighters[index].health).max(0) as u32
        };
        let damage: u32 = (0..self.world.fighters.len())
            .filter(|&index| self.world.fighters[index].team != team)
            .map(loss)
            .sum();
        let stats = &mut self.teams[team].stats;
        stats.hits += u32::from(damage > 0);
        stats.self_hits += u32::from(loss(self.active) > 0);
        stats.damage += damage;
    }

    fn ending(&self, ground: &Ground) -> Option<Ending> {
        match self.format {
            Format::Match { .. } => {
                (self.teams_standing() <= 1).then(|| self.last_of(|team| self.is_standing(team)))
            }
            Format::Range => None,
            Format::Stage(index) => self.stage_result(index, ground).map(Ending::Stage),
        }
    }

    fn stage_result(&self, index: usize, ground: &Ground) -> Option<StageResult> {
        let stage = &STAGES[index];
        if !self.is_standing(0) {
            return Some(StageResult::failed("You are out"));
        }
        let is_done = if stage.must_bury {
            self.enemies().all(|(_, target)| target.is_boxed_in(ground))
        } else {
            !self.is_standing(1)
        };
        if is_done {
            let stats = self.teams[0].stats;
            let totals = Totals { score: stats.damage, ticks: self.ticks, shots: stats.shots };
            let is_met = |Feat::Unhurt: &Feat| self.health(0) == Fighter::FULL_HEALTH;
            return Some(StageResult::finished(&stage.goals, totals, is_met));
        }
        let has_rounds = Weapon::ALL.iter().any(|&weapon| self.team().has(weapon));
        (!has_rounds).then_some(StageResult::failed("Nothing left to fire"))
    }

    /// Raises the water to its height for the coming turn, if it is not there yet.
    fn flood(&mut self, events: &mut Events) -> Option<Phase> {
        let rises = (self.turn + 2).saturating_sub(self.flood_turn()) as i32;
        let height = SEA_LEVEL + FLOOD_A_TURN * rises;
        if self.world.water >= height {
            return None;
        }
        if self
            .world
            .fighters
            .iter()
            .any(|fighter| fighter.is_alive() && !fighter.drowns_in(height))
        {
            self.world.water = height;
            _ = events.push(Event::WaterRose);
            return Some(Phase::Aftermath(0));
        }
        // Fair starts are level with each other, so this is common. Health decides it.
        let best = (0..self.teams.len()).map(|team| self.health(team)).max();
        Some(over(self.last_of(|team| Some(self.health(team)) == best), events))
    }

    /// The one team that qualifies, or a draw.
    fn last_of(&self, qualifies: impl Fn(usize) -> bool) -> Ending {
        let mut teams = (0..self.teams.len()).filter(|&team| qualifies(team));
        match (teams.next(), teams.next()) {
            (Some(winner), None) => Ending::Winner(winner),
            _ => Ending::Draw,
        }
    }

    /// Heals the player, and stands whoever has gone on a fresh mound.
    fn restore_range(&mut self, ground: &mut Ground) {
        let mut random = self.random(Chance::Respawns);
        for index in 0..self.world.fighters.len() {
            let Fighter { team, out, .. } = self.world.fighters[index];
            let health = if team == 0 { Fighter::FULL_HEALTH } else { TARGET_HEALTH };
            if out {
                let gap = |x: &i32| {
                    self.world
                        .fighters
                        .iter()
                        .filter(|other| !other.out)
                        .map(|other| (other.feet.x - x).abs())
                        .min()
                };
                let x =
                    [(); 6].map(|()| random.around(270)).into_iter().max_by_key(gap).unwrap_or(0);
                if ground.surface(x) < self.world.water + 12 {
                    ground.build(spot(x, self.world.water), 22);
                    self.world
                        .fighters
                        .iter()
                        .filter(|other| !other.out)
                        .for_each(|other| other.make_room(ground));
                }
                self.world.fighters[index] = Fighter::new(team, spot(x, HEIGHT), health, ground);
            }
            self.world.fighters[index].health = health;
        }
        self.world.fighters.iter_mut().for_each(|fighter| fighter.check_footing(ground));
    }

    fn begin_turn(&mut self, team: usize) -> Phase {
        let count = self.world.fighters.len();
        let is_ready = |&index: &usize| {
            self.world.fighters[index].team == team && self.world.fighters[index].is_alive()
        };
        let from = self.teams[team].next_fighter;
        self.active =
            (from..from + count).map(|index| index % count).find(is_ready).unwrap_or(self.active);
        self.teams[team].next_fighter = self.active + 1;
        self.turn += 1;
        self.stamina = STAMINA;
        self.pace = 0;
        if let Format::Stage(index) = self.format {
            self.stamina = if STAGES[index].can_walk { STAMINA } else { 0 };
            if let Some((_, charge_ms)) = STAGES[index].head_start {
                self.world.fighters[self.active].last_charge_ms = Some(charge_ms);
            }
            return Phase::Aim;
        }
        // Half of the old wind carries over, so that it changes as weather does.
        let steps = self.world.wind / WIND_STEP / 2 + self.random(Chance::Wind).around(7);
        self.world.wind = (steps * WIND_STEP).clamp(-MAX_WIND, MAX_WIND);
        self.ticks_left = (self.format == Format::Match { timed: true }).then_some(TURN_TICKS);
        if self.format == Format::Range { Phase::Aim } else { Phase::Intro(0) }
    }

    /// Puts something in the fighter's hands. One who is buried always finds a digger.
    fn arm(&mut self, ground: &Ground) {
        let fighter = &mut self.world.fighters[self.active];
        let team = &mut self.teams[fighter.team];
        if matches!(self.format, Format::Match { .. }) && fighter.is_boxed_in(ground) {
            team.restock(Weapon::DIGGER, i8::from(!team.has(Weapon::DIGGER)));
            fighter.weapon = Weapon::DIGGER;
        } else if !team.has(fighter.weapon) {
            fighter.weapon = team.first_weapon();
        }
    }
}

fn over(ending: Ending, events: &mut Events) -> Phase {
    _ = events.push(Event::Ended(ending));
    Phase::Over(ending)
}
