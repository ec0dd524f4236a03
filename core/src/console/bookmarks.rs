//! Where the player was in each game, so that three presses of A carry on from there.

use super::lobby::{self, Row};
use crate::games::common::GameId;
use crate::games::common::progress::Progress;
use crate::games::stages::{self, Stage};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Bookmark {
    Stage(Stage),
    /// By its place in the game's table.
    Mode(usize),
}

impl Bookmark {
    pub fn row(self) -> Row {
        match self {
            Self::Stage(stage) => Row::Stages(stage.info().set),
            Self::Mode(index) => Row::Mode(index),
        }
    }

    pub fn name(self, game: GameId) -> &'static str {
        match self {
            Self::Stage(stage) => stage.info().name,
            Self::Mode(_) => self.row().name(game),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bookmarks {
    pub last_game: GameId,
    pub games: [Option<Bookmark>; GameId::ALL.len()],
}

impl Bookmarks {
    pub const NONE: Self = Self { last_game: GameId::Artillery, games: [None; _] };

    pub fn set(&mut self, game: GameId, bookmark: Bookmark) {
        self.last_game = game;
        self.games[game as usize] = Some(bookmark);
    }

    /// In a game that has not been played, it is the top of the menu.
    pub fn get(&self, game: GameId, progress: &Progress) -> Bookmark {
        self.games[game as usize]
            .unwrap_or_else(|| self.within(game, lobby::row(game, 0), progress))
    }

    /// Where choosing a row of a game's menu leads.
    pub fn within(&self, game: GameId, row: Row, progress: &Progress) -> Bookmark {
        match (row, self.games[game as usize]) {
            (_, Some(bookmark)) if bookmark.row() == row => bookmark,
            (Row::Stages(set), _) => {
                Bookmark::Stage(stages::suggested(stages::of_set(game, set), progress))
            }
            (Row::Mode(index), _) => Bookmark::Mode(index),
        }
    }
}
