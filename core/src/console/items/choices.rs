//! What the player wears, where they were, and where they had help, as each is stored.

use serde::{Deserialize, Serialize};

use super::entries::{Writer, entries};
use crate::console::bookmarks::{Bookmark, Bookmarks};
use crate::console::unlocks::{Unlock, Worn};
use crate::games::common::progress::Progress;
use crate::games::common::{Code, GameId, Level};
use crate::games::stages::Stage;
use crate::stored::read;

type Levels = [Level; GameId::ALL.len()];

/// The value of a game's entry.
#[derive(Serialize, Deserialize)]
struct SavedBookmark<'a> {
    is_last_game: bool,
    /// The CPU's, from 0.
    level: u8,
    is_stage: bool,
    /// A stage's or a mode's.
    id: &'a str,
}

pub fn find_game(name: &str) -> Option<GameId> {
    GameId::ALL.iter().copied().find(|game| game.name() == name)
}

pub fn encode_worn(worn: Worn, writer: &mut Writer<'_>) {
    for unlock in [worn.hat, worn.character] {
        if !Worn::PLAIN.has(unlock) {
            writer.entry(unlock.info().id, &());
        }
    }
}

pub fn decode_worn(body: &[u8]) -> Option<Worn> {
    Some(entries(body)?.filter_map(|entry| Unlock::from_id(entry.id)).fold(Worn::PLAIN, Worn::with))
}

pub fn encode_bookmarks(bookmarks: &Bookmarks, levels: &Levels, writer: &mut Writer<'_>) {
    for &game in GameId::ALL {
        let (is_stage, id) = match bookmarks.games[game as usize] {
            Some(Bookmark::Stage(stage)) => (true, stage.info().id),
            Some(Bookmark::Mode(index)) => (false, game.mode(index).map_or("", |mode| mode.id)),
            None => continue,
        };
        let is_last_game = game == bookmarks.last_game;
        let level = levels[game as usize] as u8;
        writer.entry(game.name(), &SavedBookmark { is_last_game, level, is_stage, id });
    }
}

/// One that names a later release's stage or mode leads to the top of the menu.
pub fn decode_bookmarks(body: &[u8]) -> Option<(Bookmarks, Levels)> {
    let mut bookmarks = Bookmarks::NONE;
    let mut levels = [Level::Rookie; _];
    for entry in entries(body)? {
        let saved: SavedBookmark<'_> = read(entry.value)?;
        let Some(game) = find_game(entry.id) else { continue };
        levels[game as usize] = *Level::ALL.get(usize::from(saved.level))?;
        bookmarks.games[game as usize] = if saved.is_stage {
            Stage::from_id(saved.id).filter(|stage| stage.info().game == game).map(Bookmark::Stage)
        } else {
            game.find_mode(saved.id).map(Bookmark::Mode)
        };
        if saved.is_last_game {
            bookmarks.last_game = game;
        }
    }
    Some((bookmarks, levels))
}

pub fn encode_helped(progress: &Progress, writer: &mut Writer<'_>) {
    for (game, code) in &progress.helped {
        writer.entry(game.name(), &code.number());
    }
}

pub fn decode_helped(body: &[u8], progress: &mut Progress) -> Option<()> {
    let code = |value| read(value).and_then(Code::from_number);
    if entries(body)?.any(|entry| code(entry.value).is_none()) {
        return None;
    }
    progress.helped.clear();
    for entry in entries(body)? {
        if let Some(game) = find_game(entry.id) {
            progress.note_help(game, code(entry.value)?);
        }
    }
    Some(())
}
