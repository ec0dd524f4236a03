//! The items of save format 2 that have since changed their form.

use heapless::Vec;
use serde::Deserialize;

use super::Progress;
use super::entries::entries;
use super::preferences::Values;
use super::records::{self, MAX_RECORDS, RecordTable};
use crate::console::round::Playable;
use crate::console::unlocks::{Unlock, Worn};
use crate::games::GameId;
use crate::games::common::{Choices, Level};
use crate::initials::Initials;
use crate::settings::Settings;
use crate::stored::read;

/// The value of a game's entry in format 2's item of bookmarks.
#[derive(Deserialize)]
struct Bookmark<'a> {
    is_last_game: bool,
    /// The CPU's level, from 0.
    level: u8,
    is_stage: bool,
    /// The id of a stage or a mode.
    id: &'a str,
}

pub fn merge_settings(body: &[u8], progress: &mut Progress) -> Option<()> {
    let (volume, brightness, shakes, cpu_speed, music) = read(body)?;
    let settings = Settings { volume, brightness, shakes, cpu_speed, music };
    settings.is_valid().then(|| {
        progress.preferences.merge_uncounted(&Values { settings, ..Values::DEFAULT });
    })
}

/// Merges format 2's records: the last initials entered, and then an entry for each table.
pub fn merge_records(body: &[u8], progress: &mut Progress) -> Option<()> {
    let rows = read::<Vec<(u32, Initials), MAX_RECORDS>>;
    let (&initials, tables) = body.split_first_chunk()?;
    let initials = Initials::from_ascii(initials)?;
    entries(tables)?.try_for_each(|entry| rows(entry.value).map(drop))?;
    for entry in entries(tables)? {
        let Some(table) = RecordTable::from_id(entry.id) else { continue };
        for record in records::from_untagged(rows(entry.value)?.into_iter()) {
            progress.records.merge(table, record);
        }
    }
    progress.preferences.merge_uncounted(&Values { initials, ..Values::DEFAULT });
    Some(())
}

pub fn merge_worn(body: &[u8], progress: &mut Progress) -> Option<()> {
    let unlocks = entries(body)?.filter_map(|entry| Unlock::from_id(entry.id));
    let worn = unlocks.fold(Worn::PLAIN, Worn::with);
    progress.preferences.merge_uncounted(&Values { worn, ..Values::DEFAULT });
    Some(())
}

pub fn merge_bookmarks(body: &[u8], progress: &mut Progress) -> Option<()> {
    let mut values = Values::DEFAULT;
    for entry in entries(body)? {
        let saved: Bookmark<'_> = read(entry.value)?;
        let Some(game) = GameId::from_name(entry.id) else { continue };
        let level = *Level::ALL.get(usize::from(saved.level))?;
        values.choices[game as usize] = Choices::DEFAULT.with_level(level);
        values.bookmarks[game as usize] = Playable::find(game, saved.is_stage, saved.id);
        if saved.is_last_game {
            values.last_game = game;
        }
    }
    progress.preferences.merge_uncounted(&values);
    Some(())
}
