//! A match at the start of a turn, when nothing is moving: all that differs from how it was laid out.
//!
//! These layouts are the save's.

use heapless::Vec;
use serde::{Deserialize, Serialize};

use super::landscape::SEA_LEVEL;
use super::scars::{MOST_SCAR_BYTES, Scars};
use super::supplies::MOST_CRATES;
use super::turns::STRONGEST_WIND;
use super::{
    Battle, Crate, ELEVATIONS, FULL_CHARGE_MS, Fighter, Ground, HALF_WIDTH, HEIGHT, MOST_FIGHTERS,
    MOST_TEAMS, Setup, Spot, Team, Weapon,
};
use crate::random::Random;

/// Far past anything that a match reaches, and far short of an overflow.
const LARGEST_COUNT: u32 = 60_000;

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
    teams: Vec<Team, MOST_TEAMS>,
    fighters: Vec<Standing, MOST_FIGHTERS>,
    crates: Vec<Crate, MOST_CRATES>,
    scars: Vec<u8, MOST_SCAR_BYTES>,
}

impl Snapshot {
    /// `None` if the ground has more scars than can be kept.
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
            water: battle.fray.water,
            wind: battle.fray.wind as i8,
            random: battle.random.clone(),
            teams: battle.teams.clone(),
            fighters: battle.fray.fighters.iter().map(standing).collect(),
            crates: battle.crates.clone(),
            scars: ground.scars().bytes()?.clone(),
        })
    }

    /// `battle` and `ground` must be the same match, newly laid out.
    pub fn restore(&self, battle: &mut Battle, ground: &mut Ground) {
        (battle.turn, battle.active) = (self.turn, self.active);
        (battle.fray.water, battle.fray.wind) = (self.water, self.wind.into());
        (battle.teams, battle.crates) = (self.teams.clone(), self.crates.clone());
        battle.random = self.random.clone();
        for (fighter, standing) in battle.fray.fighters.iter_mut().zip(&self.fighters) {
            (fighter.feet, fighter.weapon) = (standing.feet, standing.weapon);
            (fighter.health, fighter.out) = (standing.health.into(), standing.health == 0);
            fighter.facing = if standing.faces_left { -1 } else { 1 };
            (fighter.elevation, fighter.last_charge_ms) =
                (standing.elevation.into(), standing.last_charge_ms);
        }
        Scars::read(&self.scars).for_each(|scar| ground.scar(scar));
    }

    /// Whether a match with this setup could have come to it.
    pub fn is_sound(&self, setup: &Setup) -> bool {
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
            let tally = team.tally;
            tally.shots.max(tally.hits).max(tally.self_hits).max(tally.damage) <= LARGEST_COUNT
                && team.next_fighter <= MOST_FIGHTERS
                && !team.rounds.iter().any(|&rounds| rounds > Some(9))
                && team.rounds[Weapon::Shell as usize].is_none()
        };
        setup.is_sound()
            && self.teams.iter().map(|team| &team.player).eq(&setup.players[..setup.teams])
            && self.fighters.len() == setup.teams * setup.team_size
            && self.fighters.get(self.active).is_some_and(|fighter| fighter.health > 0)
            && self.turn <= LARGEST_COUNT
            && (SEA_LEVEL..2 * HEIGHT).contains(&self.water)
            && i32::from(self.wind).abs() <= STRONGEST_WIND
            && self.teams.iter().all(is_team)
            && self.fighters.iter().all(is_fighter)
            && self.crates.iter().all(|supply| is_near(supply.at))
    }
}
