//! Making a live match of a stored one.

use heapless::Vec;

use super::{CRATE, HEALTH, MAX_WEAPONS, SavedMatch, SavedObject, SavedTally, SavedTeam};
use crate::games::artillery::cpu::Memory;
use crate::games::artillery::game_match::Match;
use crate::games::artillery::play::Kind;
use crate::games::artillery::rules::{
    Command, Crate, Craters, Format, Ground, Habit, Landscape, Level, Object, ObjectKind, Phase,
    Player, Preset, Prize, STAGES, Setup, Stats, Tally, Team, Weapon, spot,
};
use crate::random::Random;

impl SavedMatch<'_> {
    /// What to lay out before it is [restored](Self::restore). `None` if this release does not have that.
    pub fn start(&self) -> Option<(Kind, Random)> {
        let landscape = Landscape::from_id(self.landscape)?;
        let mut setup = Setup {
            teams: self.team_count(),
            team_size: self.team_size(),
            landscape: Some(landscape),
            timed: self.is_timed,
            preset: Preset::from_id(self.preset)?,
            series: self.series,
            first_team: self.first_team.into(),
            ..Setup::DEFAULT
        };
        for (player, team) in setup.players.iter_mut().zip(&self.teams) {
            *player = team.player();
        }
        let kind = match self.stage {
            Some(id) => Kind::Stage(
                STAGES.iter().position(|stage| stage.id == id && stage.rival.is_some())?,
            ),
            None if self.survival.is_some() => Kind::Survival,
            None => Kind::Match(setup),
        };
        Some((kind, self.code()?.random()))
    }

    /// Brings that match up to date in place, since a handheld's stack has no room for more copies.
    /// `None` if it has something that this release does not.
    #[inline(never)]
    pub fn restore(
        &self,
        mut kind: Kind,
        game_match: &mut Match,
        ground: &mut Ground,
    ) -> Option<Kind> {
        let landscape = Landscape::from_id(self.landscape)?;
        let mut weapons = Vec::<Weapon, MAX_WEAPONS>::new();
        for id in &self.weapons {
            weapons.push(Weapon::from_id(id)?).ok()?;
        }
        if let (Kind::Match(setup), false) = (&mut kind, self.is_landscape_chosen) {
            setup.landscape = None;
        }

        let Match { battle, cpu, pending_shot } = game_match;
        if battle.landscape != landscape
            || battle.world.fighters.len() != self.fighters.len()
            || battle.teams.len() != self.teams.len()
        {
            return None;
        }
        if let Some((wave, beaten)) = self.survival {
            battle.format = Format::Survival(wave);
            battle.beaten = beaten;
        }
        battle.tally = self.tally.restore(&weapons);
        battle.ship_x = self.ship_x.into();
        battle.ticks = self.ticks;
        battle.is_sudden_death = self.is_sudden_death;
        battle.has_second_shot = self.has_second_shot;
        battle.turn = self.turn;
        battle.active = self.active.into();
        battle.world.water = self.water;
        battle.world.wind = self.wind.into();

        cpu.random = Random::from_state(self.cpu_random);
        for (team, saved) in battle.teams.iter_mut().zip(&self.teams) {
            *team = saved.restore(&weapons)?;
        }
        battle.world.objects.clear();
        battle.crates.clear();
        for object in &self.objects {
            match ObjectKind::from_id(object.kind) {
                Some(kind) => battle
                    .world
                    .add_object(Object::new(kind, spot(object.x.into(), object.y.into()))),
                None => battle.crates.push(object.restore_crate()?).ok()?,
            }
        }
        for (index, saved) in self.fighters.iter().enumerate() {
            let fighter = &mut battle.world.fighters[index];
            fighter.feet = spot(saved.x.into(), saved.y.into());
            fighter.weapon = weapons[usize::from(saved.weapon)];
            fighter.health = saved.health.into();
            fighter.shield = saved.shield.into();
            fighter.out = saved.health == 0;
            fighter.facing = if saved.faces_left { -1 } else { 1 };
            fighter.elevation = saved.elevation.into();
            fighter.last_charge_ms = saved.last_charge_ms;
            cpu.memories[index] = Memory {
                target: saved.target.map(usize::from),
                familiarity: saved.familiarity,
                bias: saved.bias,
            };
        }
        // Whatever was built in laying it out is among the craters too.
        ground.forget_craters();
        Craters::read(self.craters).for_each(|crater| ground.apply(crater));
        if let Some(shot) = self.shot {
            battle.phase = Phase::Aim;
            battle.world.check_footing(ground);
            let fire_ms = Some(shot.charge_ms);
            *pending_shot = Some(Command { aim: shot.aim.into(), fire_ms, ..Command::default() });
        }
        Some(kind)
    }

    #[cfg(test)]
    pub fn restored(&self, ground: &mut Ground) -> Option<(Kind, Match)> {
        let (kind, random) = self.start()?;
        let mut game_match = kind.lay_out(ground, random);
        Some((self.restore(kind, &mut game_match, ground)?, game_match))
    }
}

impl SavedTeam<'_> {
    fn player(&self) -> Player {
        match usize::from(self.level).checked_sub(1) {
            Some(level) => Player::Cpu(Level::ALL[level]),
            None => Player::Person,
        }
    }

    /// It has none of a weapon that came after it was saved.
    fn restore(&self, weapons: &[Weapon]) -> Option<Team> {
        let mut rounds = [Some(0); Weapon::ALL.len()];
        for (weapon, &count) in weapons.iter().zip(&self.rounds) {
            rounds[weapon.index()] = count;
        }
        Some(Team {
            habit: Habit::from_id(self.habit)?,
            player: self.player(),
            rounds,
            stats: Stats {
                shots: self.shots,
                hits: self.hits,
                self_hits: self.self_hits,
                damage: self.damage,
            },
            next_fighter: self.next_fighter.into(),
        })
    }
}

impl SavedTally {
    fn restore(&self, weapons: &[Weapon]) -> Tally {
        let Self { was_hurt, has_repeated, longest_chain, most_hit, drowned, crates, .. } = *self;
        let mut tally = Tally {
            was_hurt,
            has_repeated,
            longest_chain,
            most_hit,
            drowned,
            crates,
            ..Tally::default()
        };
        for (place, weapon) in weapons.iter().enumerate() {
            tally.weapons |= (self.weapons >> place & 1) << weapon.index();
        }
        tally
    }
}

impl SavedObject<'_> {
    fn restore_crate(&self) -> Option<Crate> {
        let prize = match (self.kind, self.contents) {
            (CRATE, HEALTH) => Prize::Health,
            (CRATE, weapon) => Prize::Round(Weapon::from_id(weapon)?),
            _ => return None,
        };
        Some(Crate { at: spot(self.x.into(), self.y.into()), prize, falling: self.is_falling })
    }
}
