//! What a game gives the console for its run: perks, ideas for rounds, bosses and targets.

use lob_stages::{Goal, Stage};

use super::modes::ModeInfo;
use super::perks::{FAMILIES, PerkInfo};
use crate::graphics::{Area, MARGIN, SIZE, Sprite, at};
use crate::random::Random;

pub const ACTS: usize = 3;
/// The rounds in an act. The last is its boss.
pub const ROUNDS_PER_ACT: usize = 4;
pub const ROUNDS: usize = ACTS * ROUNDS_PER_ACT;
/// A game's table of ideas lists them act by act.
pub const IDEAS_PER_ACT: usize = 4;
pub const CHARACTERS: usize = 9;

/// Where the console draws a run's score and perks. A game draws nothing of its own there.
pub const HUD_AREA: Area = Area::new(at(72, MARGIN), SIZE - MARGIN - 72, 33);

pub struct RunRules {
    pub mode: ModeInfo,
    pub daily: ModeInfo,
    pub perk_count: usize,
    pub perk: fn(usize) -> &'static PerkInfo,
    pub families: [&'static str; FAMILIES],
    /// The id of each character's first perk.
    pub first_perks: [&'static str; CHARACTERS],
    pub idea: fn(usize) -> &'static IdeaInfo,
    /// Each place's boss: the id of its stage in the tour, and its par.
    pub bosses: [(&'static str, u8); 4],
    /// What the player is told about each of the game's own twists.
    pub twists: [&'static str; 3],
    /// How a round is scored, in two lines. It is shown as each begins.
    pub advice: &'static str,
    /// What a shot is called, in the plural.
    pub shots_name: &'static str,
    pub shot_icon: &'static Sprite,
    pub shots: u8,
    /// Each round's target, at a par of 100.
    pub targets: [u32; ROUNDS],
    /// The percentage that the rank of steeper targets adds to the last round's.
    pub steepness: u32,
    /// Turns the stage of the place's boss into the round that the plan asks for.
    pub generate: fn(&RoundPlan, &mut Stage),
}

/// What the menus know about an idea for a round.
pub struct IdeaInfo {
    pub name: &'static str,
    /// What is special about it, in one line.
    pub line: &'static str,
    /// How well the idea scores, as a percentage of the usual. Its target is scaled by that.
    pub par: u8,
}

/// An entry in a game's table of ideas. `design` is what the game generates the round from.
pub struct Idea<D> {
    pub info: IdeaInfo,
    pub design: D,
}

impl<D> Idea<D> {
    pub const fn new(name: &'static str, line: &'static str, par: u8, design: D) -> Self {
        Self { info: IdeaInfo { name, line, par }, design }
    }
}

/// A rule that makes one round harder.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Twist {
    FewerShots,
    Jam,
    Toll,
    /// One of [`RunRules::twists`], which the game puts into the stage.
    Own(usize),
}

/// All that a round is generated from.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RoundPlan {
    pub seed: u32,
    /// The act, from 0.
    pub act: usize,
    /// The place in the tour, from 0.
    pub place: usize,
    /// The index of the round's idea. A boss has none.
    pub idea: Option<usize>,
    pub twists: [Option<Twist>; 2],
}

impl RoundPlan {
    pub fn has(&self, twist: Twist) -> bool {
        self.twists.contains(&Some(twist))
    }

    pub fn random(&self) -> Random {
        Random::new(self.seed.into())
    }
}

/// The goals of a run's stage. They earn no stars, so any three will do.
pub const fn goals<G>() -> [Goal<G>; 3] {
    [Goal::Finish, Goal::Score(0), Goal::Shots(0)]
}
