//! Who plays, where, and how each kind of battle is laid out.

use heapless::Vec;
use serde::Serialize;

use super::landscape::SEA_LEVEL;
use super::{
    Battle, Crate, Fighter, Format, Ground, HEIGHT, Landscape, MAX_FIGHTERS, STAGES, Team, Weapon,
    World, spot,
};
use crate::games::common::Level;
use crate::random::Random;

pub const MAX_TEAMS: usize = 4;
pub const MAX_TEAM_SIZE: usize = MAX_FIGHTERS / MAX_TEAMS;
/// Even the outermost starts are then within a shell's reach of each other.
const MAX_START_X: i32 = 270;
/// A near miss finishes a practice target.
pub const TARGET_HEALTH: i32 = 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Player {
    Person,
    Cpu(Level),
    /// Straw targets, which never take a turn.
    Targets,
}

/// The choices before a match.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Setup {
    /// Those past `teams` sit out.
    pub players: [Player; MAX_TEAMS],
    pub teams: usize,
    pub team_size: usize,
    /// `None` leaves it to the seed.
    pub landscape: Option<Landscape>,
    pub timed: bool,
    pub first_team: usize,
}

impl Setup {
    pub const DEFAULT: Self = Self::between(Player::Person, Player::Cpu(Level::Rookie), 2);

    /// Two teams, the first on the left.
    pub const fn between(left: Player, right: Player, team_size: usize) -> Self {
        let spare = Player::Cpu(Level::Rookie);
        Self {
            players: [left, right, spare, spare],
            teams: 2,
            team_size,
            landscape: None,
            timed: true,
            first_team: 0,
        }
    }

    pub fn has_person(&self) -> bool {
        self.players[..self.teams].contains(&Player::Person)
    }

    /// Each fighter's team and x. The places are the same to left and right.
    fn starts(&self, random: &mut Random) -> Vec<(usize, i32), MAX_FIGHTERS> {
        let count = (self.teams * self.team_size) as i32;
        let outer = if count == 2 {
            random.between(100, 190)
        } else {
            MAX_START_X - random.between(0, 240 / count)
        };
        if self.teams == 2 {
            let gap = (outer - random.between(70, 110)) / (count / 2 - 1).max(1);
            let pair = |rank: i32| [(0, rank * gap - outer), (1, outer - rank * gap)];
            return (0..count / 2).rev().flat_map(pair).collect();
        }
        // With more teams somebody would be in the middle of all the rest, so they mingle.
        let first = random.between(0, self.teams as i32 - 1);
        (0..count)
            .map(|place| {
                (
                    (first + place) as usize % self.teams,
                    outer * (2 * place + 1 - count) / (count - 1),
                )
            })
            .collect()
    }
}

fn world(fighters: impl Iterator<Item = Fighter>, wind: i32) -> World {
    World { fighters: fighters.collect(), shots: Vec::new(), water: SEA_LEVEL, wind }
}

impl Battle {
    pub fn new_match(setup: &Setup, ground: &mut Ground, mut random: Random) -> Self {
        // It is drawn even when one is chosen, so that a code gives the same ground either way.
        let picked = random.pick(&Landscape::ALL);
        let landscape = setup.landscape.unwrap_or(picked);
        let starts = setup.starts(&mut random);
        landscape.generate(
            ground,
            &starts.iter().map(|start| start.1).collect::<Vec<i32, MAX_FIGHTERS>>(),
            &mut random,
        );
        let fighters = starts
            .iter()
            .map(|&(team, x)| Fighter::new(team, spot(x, HEIGHT), Fighter::FULL_HEALTH, ground));
        let teams = setup.players[..setup.teams]
            .iter()
            .map(|&player| Team::new(player, Weapon::ALL.map(|weapon| weapon.info().rounds)));
        let format = Format::Match { timed: setup.timed };
        Self::new(
            format,
            landscape,
            teams.collect(),
            world(fighters, 0),
            setup.first_team % setup.teams,
            random,
        )
    }

    pub fn new_range(ground: &mut Ground, mut random: Random) -> Self {
        const PLACES: [i32; 4] = [-230, -80, 70, 230];
        let landscape = random.pick(&Landscape::ALL);
        landscape.generate(ground, &PLACES, &mut random);
        let fighters = PLACES.iter().enumerate().map(|(index, &x)| {
            let (team, health) =
                if index == 0 { (0, Fighter::FULL_HEALTH) } else { (1, TARGET_HEALTH) };
            Fighter::new(team, spot(x, HEIGHT), health, ground)
        });
        let teams = [Player::Person, Player::Targets]
            .map(|player| Team::new(player, [None; Weapon::ALL.len()]));
        Self::new(
            Format::Range,
            landscape,
            teams.into_iter().collect(),
            world(fighters, 0),
            0,
            random,
        )
    }

    pub fn new_stage(index: usize, ground: &mut Ground) -> Self {
        let stage = &STAGES[index];
        ground.reshape(&stage.shape);
        let mut rounds = [Some(0); Weapon::ALL.len()];
        stage.kit.iter().for_each(|&(weapon, count)| rounds[weapon.index()] = Some(count));
        let mut player = Fighter::new(0, spot(stage.start, HEIGHT), Fighter::FULL_HEALTH, ground);
        player.weapon = stage.kit[0].0;
        player.facing = (stage.targets[0].0 - stage.start).signum();
        player.elevation = stage.head_start.map_or(player.elevation, |(elevation, _)| elevation);
        let targets =
            stage.targets.iter().map(|&(x, y, health)| Fighter::new(1, spot(x, y), health, ground));
        let world = world([player].into_iter().chain(targets), stage.wind);
        let teams = [Player::Person, Player::Targets].map(|player| Team::new(player, rounds));
        let mut battle = Self::new(
            Format::Stage(index),
            stage.landscape,
            teams.into_iter().collect(),
            world,
            0,
            Random::new(0),
        );
        battle.crates.extend(stage.supply.map(|(x, prize)| Crate {
            at: spot(x, ground.surface(x)),
            prize,
            falling: false,
        }));
        battle
    }
}
