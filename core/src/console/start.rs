//! Going straight into play, with no menus.

use super::Console;
use super::flow::Screen;
use crate::games::common::GameId;
use crate::menu::Cursor;

/// Where in a game to start.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Start<'a> {
    /// The mode with this id. [`Game::list`](GameId::list) has them.
    Mode(&'a str),
}

/// The game has nothing with that id.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct UnknownId;

impl core::fmt::Display for UnknownId {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.write_str("the game has nothing with that id")
    }
}

impl core::error::Error for UnknownId {}

impl Console {
    /// Goes straight into a game's default round, with no card.
    pub fn play(&mut self, game: GameId) {
        self.start_mode(game, 0, false);
    }

    /// Lets the CPU play a game against itself, round after round.
    pub fn demo(&mut self, game: GameId) {
        self.start_mode(game, game.demo_mode(), true);
    }

    /// Like [`play`](Self::play), for one part of the game.
    ///
    /// ```
    /// use lob_core::{Console, Game, Start};
    ///
    /// let mut console = Console::new(42);
    /// assert!(console.play_from(Game::Hop, Start::Mode("marathon")).is_err());
    /// assert!(console.play_from(Game::Hop, Start::Mode("sprint")).is_ok());
    /// assert_eq!(console.screen(), "hop");
    /// ```
    pub fn play_from(&mut self, game: GameId, start: Start<'_>) -> Result<(), UnknownId> {
        self.start(game, start, false)
    }

    /// Like [`demo`](Self::demo), for one part of the game.
    pub fn demo_from(&mut self, game: GameId, start: Start<'_>) -> Result<(), UnknownId> {
        self.start(game, start, true)
    }

    fn start(&mut self, game: GameId, start: Start<'_>, is_demo: bool) -> Result<(), UnknownId> {
        let Start::Mode(id) = start;
        self.start_mode(game, game.find_mode(id).ok_or(UnknownId)?, is_demo);
        Ok(())
    }

    fn start_mode(&mut self, game: GameId, mode: usize, is_demo: bool) {
        self.current.load(game);
        self.screen = Screen::Game;
        self.shared.progress.records.pending_record = None;
        self.shared.lobby_mut(game).cursor = Cursor(mode);
        self.current.game_mut().open();
        self.current.game_mut().start(mode, is_demo, &mut self.shared);
        self.see_card();
    }
}
