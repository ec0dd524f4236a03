//! Which games there are, and each one's modes.

use serde::Serialize;

use super::common::GameInfo;
use super::common::modes::ModeInfo;
use super::common::perks::PerkInfo;
use super::{archery, artillery, hop};

/// One of the games.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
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

    /// The game's name on the command line and in replays, in lower case.
    pub const fn name(self) -> &'static str {
        self.info().name
    }

    /// The game with this [name](Self::name).
    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|game| game.name() == name)
    }

    pub(crate) const fn title(self) -> &'static str {
        self.info().title
    }

    pub(crate) const fn info(self) -> &'static GameInfo {
        match self {
            Self::Artillery => &artillery::INFO,
            Self::Archery => &archery::INFO,
            Self::Hop => &hop::INFO,
        }
    }

    pub(crate) fn mode_count(self) -> usize {
        self.daily_mode() + 1
    }

    pub(crate) fn daily_mode(self) -> usize {
        self.run_mode() + 1
    }

    /// The index of the run, which follows the modes in the game's own table.
    pub(crate) fn run_mode(self) -> usize {
        match self {
            Self::Artillery => artillery::MODES.len(),
            Self::Archery => archery::MODES.len(),
            Self::Hop => hop::MODES.len(),
        }
    }

    pub(crate) fn mode(self, index: usize) -> &'static ModeInfo {
        match self {
            _ if index == self.run_mode() => &self.info().run.mode,
            _ if index == self.daily_mode() => &self.info().run.daily,
            Self::Artillery => &artillery::MODES[index].info,
            Self::Archery => &archery::MODES[index].info,
            Self::Hop => &hop::MODES[index].info,
        }
    }

    pub(crate) fn modes(self) -> impl Iterator<Item = &'static ModeInfo> {
        (0..self.mode_count()).map(move |index| self.mode(index))
    }

    /// The index of the mode that the CPU plays in a demo.
    pub(crate) fn demo_mode(self) -> usize {
        self.find_mode(self.info().demo_mode).unwrap_or(0)
    }

    /// The index of each perk.
    pub(crate) fn perks(self) -> core::ops::Range<u8> {
        0..self.info().run.perk_count as u8
    }

    pub(crate) fn perk(self, index: u8) -> &'static PerkInfo {
        (self.info().run.perk)(index.into())
    }

    /// The index of the perk with this id.
    pub(crate) fn find_perk(self, id: &str) -> Option<u8> {
        self.perks().find(|&index| self.perk(index).id == id)
    }

    /// The index of the mode with this id.
    pub(crate) fn find_mode(self, id: &str) -> Option<usize> {
        self.modes().position(|mode| mode.id == id)
    }
}

impl From<lob_stages::Game> for GameId {
    fn from(game: lob_stages::Game) -> Self {
        match game {
            lob_stages::Game::Artillery => Self::Artillery,
            lob_stages::Game::Archery => Self::Archery,
            lob_stages::Game::Hop => Self::Hop,
        }
    }
}
