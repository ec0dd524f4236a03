//! What happens between turns: removing the beaten, the flood, the wind, and who goes next.

use crate::clock::TICKS_PER_SECOND;
use crate::games::artillery::rules::ground::landscape::SEA_LEVEL;
use crate::games::artillery::rules::{
    ArtilleryEvent, ArtilleryEvents, Battle, BattleFormat, BattlePhase, Blast, Crate, Ending,
    Fighter, Ground, MissileEffect, Object, ObjectKind, STAMINA, TeamPlayer, Weapon,
};
use crate::random::Random;

const TURN_TICKS: u16 = 30 * TICKS_PER_SECOND as u16;
/// The wind is a multiple of this, so that the gauge can show it exactly.
pub(super) const WIND_STEP: i32 = 10;
pub const MAX_WIND: i32 = 100;
const FLOOD_PER_TURN: i32 = 10;
/// The most turns from the flood's start to sudden death.
const FLOOD_TURNS: u32 = 6;
/// The weapons that never run out in sudden death, so that nowhere is safe.
const SUDDEN_DEATH_WEAPONS: [Weapon; 4] =
    [Weapon::DIGGER, Weapon::named("air-strike"), Weapon::named("homing"), Weapon::named("bat")];
/// The explosion of a beaten fighter, which may start a chain.
const DEATH_BLAST: Blast = Blast { radius: 12, damage: 10 };

/// The things that are decided at random. Each has its own stream, so nothing that a player does to
/// one changes another.
#[derive(Clone, Copy)]
pub enum RandomStream {
    Wind,
    Crates,
    Arrivals,
    Objects,
    Habits,
    Draft,
}

impl Battle {
    pub(super) fn random(&self, stream: RandomStream) -> Random {
        Random::at_step(self.seed, stream as u8, self.turn)
    }

    pub fn draft_random(&self) -> Random {
        self.random(RandomStream::Draft)
    }

    /// Returns the turn on which the sea starts to rise, in a match. By default it is the
    /// twenty-first.
    pub fn flood_turn(&self) -> Option<u32> {
        (matches!(self.format, BattleFormat::Match { .. }) && self.turns_left().is_none())
            .then_some(9 + 3 * self.world.fighters.len() as u32)
    }

    /// How many turns may follow this one, in a match that has a limit.
    pub fn turns_left(&self) -> Option<u32> {
        let turns = self.preset.info().turns_each? * self.teams.len() as u32;
        Some(turns.saturating_sub(self.turn))
    }

    /// After the last turn, the team with the most health wins.
    fn ending_by_turns(&self) -> Option<Ending> {
        self.turns_left().filter(|&left| left == 0)?;
        let teams = 0..self.teams.len();
        let most = teams.clone().map(|team| self.health(team)).max();
        let mut leaders = teams.filter(|&team| Some(self.health(team)) == most);
        let leader = leaders.next().filter(|_| leaders.next().is_none());
        Some(leader.map_or(Ending::Draw, Ending::Winner))
    }

    /// What a ghost is compared by: the enemies beaten in Survival, and otherwise the damage done.
    pub fn running_score(&self) -> u32 {
        match self.format {
            BattleFormat::Survival(_) => self.beaten_so_far(),
            _ => self.teams[0].stats.damage,
        }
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
            BattlePhase::Over(Ending::Winner(winner)) => team == winner,
            BattlePhase::Over(Ending::Stage(result)) => team == 0 && result.is_finished(),
            _ => false,
        }
    }

    pub fn winner(&self) -> Option<&Fighter> {
        self.world.fighters.iter().find(|fighter| fighter.is_alive() && self.has_won(fighter.team))
    }

    pub fn teams_standing(&self) -> usize {
        (0..self.teams.len()).filter(|&team| self.is_standing(team)).count()
    }

    pub(super) fn is_standing(&self, team: usize) -> bool {
        self.health(team) > 0
    }

    pub fn can_walk(&self) -> bool {
        self.stage().is_none_or(|stage| stage.can_walk)
    }

    pub(super) fn end_turn(
        &mut self,
        ground: &mut Ground,
        events: &mut ArtilleryEvents,
    ) -> BattlePhase {
        self.retreat_ticks = 0;
        self.turn_continues = false;
        if let Some(index) =
            self.world.fighters.iter().position(|fighter| !fighter.is_alive() && !fighter.out)
        {
            // Remove one beaten fighter at a time, so that each is seen.
            self.defeat(index, ground, events);
            return BattlePhase::Aftermath(0);
        }
        self.score_turn();
        if let Some(ending) = self.ending(ground).or_else(|| self.ending_by_turns()) {
            self.verdict = Some(ending);
            _ = events.push(ArtilleryEvent::Ended(ending));
            return BattlePhase::Over(ending);
        }
        let is_waiting = match self.format {
            BattleFormat::Match { .. } => self.flood(events),
            BattleFormat::Survival(_) => self.send_wave(ground, events),
            BattleFormat::Range => self.restore_range(ground, events),
            BattleFormat::Stage => self.apply_boss_rule(ground, events),
        };
        if is_waiting {
            return BattlePhase::Aftermath(0);
        }
        let has_crates =
            matches!(self.format, BattleFormat::Match { .. } | BattleFormat::Survival(_));
        if has_crates && self.turn >= 2 && !self.is_sudden_death {
            let random = &mut self.random(RandomStream::Crates);
            if random.chance(self.preset.info().crate_percent) {
                self.drop_crate(ground, random);
            }
        }
        let team = self.fighter().team;
        let count = self.teams.len();
        let plays = |&team: &usize| {
            self.is_standing(team) && self.teams[team].player != TeamPlayer::Targets
        };
        let next = (1..count).map(|ahead| (team + ahead) % count).find(plays).unwrap_or(team);
        self.begin_turn(next);
        self.equip_fighter(ground);
        _ = events.push(ArtilleryEvent::TurnBegan);
        self.phase
    }

    pub(super) fn drop_crate(&mut self, ground: &Ground, random: &mut Random) {
        if let Some(supply) = Crate::drop(ground, self.world.water, self.preset.info().kit, random)
        {
            _ = self.crates.push(supply);
        }
    }

    fn defeat(&mut self, index: usize, ground: &mut Ground, events: &mut ArtilleryEvents) {
        let fighter = &mut self.world.fighters[index];
        fighter.leave();
        let Fighter { team, feet, .. } = *fighter;
        self.beaten += u32::from(team != 0);
        _ = events.push(ArtilleryEvent::Defeated(index));
        // The last to fall do not explode, since the match has already been won.
        if self.teams[team].player != TeamPlayer::Targets && self.teams_standing() > 1 {
            _ = events.push(self.world.explode(DEATH_BLAST, self.world.fighters[index].middle()));
            ground.carve(self.world.fighters[index].middle(), DEATH_BLAST.radius);
        }
        if self.teams[team].player != TeamPlayer::Targets {
            self.world.add_object(Object::new(ObjectKind::GRAVE, feet));
        }
        self.world.check_footing(ground);
    }

    /// Sets the verdict as soon as all is still, so that quitting while the beaten leave loses
    /// nothing.
    pub(super) fn look_for_verdict(&mut self, ground: &Ground) {
        // A player who has nothing left to fire may still walk to a crate.
        let is_final = |ending: &Ending| match ending {
            Ending::Stage(result) => result.is_finished() || !self.is_standing(0),
            _ => true,
        };
        // A run's turn is scored only once the beaten have left, since they explode as they go.
        self.verdict =
            self.ending(ground).filter(|ending| self.perks.is_none() && is_final(ending));
        if self.verdict.is_some() {
            self.retreat_ticks = 0;
        }
    }

    /// Counts the first team's enemies that have no health left, including those still on the
    /// field.
    pub fn beaten_so_far(&self) -> u32 {
        let is_leaving =
            |fighter: &&Fighter| fighter.team != 0 && !fighter.is_alive() && !fighter.out;
        self.beaten + self.world.fighters.iter().filter(is_leaving).count() as u32
    }

    pub(super) fn ending(&self, ground: &Ground) -> Option<Ending> {
        match self.format {
            _ if self.verdict.is_some() => self.verdict,
            BattleFormat::Match { .. } if self.teams_standing() > 1 => None,
            BattleFormat::Match { .. } => {
                let winner = (0..self.teams.len()).find(|&team| self.is_standing(team));
                Some(winner.map_or(Ending::Draw, Ending::Winner))
            }
            BattleFormat::Survival(_) => (!self.is_standing(0)).then_some(Ending::Winner(1)),
            BattleFormat::Range => None,
            BattleFormat::Stage => self.stage_result(ground).map(Ending::Stage),
        }
    }

    /// Raises the water for the coming turn, but never so as to finish a team: that takes a shot.
    /// Returns whether anything happened.
    fn flood(&mut self, events: &mut ArtilleryEvents) -> bool {
        let Some(rises @ 1..) =
            self.flood_turn().map(|first| (self.turn + 2).saturating_sub(first))
        else {
            return false;
        };
        let height = SEA_LEVEL + FLOOD_PER_TURN * rises as i32;
        if self.is_sudden_death {
            // Health drains to 1, so that in the end any hit wins.
            for fighter in &mut self.world.fighters {
                fighter.health -= i32::from(fighter.health > 1);
            }
        }
        if self.is_sudden_death || self.world.water >= height {
            return false;
        }
        let would_last = |team: usize| {
            let is_dry = |fighter: &Fighter| {
                fighter.team == team && fighter.is_alive() && !fighter.drowns_in(height)
            };
            !self.is_standing(team) || self.world.fighters.iter().any(is_dry)
        };
        if rises <= FLOOD_TURNS && (0..self.teams.len()).all(would_last) {
            self.world.water = height;
            self.world.objects.retain(|object| object.at.y >= height);
            _ = events.push(ArtilleryEvent::WaterRose);
            return true;
        }
        self.is_sudden_death = true;
        for fighter in &mut self.world.fighters {
            // One good hit now ends anybody, and yet a lead is still worth something.
            fighter.health = (fighter.health + 3) / 4;
            fighter.shield = 0;
        }
        for team in &mut self.teams {
            SUDDEN_DEATH_WEAPONS.iter().for_each(|weapon| team.rounds[weapon.index()] = None);
            for weapon in Weapon::ALL {
                if matches!(weapon.info().missile.effect, MissileEffect::Heal { .. }) {
                    team.rounds[weapon.index()] = Some(0);
                }
            }
        }
        // Nothing may heal from here on, or the match could go on for ever.
        self.crates.clear();
        _ = events.push(ArtilleryEvent::SuddenDeath);
        true
    }

    pub(super) fn begin_turn(&mut self, team: usize) {
        let count = self.world.fighters.len();
        let is_ready = |&index: &usize| {
            self.world.fighters[index].team == team && self.world.fighters[index].is_alive()
        };
        let from = self.teams[team].next_fighter;
        self.active =
            (from..from + count).map(|index| index % count).find(is_ready).unwrap_or(self.active);
        self.teams[team].next_fighter = self.active + 1;
        self.turn += 1;
        self.aim_count += 1;
        self.has_second_shot = false;
        self.world.chain = 0;
        self.stamina = if self.can_walk() { STAMINA } else { 0 };
        self.step_delay = 0;
        self.phase = BattlePhase::Aim;
        let Fighter { feet, facing, .. } = *self.fighter();
        if !self.is_puzzle()
            && self.enemies().all(|(_, enemy)| (enemy.feet.x - feet.x) * facing < 0)
        {
            self.world.fighters[self.active].facing = -facing;
        }
        if let Some(stage) = &self.stage {
            let round = (self.turn as usize - 1) / if stage.rival.is_some() { 2 } else { 1 };
            self.world.wind = stage.winds[round % stage.winds.len()].into();
            if stage.mark_ms.is_some() && team == 0 && (round == 0 || self.is_puzzle()) {
                self.world.fighters[self.active].last_charge_ms = stage.mark_ms;
            }
            if stage.rival.is_some() {
                self.phase = BattlePhase::Intro(0);
            }
            return self.turn_wind_for_perks();
        }
        // The wind keeps its direction more often than not, so that it changes as weather does.
        let random = &mut self.random(RandomStream::Wind);
        let direction = if self.world.wind != 0 && random.chance(25) {
            self.world.wind.signum()
        } else {
            random.pick(&[-1, 1])
        };
        let preset = self.preset.info();
        self.world.wind = direction * WIND_STEP * random.between(preset.min_wind, preset.max_wind);
        self.ticks_left =
            (self.format == BattleFormat::Match { timed: true }).then_some(TURN_TICKS);
        if self.format != BattleFormat::Range {
            self.phase = BattlePhase::Intro(0);
        }
    }

    /// Makes sure that the active fighter holds a weapon that its team has. A buried fighter is
    /// given a digger.
    fn equip_fighter(&mut self, ground: &Ground) {
        let can_dig_out = self.format != BattleFormat::Range && !self.is_puzzle();
        let fighter = &mut self.world.fighters[self.active];
        let team = &mut self.teams[fighter.team];
        if can_dig_out && fighter.is_boxed_in(ground) {
            team.restock(Weapon::DIGGER, i8::from(!team.has(Weapon::DIGGER)));
            fighter.weapon = Weapon::DIGGER;
        } else if !team.has(fighter.weapon) {
            fighter.weapon = team.first_weapon();
        }
    }
}
