//! The three games, of which one at a time is in memory.

pub(crate) mod archery;
pub(crate) mod artillery;
mod catalog;
pub(crate) mod common;
pub(crate) mod hop;
pub(crate) mod stages;

use self::archery::Archery;
use self::artillery::Artillery;
pub use self::catalog::{Entry, Fact};
use self::common::{Game, GameId};
use self::hop::Hop;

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

    pub fn id(&self) -> GameId {
        match self {
            Self::Artillery(_) => GameId::Artillery,
            Self::Archery(_) => GameId::Archery,
            Self::Hop(_) => GameId::Hop,
        }
    }

    /// Puts a game in memory, unless it is there already.
    #[inline(never)]
    pub fn load(&mut self, game: GameId) {
        if self.id() == game {
            return;
        }
        match game {
            GameId::Artillery => *self = Self::Artillery(Artillery::new()),
            GameId::Archery => *self = Self::Archery(Archery::new()),
            GameId::Hop => *self = Self::Hop(Hop::new()),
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
}
