//! What the console keeps between runs, as items of bytes: a key, a version, and then `postcard`.
//! `docs/files.md` has each layout.
//!
//! To change one, raise its version and go on reading the old one.

mod choices;
mod describe;
mod entries;
mod format1;
mod hop;
mod records;

use heapless::Vec;
use serde::{Deserialize, Serialize};

pub use self::describe::Saved;
pub(super) use self::entries::Unknown;
use self::entries::{Writer, entries};
use super::Console;
use super::bookmarks::Bookmarks;
use super::flow::Screen;
use super::unlocks::{Unlock, Worn};
use crate::games::artillery::save::SavedMatch;
use crate::games::common::Level;
use crate::games::common::cards::Card;
use crate::games::common::progress::{
    Goals, HopProgress, MAX_MATCH_BYTES, MAX_STAGES, Progress, Timing,
};
use crate::games::common::records::{Initials, RecordTable, Records};
use crate::games::hop::Calibration;
use crate::games::stages::Stage;
use crate::menu::Cursor;
use crate::settings::Settings;
use crate::stored::read;

/// The largest is an unfinished match.
pub(crate) const MAX_ITEM_BYTES: usize = 2 + MAX_MATCH_BYTES;

/// The numbers are the keys.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Item {
    Settings = 1,
    CardsSeen = 2,
    Records = 3,
    Stars = 4,
    Timing = 5,
    Match = 6,
    Worn = 7,
    Bookmarks = 8,
    Helped = 9,
    Hop = 10,
}

impl Item {
    pub const ALL: [Self; 10] = [
        Self::Settings,
        Self::CardsSeen,
        Self::Records,
        Self::Stars,
        Self::Timing,
        Self::Match,
        Self::Worn,
        Self::Bookmarks,
        Self::Helped,
        Self::Hop,
    ];

    /// The one that this release writes.
    pub const fn version(self) -> u8 {
        match self {
            Self::Timing | Self::Worn | Self::Bookmarks | Self::Helped | Self::Hop => 1,
            Self::Settings | Self::CardsSeen | Self::Records | Self::Stars | Self::Match => 2,
        }
    }
}

#[derive(Serialize, Deserialize)]
struct SavedSettings {
    volume: u8,
    brightness: u8,
    shakes: bool,
    cpu_speed: u8,
    music: u8,
}

#[derive(Serialize, Deserialize)]
struct SavedTiming {
    sums: [[f32; 6]; 2],
    jumps: u32,
}

/// Why a saved item could not be read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum ImportError {
    /// A later release wrote it.
    Newer,
    /// No release could have written it.
    Damaged,
}

impl core::fmt::Display for ImportError {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.write_str(match self {
            Self::Newer => "it is from a newer version of Lob",
            Self::Damaged => "it is damaged",
        })
    }
}

impl core::error::Error for ImportError {}

impl Console {
    /// Lends the bytes of each saved item that is not as it is in a new console. A recording begins
    /// with them, so that it can be played without the save.
    #[inline(never)]
    pub fn export(&self, mut keep: impl FnMut(&[u8])) {
        let mut buffer = [0; MAX_ITEM_BYTES];
        for item in Item::ALL.into_iter().filter(|&item| !self.is_as_new(item)) {
            keep(self.encode(item, &mut buffer));
        }
    }

    /// Takes back an item from [`export`](Self::export), of this release or an earlier one. Call it
    /// before the first tick.
    #[inline(never)]
    pub fn import(&mut self, bytes: &[u8]) -> Result<(), ImportError> {
        let [key @ 1..=255, version @ 1..=255, ref body @ ..] = *bytes else {
            return Err(ImportError::Damaged);
        };
        let item = Item::ALL.into_iter().find(|&item| item as u8 == key);
        let Some(item) = item.filter(|item| version <= item.version()) else {
            return Err(ImportError::Newer);
        };
        if version < item.version() {
            return format1::decode(item, body, &mut self.settings, &mut self.shared.progress)
                .ok_or(ImportError::Damaged);
        }
        self.decode(item, body).ok_or(ImportError::Damaged)?;
        match item {
            Item::CardsSeen => self.unknown.keep(item, body, |id| Card::from_id(id).is_some()),
            Item::Records => {
                let tables = &body[size_of::<Initials>()..];
                self.unknown.keep(item, tables, |id| RecordTable::from_id(id).is_some())
            }
            Item::Stars => self.unknown.keep(item, body, |id| Stage::from_id(id).is_some()),
            Item::Worn => self.unknown.keep(item, body, |id| Unlock::from_id(id).is_some()),
            Item::Bookmarks | Item::Helped => {
                self.unknown.keep(item, body, |id| choices::find_game(id).is_some())
            }
            Item::Hop => self.unknown.keep(item, body, hop::is_known),
            Item::Settings | Item::Timing | Item::Match => Ok(()),
        }
    }

    pub(crate) fn encode<'a>(&self, item: Item, buffer: &'a mut [u8; MAX_ITEM_BYTES]) -> &'a [u8] {
        let progress = &self.shared.progress;
        let mut writer = Writer::new(buffer);
        writer.bytes(&[item as u8, item.version()]);
        match item {
            Item::Settings => writer.value(&SavedSettings {
                volume: self.settings.volume as u8,
                brightness: self.settings.brightness as u8,
                shakes: self.settings.shakes,
                cpu_speed: self.settings.cpu_speed as u8,
                music: self.settings.music as u8,
            }),
            Item::CardsSeen => {
                for card in Card::ALL.into_iter().filter(|card| progress.cards_seen[card.index()]) {
                    writer.entry(card.info().id, &());
                }
            }
            Item::Records => records::encode(&progress.records, &mut writer),
            Item::Stars => {
                for (stage, &goals) in Stage::ALL.iter().zip(&progress.goals) {
                    if goals != Goals::NONE {
                        writer.entry(stage.info().id, &goals.bits());
                    }
                }
            }
            Item::Timing => {
                let Timing { sums, jumps } = progress.timing;
                writer.value(&SavedTiming { sums, jumps });
            }
            Item::Match => writer.bytes(&progress.saved_match),
            Item::Worn => choices::encode_worn(self.worn, &mut writer),
            Item::Bookmarks => {
                choices::encode_bookmarks(&self.bookmarks, &self.shared.levels, &mut writer)
            }
            Item::Helped => choices::encode_helped(progress, &mut writer),
            Item::Hop => hop::encode(&progress.hop, &mut writer),
        }
        writer.bytes(self.unknown.of(item));
        writer.finish()
    }

    /// Nothing changes unless the whole item makes sense.
    fn decode(&mut self, item: Item, body: &[u8]) -> Option<()> {
        let progress = &mut self.shared.progress;
        match item {
            Item::Settings => {
                let saved: SavedSettings = read(body)?;
                let settings = Settings {
                    volume: saved.volume.into(),
                    brightness: saved.brightness.into(),
                    shakes: saved.shakes,
                    cpu_speed: saved.cpu_speed.into(),
                    music: saved.music.into(),
                };
                self.settings = settings.is_valid().then_some(settings)?;
            }
            Item::CardsSeen => {
                let mut seen = [false; _];
                for entry in entries(body)? {
                    if let Some(card) = Card::from_id(entry.id) {
                        seen[card.index()] = true;
                    }
                }
                progress.cards_seen = seen;
            }
            Item::Records => progress.records = records::decode(body)?,
            Item::Stars => {
                let mut goals = [Goals::NONE; MAX_STAGES];
                for entry in entries(body)? {
                    let met = Goals::from_bits(read(entry.value)?)?;
                    if let Some(stage) = Stage::from_id(entry.id) {
                        goals[stage.index()] = met;
                    }
                }
                progress.goals = goals;
            }
            Item::Timing => {
                let SavedTiming { sums, jumps } = read(body)?;
                progress.timing = Calibration::from_timing(&Timing { sums, jumps })?.timing();
            }
            Item::Match => {
                if !body.is_empty() {
                    SavedMatch::read(body)?;
                }
                progress.saved_match = Vec::from_slice(body).ok()?;
            }
            Item::Worn => self.worn = choices::decode_worn(body)?,
            Item::Bookmarks => {
                let (bookmarks, levels) = choices::decode_bookmarks(body)?;
                self.bookmarks = bookmarks;
                self.shared.levels = levels;
                if let Screen::Title(cursor) = &mut self.screen {
                    *cursor = Cursor(bookmarks.last_game as usize);
                }
            }
            Item::Helped => choices::decode_helped(body, progress)?,
            Item::Hop => progress.hop = hop::decode(body)?,
        }
        Some(())
    }

    pub(crate) fn is_as_new(&self, item: Item) -> bool {
        let progress = &self.shared.progress;
        let is_as_new = match item {
            Item::Settings => self.settings == Settings::DEFAULT,
            Item::CardsSeen => !progress.cards_seen.contains(&true),
            Item::Records => progress.records == Records::NONE,
            Item::Stars => progress.goals.iter().all(|&goals| goals == Goals::NONE),
            Item::Timing => progress.timing.jumps == 0,
            Item::Match => progress.saved_match.is_empty(),
            Item::Worn => self.worn == Worn::PLAIN,
            Item::Bookmarks => self.bookmarks.games == Bookmarks::NONE.games,
            Item::Helped => progress.helped.is_empty(),
            Item::Hop => progress.hop == HopProgress::NONE,
        };
        is_as_new && self.unknown.of(item).is_empty()
    }

    pub(crate) fn forget_everything(&mut self) {
        self.settings = Settings::DEFAULT;
        self.shared.progress = Progress::NONE;
        self.shared.levels = [Level::Rookie; _];
        self.bookmarks = Bookmarks::NONE;
        self.worn = Worn::PLAIN;
        self.unknown.clear();
    }
}
