//! A match's setup, and how a match, Survival and the range are generated.

use core::iter::repeat_n;

use heapless::Vec;
use serde::Serialize;

use super::reinforcements::{MAX_WAVE_SIZE, TARGET_HEALTH};
use super::turns::RandomStream;
use crate::games::artillery::content::Kit;
use crate::games::artillery::rules::ground::landscape::SEA_LEVEL;
use crate::games::artillery::rules::{
    ArtilleryEvents, Battle, BattleFormat, Ending, Fighter, Ground, HEIGHT, Habit, Landscape,
    Level, MAX_FIGHTERS, Object, ObjectKind, Preset, Team, TeamPlayer, Weapon, spot,
};
use crate::random::Random;

pub const MAX_TEAMS: usize = 4;
pub const MAX_TEAM_SIZE: usize = MAX_FIGHTERS / MAX_TEAMS;
/// The furthest start from the middle. Even the outermost starts are within a shell's range of each
/// other.
const MAX_START_X: i32 = 270;
/// Nothing that explodes starts nearer to a fighter than this.
const SAFE_GAP: i32 = 27;
/// The smaller gap for a crowded match, where no place is that clear and a barrel may stand between
/// two fighters.
const CROWDED_GAP: i32 = 13;

/// The choices before a match.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Setup {
    /// Who plays each team. Only the first `teams` entries take part.
    pub players: [TeamPlayer; MAX_TEAMS],
    pub teams: usize,
    pub team_size: usize,
    /// The chosen landscape. With `None` the seed picks one.
    pub landscape: Option<Landscape>,
    pub preset: Preset,
    pub timed: bool,
    pub first_team: usize,
    /// In a best of three, the matches that each team has won so far.
    pub series: Option<[u8; MAX_TEAMS]>,
    /// Whether to place barrels and mines. A saved match has its own, and placing them is slow.
    #[serde(skip)]
    pub places_objects: bool,
}

impl Setup {
    pub const DEFAULT: Self = Self::between(TeamPlayer::Person, TeamPlayer::Cpu(Level::Rookie), 2);
    pub const SERIES_WINS: u8 = 2;

    /// Returns the setup for two teams, with the first on the left.
    pub const fn between(left: TeamPlayer, right: TeamPlayer, team_size: usize) -> Self {
        let spare = TeamPlayer::Cpu(Level::Rookie);
        Self {
            players: [left, right, spare, spare],
            teams: 2,
            team_size,
            landscape: None,
            preset: Preset::CLASSIC,
            timed: true,
            first_team: 0,
            series: None,
            places_objects: true,
        }
    }

    /// Returns each team's wins after a match with this ending, if it is part of a series.
    pub fn series_after(&self, ending: Ending) -> Option<[u8; MAX_TEAMS]> {
        let mut wins = self.series?;
        if let Ending::Winner(team) = ending {
            wins[team] += 1;
        }
        Some(wins)
    }

    /// Returns the next match's setup, in which the next team goes first.
    pub fn after(self, ending: Ending) -> Self {
        let begin_again =
            |wins: [u8; MAX_TEAMS]| if wins.contains(&Self::SERIES_WINS) { [0; _] } else { wins };
        Self {
            first_team: (self.first_team + 1) % self.teams,
            series: self.series_after(ending).map(begin_again),
            ..self
        }
    }

    /// Returns each fighter's team and starting x. The positions are symmetric about the middle.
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
        // With more than two teams, one would be surrounded by the rest, so they are interleaved.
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

impl Battle {
    pub fn set_up_match(&mut self, setup: &Setup, ground: &mut Ground, mut random: Random) {
        // Pick a landscape even when one is chosen, so that a code gives the same ground either
        // way.
        let picked = random.pick(&Landscape::ALL);
        let landscape = setup.landscape.unwrap_or(picked);
        let starts = setup.starts(&mut random);
        let places: Vec<i32, MAX_FIGHTERS> = starts.iter().map(|start| start.1).collect();
        landscape.generate(ground, &places, &mut random);
        let preset = setup.preset.info();
        let first_team = setup.first_team % setup.teams;
        let fighters = starts.iter().map(|&(team, x)| {
            let mut fighter = Fighter::new(team, spot(x, HEIGHT), preset.health, ground);
            fighter.shield = if team == first_team { 0 } else { preset.shield };
            fighter
        });
        let teams = setup.players[..setup.teams]
            .iter()
            .map(|&player| Team::new(player, preset.kit.rounds()));
        self.format = BattleFormat::Match { timed: setup.timed };
        self.preset = setup.preset;
        self.landscape = landscape;
        self.teams.extend(teams);
        self.world.fighters.extend(fighters);
        self.seed = random.bits();
        let habits = &mut self.random(RandomStream::Habits);
        self.teams.iter_mut().for_each(|team| team.habit = habits.pick(&Habit::ALL));
        if setup.places_objects {
            self.scatter_objects(ground);
        }
        self.begin_turn(first_team);
    }

    /// Places barrels and mines on the surface and in caves. They tend to come in rows, so that
    /// they can set each other off.
    fn scatter_objects(&mut self, ground: &Ground) {
        const TRIES_EACH: usize = 20;
        let random = &mut self.random(RandomStream::Objects);
        let preset = self.preset.info();
        let mut x = random.around(300);
        for (kind, count) in
            [(ObjectKind::BARREL, preset.barrels), (ObjectKind::MINE, preset.mines)]
        {
            let is_crowded = self.world.fighters.len() > 8 && !kind.info().has_proximity_fuse;
            let gap = if is_crowded { CROWDED_GAP } else { SAFE_GAP };
            let mut left = count;
            for _ in 0..TRIES_EACH * count {
                if left == 0 {
                    break;
                }
                x = if random.chance(45) {
                    x + random.pick(&[-30, -22, 22, 30])
                } else {
                    random.around(300)
                };
                let above =
                    spot(x, if random.chance(30) { random.between(60, 150) } else { HEIGHT });
                let object = Object::resting(kind, above, ground);
                let is_level = [-4, 4].iter().all(|&side| {
                    !ground.is_solid(object.at + spot(side, 5))
                        && ground.is_solid(object.at + spot(side, -5))
                });
                let is_apart = self
                    .world
                    .fighters
                    .iter()
                    .all(|fighter| !fighter.feet.is_within(gap, object.at))
                    && self.world.objects.iter().all(|other| !other.at.is_within(15, object.at));
                if is_level && is_apart && object.at.y > SEA_LEVEL + 6 && !ground.is_solid(above) {
                    self.world.add_object(object);
                    left -= 1;
                }
            }
        }
    }

    pub fn set_up_survival(&mut self, ground: &mut Ground, mut random: Random) {
        const PLACES: [i32; 2] = [-40, 40];
        let landscape = random.pick(&Landscape::ALL);
        landscape.generate(ground, &PLACES, &mut random);
        let own = PLACES.map(|x| Fighter::new(0, spot(x, HEIGHT), Fighter::FULL_HEALTH, ground));
        let mut absent = own[0];
        absent.team = 1;
        absent.leave();
        let teams = [TeamPlayer::Person, TeamPlayer::Cpu(Level::Rookie)]
            .map(|player| Team::new(player, Kit::Tier(1).rounds()));
        self.format = BattleFormat::Survival(0);
        self.landscape = landscape;
        self.teams.extend(teams);
        self.world.fighters.extend(own.into_iter().chain(repeat_n(absent, MAX_WAVE_SIZE)));
        self.seed = random.bits();
        self.send_wave(ground, &mut ArtilleryEvents::new());
        self.begin_turn(0);
    }

    pub fn set_up_range(&mut self, ground: &mut Ground, mut random: Random) {
        const PLACES: [i32; 4] = [-230, -80, 70, 230];
        // The first four landscapes are open ground, where every target can be reached.
        let landscape = random.pick(&Landscape::ALL[..4]);
        landscape.generate(ground, &PLACES, &mut random);
        let fighters = PLACES.iter().enumerate().map(|(index, &x)| {
            let (team, health) =
                if index == 0 { (0, Fighter::FULL_HEALTH) } else { (1, TARGET_HEALTH) };
            Fighter::new(team, spot(x, HEIGHT), health, ground)
        });
        let teams = [TeamPlayer::Person, TeamPlayer::Targets]
            .map(|player| Team::new(player, [None; Weapon::ALL.len()]));
        self.format = BattleFormat::Range;
        self.landscape = landscape;
        self.teams.extend(teams);
        self.world.fighters.extend(fighters);
        self.seed = random.bits();
        self.scatter_objects(ground);
        self.begin_turn(0);
    }
}
