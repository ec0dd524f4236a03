//! The games, and what the console asks of each.

pub(crate) mod archery;
pub(crate) mod artillery;
pub(crate) mod hop;
mod lobby;

use serde::Serialize;

use crate::graphics::Canvas;
use crate::graphics::widgets::Card;
use crate::menu::Io;
use crate::random::Random;

/// One of the games.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Game {
    /// Teams take turns to shell each other across ground that gives way.
    Artillery,
    /// Draw, hold and loose, in a wind that blows from any side.
    Archery,
    /// Jump from platform to platform, with one button.
    Hop,
}

impl Game {
    /// Every game.
    pub const ALL: &[Self] = &[Self::Artillery, Self::Archery, Self::Hop];

    /// Its name on the command line and in replays, in lower case.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Artillery => "artillery",
            Self::Archery => "archery",
            Self::Hop => "hop",
        }
    }
}

/// How well a CPU plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub(crate) enum Level {
    Rookie,
    Regular,
    Veteran,
    Ace,
}

impl Level {
    pub const ALL: [Self; 4] = [Self::Rookie, Self::Regular, Self::Veteran, Self::Ace];

    pub fn name(self) -> &'static str {
        ["Rookie", "Regular", "Veteran", "Ace"][self as usize]
    }
}

/// Hands each new round a random stream of its own, all from one seed.
#[derive(Clone, Copy, Debug, Serialize)]
pub(crate) struct Seeds {
    pub seed: u64,
    pub rounds: u32,
}

impl Seeds {
    pub fn next(&mut self) -> Random {
        self.rounds = self.rounds.wrapping_add(1);
        Random::new(self.seed ^ u64::from(self.rounds) << 40)
    }
}

/// Ticks played for each one, while A is held during a CPU's turn.
pub(crate) const HURRY: u32 = 3;

/// How long a demo shows its results, before the next round.
pub(crate) const DEMO_RESULTS_TICKS: u32 = 300;

/// What a game tells the console about a tick.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum News {
    /// A round has begun.
    Started,
    /// A turn has ended, which is a good moment for a checksum.
    TurnEnded,
    /// The player has backed out of the game's own menu.
    Left,
}

/// A game as the console sees it.
pub(crate) trait Cabinet {
    fn card(&self) -> &'static Card;

    /// Shows the game's own menu.
    fn open(&mut self);

    /// Goes straight into its default round, or into one that the CPU plays alone.
    fn start(&mut self, seeds: &mut Seeds, demo: bool);

    /// Begins the present kind of round again.
    fn restart(&mut self, seeds: &mut Seeds);

    /// Whether a round is under way, and so can be paused.
    fn is_in_play(&self) -> bool;

    fn tick(&mut self, io: &mut Io<'_>, seeds: &mut Seeds) -> Option<News>;

    fn draw(&self, canvas: &mut Canvas<'_>);

    fn screen(&self) -> &'static str;

    fn score(&self) -> u32;

    fn checksum(&self) -> u32;
}
