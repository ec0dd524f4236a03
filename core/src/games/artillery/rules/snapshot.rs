//! A match at the start of a turn, when nothing is moving: all that differs from how it was laid out.
//!
//! These layouts are the save's.

use heapless::Vec;
use serde::{Deserialize, Serialize};

use super::craters::{Craters, MAX_CRATER_BYTES};
use super::landscape::SEA_LEVEL;
use super::supplies::MAX_CRATES;
use super::turns::MAX_WIND;
use super::{
    Battle, Crate, ELEVATIONS, FULL_CHARGE_MS, Fighter, Ground, HALF_WIDTH, HEIGHT, MAX_FIGHTERS,
    MAX_TEAMS, Setup, Spot, Team, Weapon,
};
use crate::random::Random;

/// Far past anything that a match reaches, and far short of an overflow.
const MAX_COUNT: u32 = 60_000;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Standing {
    feet: Spot,
    health: u8,
    faces_left: bool,
    elevation: u8,
    weapon: Weapon,
    last_charge_ms: Option<u32>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Snapshot {
    pub turn: u32,
    active: usize,
    water: i32,
    wind: i8,
    random: Random,
    teams: Vec<Team, MAX_TEAMS>,
    fighters: Vec<Standing, MAX_FIGHTERS>,
    crates: Vec<Crate, MAX_CRATES>,
    craters: Vec<u8, MAX_CRATER_BYTES>,
}

impl Snapshot {
    /// `None` if the ground has more craters than can be kept.
    pub fn of(battle: &Battle, ground: &Ground) -> Option<Self> {
        let standing = |fighter: &Fighter| Standing {
            feet: fighter.feet,
            health: fighter.health as u8,
            faces_left: fighter.facing < 0,
            elevation: fighter.elevation as u8,
            weapon: fighter.weapon,
            last_charge_ms: fighter.last_charge_ms,
        };
        Some(Self {
            turn: battle.turn,
            active: battle.active,
            water: battle.world.water,
            wind: battle.world.wind as i8,
            random: battle.random.clone(),
            teams: battle.teams.clone(),
            fighters: battle.world.fighters.iter().map(standing).collect(),
            crates: battle.crates.clone(),
            craters: ground.craters().bytes()?.clone(),
        })
    }

    /// `battle` and `ground` must be the same match, newly laid out.
    pub fn restore(&self, battle: &mut Battle, ground: &mut Ground) {
        battle.turn = self.turn;
        battle.active = self.active;
        battle.world.water = self.water;
        battle.world.wind = self.wind.into();
        battle.teams = self.teams.clone();
        battle.crates = self.crates.clone();
        battle.random = self.random.clone();
        for (fighter, standing) in battle.world.fighters.iter_mut().zip(&self.fighters) {
            fighter.feet = standing.feet;
            fighter.weapon = standing.weapon;
            fighter.health = standing.health.into();
            fighter.out = standing.health == 0;
            fighter.facing = if standing.faces_left { -1 } else { 1 };
            fighter.elevation = standing.elevation.into();
            fighter.last_charge_ms = standing.last_charge_ms;
        }
        Craters::read(&self.craters).for_each(|crater| ground.crater(crater));
    }

    /// Whether a match with this setup could have come to it.
    pub fn is_valid(&self, setup: &Setup) -> bool {
        let is_near = |at: Spot| {
            (-4 * HALF_WIDTH..4 * HALF_WIDTH).contains(&at.x)
                && (-HEIGHT..4 * HEIGHT).contains(&at.y)
        };
        let is_fighter = |fighter: &Standing| {
            is_near(fighter.feet)
                && i32::from(fighter.health) <= Fighter::FULL_HEALTH
                && ELEVATIONS.contains(&fighter.elevation.into())
                && fighter.last_charge_ms <= Some(FULL_CHARGE_MS)
        };
        let is_team = |team: &Team| {
            let stats = team.stats;
            stats.shots.max(stats.hits).max(stats.self_hits).max(stats.damage) <= MAX_COUNT
                && team.next_fighter <= MAX_FIGHTERS
                && !team.rounds.iter().any(|&rounds| rounds > Some(9))
                && team.rounds[Weapon::Shell as usize].is_none()
        };
        setup.is_valid()
            && self.teams.iter().map(|team| &team.player).eq(&setup.players[..setup.teams])
            && self.fighters.len() == setup.teams * setup.team_size
            && self.fighters.get(self.active).is_some_and(|fighter| fighter.health > 0)
            && self.turn <= MAX_COUNT
            && (SEA_LEVEL..2 * HEIGHT).contains(&self.water)
            && i32::from(self.wind).abs() <= MAX_WIND
            && self.teams.iter().all(is_team)
            && self.fighters.iter().all(is_fighter)
            && self.crates.iter().all(|supply| is_near(supply.at))
    }
}
