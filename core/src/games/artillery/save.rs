//! A match as it is stored, at the start of a turn or as a shot is fired. It holds all that differs
//! from how its course code lays it out.
//!
//! These types are the format: to change one, raise the item's version and go on reading the old one.

pub mod format1;
mod restore;

use heapless::Vec;
use serde::{Deserialize, Serialize};

use super::game_match::Match;
use super::play::Kind;
use super::rules::{
    Crate, ELEVATIONS, FULL_CHARGE_MS, Fighter, Format, Ground, HALF_WIDTH, HEIGHT, MAX_FIGHTERS,
    MAX_TEAM_SIZE, MAX_TEAMS, MAX_WIND, Object, Player, Prize, SEA_LEVEL, Setup, Tally, Team,
    Weapon,
};
use crate::games::common::Code;
use crate::games::common::progress::MAX_MATCH_BYTES;

const MAX_WEAPONS: usize = 40;
const MAX_OBJECTS: usize = 40;
/// Far past anything that a match reaches, and far short of an overflow.
const MAX_COUNT: u32 = 60_000;
const CRATE: &str = "crate";
const HEALTH: &str = "health";

const _: () = assert!(Weapon::ALL.len() <= MAX_WEAPONS);

#[derive(Debug, Serialize, Deserialize)]
pub struct SavedMatch<'a> {
    code: u32,
    pub landscape: &'a str,
    /// If the code picked it, so will a rematch's.
    is_landscape_chosen: bool,
    is_timed: bool,
    first_team: u8,
    team_size: u8,
    preset: &'a str,
    series: Option<[u8; MAX_TEAMS]>,
    /// In Survival: the wave, and how many have been beaten.
    survival: Option<(u32, u32)>,
    /// A tour fight's id.
    pub stage: Option<&'a str>,
    tally: SavedTally,
    ship_x: i16,
    ticks: u32,
    is_sudden_death: bool,
    has_second_shot: bool,
    pub turn: u32,
    active: u8,
    water: i32,
    wind: i8,
    /// If it was saved as a shot was fired, and not as a turn began.
    shot: Option<SavedShot>,
    cpu_random: [u8; 16],
    /// The ids that the teams' and the fighters' numbers stand for.
    #[serde(borrow)]
    weapons: Vec<&'a str, MAX_WEAPONS>,
    #[serde(borrow)]
    teams: Vec<SavedTeam<'a>, MAX_TEAMS>,
    fighters: Vec<SavedFighter, MAX_FIGHTERS>,
    #[serde(borrow)]
    objects: Vec<SavedObject<'a>, MAX_OBJECTS>,
    craters: &'a [u8],
}

#[derive(Debug, Serialize, Deserialize)]
struct SavedTeam<'a> {
    habit: &'a str,
    /// A CPU's, from 1 to 4, or 0 for a person.
    level: u8,
    /// For each of the match's weapons. `None` never runs out.
    rounds: Vec<Option<u8>, MAX_WEAPONS>,
    shots: u32,
    hits: u32,
    self_hits: u32,
    damage: u32,
    next_fighter: u8,
}

#[derive(Debug, Serialize, Deserialize)]
struct SavedFighter {
    x: i16,
    y: i16,
    health: u8,
    shield: u8,
    faces_left: bool,
    elevation: i8,
    weapon: u8,
    last_charge_ms: Option<u32>,
    /// What a CPU has learnt from its shots.
    target: Option<u8>,
    familiarity: f32,
    bias: f32,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct SavedShot {
    /// The last step of the aim, made as the trigger was let go.
    pub aim: i8,
    pub charge_ms: u32,
}

#[derive(Debug, Default, Serialize, Deserialize)]
struct SavedTally {
    was_hurt: bool,
    /// A bit for each of the match's weapons.
    weapons: u64,
    has_repeated: bool,
    longest_chain: u8,
    most_hit: u8,
    drowned: u8,
    crates: u8,
}

/// Anything that lies on the ground.
#[derive(Debug, Serialize, Deserialize)]
struct SavedObject<'a> {
    kind: &'a str,
    /// What is in it, if anything.
    contents: &'a str,
    x: i16,
    y: i16,
    is_falling: bool,
}

impl<'a> SavedMatch<'a> {
    /// Call it as a turn begins, or just before `shot` is fired. `None` if the ground has more craters than can be kept.
    pub fn of(
        kind: Kind,
        code: Code,
        shot: Option<SavedShot>,
        game_match: &Match,
        ground: &'a Ground,
    ) -> Option<Self> {
        let Match { battle, cpu, .. } = game_match;
        let setup = if let Kind::Match(setup) = kind { setup } else { Setup::DEFAULT };
        let Tally {
            was_hurt, weapons, has_repeated, longest_chain, most_hit, drowned, crates, ..
        } = battle.tally;
        let objects = battle.world.objects.iter().map(SavedObject::of);
        let fighters = battle.world.fighters.iter().zip(&cpu.memories);
        let fighters = fighters.map(|(fighter, memory)| SavedFighter {
            x: fighter.feet.x as i16,
            y: fighter.feet.y as i16,
            health: fighter.health as u8,
            shield: fighter.shield as u8,
            faces_left: fighter.facing < 0,
            elevation: fighter.elevation as i8,
            weapon: fighter.weapon.index() as u8,
            last_charge_ms: fighter.last_charge_ms,
            target: memory.target.map(|target| target as u8),
            familiarity: memory.familiarity,
            bias: memory.bias,
        });
        Some(Self {
            code: code.number(),
            landscape: battle.landscape.info().id,
            is_landscape_chosen: setup.landscape.is_some(),
            is_timed: setup.timed,
            first_team: setup.first_team as u8,
            team_size: setup.team_size as u8,
            preset: battle.preset.info().id,
            series: setup.series,
            survival: if let Format::Survival(wave) = battle.format {
                Some((wave, battle.beaten))
            } else {
                None
            },
            stage: battle.stage().map(|stage| stage.id),
            tally: SavedTally {
                was_hurt,
                weapons,
                has_repeated,
                longest_chain,
                most_hit,
                drowned,
                crates,
            },
            ship_x: battle.ship_x as i16,
            // Only a stage has goals that are timed.
            ticks: if battle.stage().is_some() { battle.ticks } else { 0 },
            is_sudden_death: battle.is_sudden_death,
            has_second_shot: battle.has_second_shot,
            turn: battle.turn,
            active: battle.active as u8,
            water: battle.world.water,
            wind: battle.world.wind as i8,
            shot,

            cpu_random: cpu.random.state(),
            weapons: Weapon::ALL.iter().map(|weapon| weapon.info().id).collect(),
            teams: battle.teams.iter().map(SavedTeam::of).collect(),
            fighters: fighters.collect(),
            objects: objects.chain(battle.crates.iter().map(SavedObject::of_crate)).collect(),
            craters: ground.craters().bytes()?,
        })
    }

    /// `None` unless some release could have written it. Its ids may be unknown to this one.
    pub fn read(bytes: &'a [u8]) -> Option<Self> {
        crate::stored::read(bytes).filter(Self::is_valid)
    }

    /// Returns whether it fits. If not, `stored` is left as it was.
    pub fn store(&self, stored: &mut Vec<u8, MAX_MATCH_BYTES>) -> bool {
        let mut buffer = [0; MAX_MATCH_BYTES];
        let Ok(bytes) = postcard::to_slice(self, &mut buffer) else { return false };
        stored.clear();
        stored.extend_from_slice(bytes).is_ok()
    }

    pub fn code(&self) -> Option<Code> {
        Code::from_number(self.code)
    }

    pub fn team_count(&self) -> usize {
        self.teams.len()
    }

    pub fn team_size(&self) -> usize {
        self.team_size.into()
    }

    fn is_valid(&self) -> bool {
        let is_near = |x: i16, y: i16| {
            (-4 * HALF_WIDTH..4 * HALF_WIDTH).contains(&x.into())
                && (-HEIGHT..4 * HEIGHT).contains(&y.into())
        };
        let is_fighter = |fighter: &SavedFighter| {
            is_near(fighter.x, fighter.y)
                && (self.stage.is_some() || i32::from(fighter.health) <= Fighter::FULL_HEALTH)
                && ELEVATIONS.contains(&fighter.elevation.into())
                && usize::from(fighter.weapon) < self.weapons.len()
                && fighter.last_charge_ms <= Some(FULL_CHARGE_MS)
                && (0.0..=1.0).contains(&fighter.familiarity)
                && fighter.bias.abs() <= 0.5
        };
        let is_team = |team: &SavedTeam<'_>| {
            team.level <= 4
                && team.shots.max(team.hits).max(team.self_hits).max(team.damage) <= MAX_COUNT
                && usize::from(team.next_fighter) <= MAX_FIGHTERS
                && team.rounds.len() == self.weapons.len()
                && team.rounds.iter().all(|&rounds| rounds <= Some(9))
                && (self.stage.is_some() || team.rounds.contains(&None))
        };
        self.code().is_some()
            && self.teams.len() >= 2
            && (1..=MAX_TEAM_SIZE).contains(&self.team_size())
            && (self.survival.is_some()
                || self.stage.is_some()
                || self.fighters.len() == self.teams.len() * self.team_size())
            && self.survival.is_none_or(|(wave, beaten)| wave.max(beaten) <= MAX_COUNT)
            && self.series.iter().flatten().all(|&wins| wins < Setup::SERIES_WINS)
            && usize::from(self.first_team) < MAX_TEAMS
            && self.fighters.get(usize::from(self.active)).is_some_and(|active| active.health > 0)
            && self.turn <= MAX_COUNT
            && is_near(self.ship_x, 0)
            && (SEA_LEVEL..2 * HEIGHT).contains(&self.water)
            && i32::from(self.wind).abs() <= MAX_WIND
            && crate::id::is_valid(self.landscape)
            && self.teams.iter().all(is_team)
            && self.fighters.iter().all(is_fighter)
            && self.objects.iter().all(|object| is_near(object.x, object.y))
    }
}

impl SavedTeam<'_> {
    fn of(team: &Team) -> Self {
        Self {
            habit: team.habit.info().id,
            level: match team.player {
                Player::Cpu(level) => 1 + level as u8,
                Player::Person | Player::Targets => 0,
            },
            rounds: team.rounds.iter().copied().collect(),
            shots: team.stats.shots,
            hits: team.stats.hits,
            self_hits: team.stats.self_hits,
            damage: team.stats.damage,
            next_fighter: team.next_fighter as u8,
        }
    }
}

impl SavedObject<'_> {
    fn of(object: &Object) -> Self {
        Self {
            kind: object.kind.info().id,
            contents: "",
            x: object.at.x as i16,
            y: object.at.y as i16,
            is_falling: false,
        }
    }

    fn of_crate(supply: &Crate) -> Self {
        Self {
            kind: CRATE,
            contents: match supply.prize {
                Prize::Health => HEALTH,
                Prize::Round(weapon) => weapon.info().id,
            },
            x: supply.at.x as i16,
            y: supply.at.y as i16,
            is_falling: supply.falling,
        }
    }
}
