//! What the console keeps between runs, as items of bytes: a key, a version, and then `postcard`.
//! `docs/files.md` has each layout.
//!
//! To change one, raise its version and go on reading the old one.

mod describe;
mod entries;
mod format1;

use heapless::Vec;
use serde::{Deserialize, Serialize};

pub use self::describe::Saved;
pub(super) use self::entries::Unknown;
use self::entries::{Writer, entries};
use super::Console;
use crate::games::artillery::CHALLENGES;
use crate::games::artillery::save::SavedMatch;
use crate::games::common::cards::Card;
use crate::games::common::progress::{Goals, MAX_MATCH_BYTES, MAX_STAGES, Progress, Timing};
use crate::games::common::records::{Initials, LETTERS, PLACES, Record, RecordTable, Records};
use crate::games::hop::Calibration;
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
}

impl Item {
    pub const ALL: [Self; 6] =
        [Self::Settings, Self::CardsSeen, Self::Records, Self::Stars, Self::Timing, Self::Match];

    /// The one that this release writes.
    const fn version(self) -> u8 {
        match self {
            Self::Settings | Self::Timing => 1,
            Self::CardsSeen | Self::Records | Self::Stars | Self::Match => 2,
        }
    }
}

#[derive(Serialize, Deserialize)]
struct SavedSettings {
    volume: u8,
    brightness: u8,
    shakes: bool,
    cpu_speed: u8,
}

#[derive(Serialize, Deserialize)]
struct SavedTiming {
    sums: [[f32; 6]; 2],
    jumps: u32,
}

#[derive(Serialize, Deserialize)]
struct SavedRecord {
    result: u32,
    /// In ASCII.
    initials: [u8; 3],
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
            return format1::decode(item, body, &mut self.shared.progress)
                .ok_or(ImportError::Damaged);
        }
        self.decode(item, body).ok_or(ImportError::Damaged)?;
        match item {
            Item::CardsSeen => self.unknown.keep(item, body, |id| Card::from_id(id).is_some()),
            Item::Records => {
                let tables = &body[size_of::<Initials>()..];
                self.unknown.keep(item, tables, |id| RecordTable::from_id(id).is_some())
            }
            Item::Stars => self.unknown.keep(item, body, |id| find_stage(id).is_some()),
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
            }),
            Item::CardsSeen => {
                for card in Card::ALL.into_iter().filter(|card| progress.cards_seen[card.index()]) {
                    writer.entry(card.info().id, &());
                }
            }
            Item::Records => encode_records(&progress.records, &mut writer),
            Item::Stars => {
                for (stage, &goals) in CHALLENGES.iter().zip(&progress.goals) {
                    if goals != Goals::NONE {
                        writer.entry(stage.id, &goals.bits());
                    }
                }
            }
            Item::Timing => {
                let Timing { sums, jumps } = progress.timing;
                writer.value(&SavedTiming { sums, jumps });
            }
            Item::Match => writer.bytes(&progress.saved_match),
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
            Item::Records => progress.records = decode_records(body)?,
            Item::Stars => {
                let mut goals = [Goals::NONE; MAX_STAGES];
                for entry in entries(body)? {
                    let met = Goals::from_bits(read(entry.value)?)?;
                    if let Some(stage) = find_stage(entry.id) {
                        goals[stage] = met;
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
        };
        is_as_new && self.unknown.of(item).is_empty()
    }

    pub(crate) fn forget_everything(&mut self) {
        self.settings = Settings::DEFAULT;
        self.shared.progress = Progress::NONE;
        self.unknown.clear();
    }
}

fn find_stage(id: &str) -> Option<usize> {
    CHALLENGES.iter().position(|stage| stage.id == id)
}

fn to_ascii(initials: Initials) -> [u8; 3] {
    initials.map(|letter| LETTERS.as_bytes()[usize::from(letter)])
}

fn from_ascii(letters: [u8; 3]) -> Option<Initials> {
    let place = |letter| Some(LETTERS.bytes().position(|other| other == letter)? as u8);
    Some([place(letters[0])?, place(letters[1])?, place(letters[2])?])
}

fn encode_records(records: &Records, writer: &mut Writer<'_>) {
    writer.bytes(&to_ascii(records.initials));
    for table in RecordTable::ALL {
        let saved: Vec<SavedRecord, PLACES> = records
            .table(table)
            .iter()
            .map(|record| SavedRecord {
                result: record.result,
                initials: to_ascii(record.initials),
            })
            .collect();
        if !saved.is_empty() {
            writer.entry(table.info().id, &saved);
        }
    }
}

fn decode_records(body: &[u8]) -> Option<Records> {
    let (&initials, tables) = body.split_first_chunk()?;
    let mut records = Records::NONE;
    records.initials = from_ascii(initials)?;
    for entry in entries(tables)? {
        let mut kept = Vec::new();
        for SavedRecord { result, initials } in read::<Vec<SavedRecord, PLACES>>(entry.value)? {
            kept.push(Record { result, initials: from_ascii(initials)? }).ok()?;
        }
        if let Some(table) = RecordTable::from_id(entry.id) {
            *records.table_mut(table) = kept;
        }
    }
    Some(records)
}
