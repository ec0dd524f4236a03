//! The three games, of which one at a time is in memory.

pub(crate) mod archery;
pub(crate) mod artillery;
mod catalog;
pub(crate) mod common;
mod game_id;
pub(crate) mod hop;
pub(crate) mod stages;

use self::archery::Archery;
use self::artillery::Artillery;
pub use self::catalog::{CatalogEntry, Fact};
use self::common::{Game, Resumable, SetupPages};
pub use self::game_id::GameId;
use self::hop::{Hop, HopProgress};

/// The game that is in memory.
#[derive(serde::Serialize)]
#[expect(clippy::large_enum_variant, reason = "there is no heap to box it in")]
pub(crate) enum Current {
    Archery(Archery),
    Artillery(Artillery),
    Hop(Hop),
}

impl Current {
    // Not a constant, which would be kept in flash at the size of the largest game.
    #[inline(always)]
    pub const fn new() -> Self {
        Self::Archery(Archery::new())
    }

    /// Replaces the game with the one that a new console has.
    #[inline(never)]
    pub fn reset(&mut self) {
        *self = Self::new();
    }

    pub fn id(&self) -> GameId {
        match self {
            Self::Artillery(_) => GameId::Artillery,
            Self::Archery(_) => GameId::Archery,
            Self::Hop(_) => GameId::Hop,
        }
    }

    /// Puts a game in memory, unless it is there already, and gives it a copy of its own progress.
    pub fn load(&mut self, game: GameId, progress: &HopProgress) {
        if self.id() != game {
            match game {
                GameId::Artillery => self.load_artillery(),
                GameId::Archery => self.reset(),
                GameId::Hop => self.load_hop(),
            }
        }
        if let Self::Hop(hop) = self {
            hop.progress = *progress;
        }
    }

    // Each game is loaded by a function of its own. The compiler then makes it in place, and not on the stack.
    #[inline(never)]
    fn load_artillery(&mut self) {
        *self = Self::Artillery(Artillery::new());
    }

    #[inline(never)]
    fn load_hop(&mut self) {
        *self = Self::Hop(Hop::new());
    }

    /// Merges the game's copy of its progress back into the save's.
    pub fn collect(&self, progress: &mut HopProgress) {
        if let Self::Hop(hop) = self {
            progress.merge(&hop.progress);
        }
    }

    pub fn game(&self) -> &dyn Game {
        match self {
            Self::Artillery(game) => game,
            Self::Archery(game) => game,
            Self::Hop(game) => game,
        }
    }

    pub fn game_mut(&mut self) -> &mut dyn Game {
        match self {
            Self::Artillery(game) => game,
            Self::Archery(game) => game,
            Self::Hop(game) => game,
        }
    }

    pub fn resumable(&self) -> &dyn Resumable {
        match self {
            Self::Artillery(game) => game,
            Self::Archery(game) => game,
            Self::Hop(game) => game,
        }
    }

    pub fn resumable_mut(&mut self) -> &mut dyn Resumable {
        match self {
            Self::Artillery(game) => game,
            Self::Archery(game) => game,
            Self::Hop(game) => game,
        }
    }

    pub fn setup_pages(&self) -> Option<&dyn SetupPages> {
        match self {
            Self::Artillery(game) => Some(&game.custom_page),
            Self::Archery(_) => None,
            Self::Hop(game) => Some(game),
        }
    }

    pub fn setup_pages_mut(&mut self) -> Option<&mut dyn SetupPages> {
        match self {
            Self::Artillery(game) => Some(&mut game.custom_page),
            Self::Archery(_) => None,
            Self::Hop(game) => Some(game),
        }
    }
}
