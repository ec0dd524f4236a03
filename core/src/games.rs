//! The games, and what the console asks of each.

pub(crate) mod archery;
pub(crate) mod artillery;
pub(crate) mod hop;
mod lobby;
pub(crate) mod records;
mod seeds;

use serde::{Deserialize, Serialize};

use self::records::Records;
pub(crate) use self::seeds::Code;
use self::seeds::Seeds;
use crate::graphics::Canvas;
use crate::graphics::widgets::Card;
use crate::menu::Io;

/// One of the games.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum GameId {
    /// Teams take turns to shell each other across ground that gives way.
    Artillery,
    /// Draw, hold and loose, in a wind that blows from any side.
    Archery,
    /// Jump from platform to platform, with one button.
    Hop,
}

impl GameId {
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
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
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

/// What the games have in common, and keep between rounds.
#[derive(Serialize)]
pub(crate) struct Shared {
    pub seeds: Seeds,
    pub records: Records,
}

impl Shared {
    pub const fn new(seed: u64) -> Self {
        Self { seeds: Seeds::new(seed), records: Records::NONE }
    }
}

/// How long a demo shows its results, before the next round.
pub(crate) const DEMO_RESULTS_TICKS: u32 = 300;

/// What a game tells the console about a tick.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Event {
    /// A round has begun.
    Started,
    /// A turn has ended, which is a good moment for a checksum.
    TurnEnded,
    /// The player has backed out of the game's own menu.
    Left,
}

/// A game as the console sees it.
pub(crate) trait Game {
    fn card(&self) -> &'static Card;

    /// The player has come in from the title.
    fn enter(&mut self) {}

    /// Shows the game's own menu.
    fn open(&mut self);

    /// The player has left a round from the pause menu.
    fn quit(&mut self) {
        self.open();
    }

    /// Goes straight into its default round, or into one that the CPU plays alone.
    fn start(&mut self, seeds: &mut Seeds, demo: bool);

    /// Begins the present kind of round again.
    fn restart(&mut self, seeds: &mut Seeds);

    /// Whether a round is under way, and so can be paused.
    fn is_in_play(&self) -> bool;

    /// Whether it shows its list of modes.
    fn is_in_lobby(&self) -> bool;

    /// Whether the present round's world came from a course code.
    fn has_code(&self) -> bool {
        true
    }

    fn tick(&mut self, io: &mut Io<'_>, shared: &mut Shared) -> Option<Event>;

    fn draw(&self, canvas: &mut Canvas<'_>, records: &Records);

    fn screen(&self) -> &'static str;

    fn score(&self) -> u32;

    fn checksum(&self) -> u32;
}
