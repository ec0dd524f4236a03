//! Progress as items of bytes: a key, a version, and then `postcard`. `docs/files.md` has each layout.
//!
//! To change an item's layout, raise its version and go on reading the old one. An empty item is
//! only its key and its version.

use super::bests::Best;
use super::entries::{ItemEntry, Writer, entries};
use super::link_matches::MAX_MATCHES;
use super::preferences::{Key, Value, Values};
use super::records::{RecordTable, Table};
use super::unfinished::{RoundHeader, Slot};
use super::{Progress, dailies, format1, format2, ghosts, hop, runs};
use crate::console::cards::Card;
use crate::console::run;
use crate::games::artillery::MatchFacts;
use crate::games::common::HAS_LINKS;
use crate::games::common::stages::Goals;
use crate::games::hop::{Calibration, HopProgress, Timing};
use crate::games::stages::StageId;
use crate::stored::read;

/// The most bytes in an item, which must fit in a flash sector.
pub const MAX_ITEM_BYTES: usize = 4000;

/// A part of the save that is written to flash as one unit, under a key of its own.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Item {
    Preferences,
    CardsSeen,
    Records,
    Stars,
    Timing,
    Hop,
    Failures,
    Bests,
    Ghosts,
    Runs,
    Dailies,
    Ended,
    Round(Slot),
    Moves(Slot),
    /// The match by link at this index. A handheld has none.
    LinkMatch(u8),
}

/// The keys of format 2's items that are now among the preferences, and of its list of courses that
/// had help.
const WORN_KEY: u8 = 7;
const BOOKMARKS_KEY: u8 = 8;
const HELPED_KEY: u8 = 9;
const FIRST_LINK_MATCH_KEY: u8 = 40;

impl Item {
    const SINGLE: [Self; 12] = [
        Self::Preferences,
        Self::CardsSeen,
        Self::Records,
        Self::Stars,
        Self::Timing,
        Self::Hop,
        Self::Failures,
        Self::Bests,
        Self::Ghosts,
        Self::Runs,
        Self::Dailies,
        Self::Ended,
    ];

    /// Every item, in the order for merging: a round's end comes before whatever has taken its
    /// slot.
    pub const ALL: [Self; Self::SINGLE.len() + 2 * Slot::ALL.len() + MAX_MATCHES] = {
        let mut all = [Self::Preferences; _];
        let mut index = 0;
        while index < all.len() {
            all[index] = match index.checked_sub(Self::SINGLE.len()) {
                None => Self::SINGLE[index],
                Some(past) if past >= 2 * Slot::ALL.len() => {
                    Self::LinkMatch((past - 2 * Slot::ALL.len()) as u8)
                }
                Some(past) if past % 2 == 0 => Self::Round(Slot::ALL[past / 2]),
                Some(past) => Self::Moves(Slot::ALL[past / 2]),
            };
            index += 1;
        }
        all
    };

    /// Every item, in the order for writing, so that a power cut between two loses nothing. What a
    /// round has earned comes first, then what takes its slot, and only then the note that it has
    /// ended.
    pub fn in_writing_order() -> impl Iterator<Item = Self> {
        Self::ALL.into_iter().filter(|&item| item != Self::Ended).chain([Self::Ended])
    }

    /// How many keys a save may hold, with those that are no longer written.
    pub const KEY_COUNT: usize = Self::ALL.len() + 3;

    pub fn index(self) -> usize {
        Self::ALL.iter().position(|&item| item == self).unwrap_or(0)
    }

    pub fn from_key(key: u8) -> Option<Self> {
        Self::ALL.into_iter().find(|item| item.head()[0] == key)
    }

    /// The item's first two bytes: its key, and the version that this release writes.
    pub const fn head(self) -> [u8; 2] {
        match self {
            Self::Preferences => [1, 3],
            Self::CardsSeen => [2, 2],
            Self::Records => [3, 3],
            Self::Stars => [4, 2],
            Self::Timing => [5, 1],
            Self::Hop => [10, 1],
            Self::Failures => [11, 1],
            Self::Ended => [12, 1],
            Self::Bests => [18, 1],
            Self::Runs => [19, 1],
            Self::Ghosts => [32, 1],
            Self::Dailies => [33, 1],
            Self::LinkMatch(index) => [FIRST_LINK_MATCH_KEY + index, 1],
            Self::Round(slot) => [slot.info().round_key, 3],
            Self::Moves(slot) => [slot.info().moves_key, 1],
        }
    }

    /// Whether this release can read an item with this key and version.
    pub fn is_known(key: u8, version: u8) -> bool {
        match Self::from_key(key) {
            Some(item) => version <= item.head()[1],
            None => matches!(key, WORN_KEY | BOOKMARKS_KEY | HELPED_KEY) && version == 1,
        }
    }
}

/// Why a saved item could not be read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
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

impl Progress {
    pub fn encode<'a>(&self, item: Item, buffer: &'a mut [u8; MAX_ITEM_BYTES]) -> &'a [u8] {
        let mut writer = Writer::new(buffer);
        writer.bytes(&item.head());
        match item {
            Item::Preferences => self.preferences.encode(&mut writer),
            Item::CardsSeen => {
                for card in Card::ALL.into_iter().filter(|card| self.cards_seen[card.index()]) {
                    writer.entry(card.info().id, &());
                }
            }
            Item::Records => {
                for table in RecordTable::ALL {
                    if self.records.best(table).is_some() {
                        writer.entry(table.info().id, self.records.table(table));
                    }
                }
            }
            Item::Stars => encode_stages(self.goals.map(Goals::bits), &mut writer),
            Item::Failures => encode_stages(self.failures, &mut writer),
            Item::Bests => {
                for (stage, best) in StageId::ALL.into_iter().zip(&self.bests) {
                    if *best != Best::NONE {
                        writer.entry(stage.info().id, best);
                    }
                }
            }
            Item::Timing => {
                let Timing { sums, jumps } = self.hop.calibration.timing();
                if jumps > 0 {
                    writer.value(&(sums, jumps));
                }
            }
            Item::Hop => hop::encode(&self.hop, &mut writer),
            Item::Runs => self.runs.encode(&mut writer),
            Item::Ghosts => self.ghosts.encode(&mut writer),
            Item::Dailies => dailies::encode(&self.dailies, &mut writer),
            Item::LinkMatch(index) if HAS_LINKS => {
                self.link_matches.encode(index.into(), &mut writer)
            }
            Item::LinkMatch(_) => {}
            Item::Ended => self.unfinished.encode_ended(&mut writer),
            Item::Round(slot) => self.unfinished.encode_round(slot, &mut writer),
            Item::Moves(slot) => self.unfinished.encode_moves(slot, &mut writer),
        }
        writer.bytes(self.unknown.of(item));
        writer.finish()
    }

    /// Merges an item in. Nothing changes unless the whole item can be read.
    pub fn merge(&mut self, bytes: &[u8]) -> Result<(), ImportError> {
        let [key @ 1..=255, version @ 1..=255, ref body @ ..] = *bytes else {
            return Err(ImportError::Damaged);
        };
        if !Item::is_known(key, version) {
            return Err(ImportError::Newer);
        }
        let Some(item) = Item::from_key(key).filter(|item| item.head()[1] == version) else {
            return self.merge_old(key, version, body).ok_or(ImportError::Damaged);
        };
        if body.is_empty() {
            return Ok(());
        }
        self.merge_current(item, body).ok_or(ImportError::Damaged)?;
        let is_known: fn(&ItemEntry<'_>) -> bool = match item {
            Item::Preferences => |entry| preference(entry).is_some(),
            Item::CardsSeen => |entry| Card::from_id(entry.id).is_some(),
            Item::Records => |entry| RecordTable::from_id(entry.id).is_some(),
            Item::Stars | Item::Failures | Item::Bests => {
                |entry| StageId::from_id(entry.id).is_some()
            }
            Item::Hop => hop::is_known,
            Item::Runs => runs::is_known,
            Item::Ghosts => ghosts::is_known,
            Item::Dailies => dailies::is_known,
            Item::Timing | Item::Round(_) | Item::Moves(_) => return Ok(()),
            Item::Ended | Item::LinkMatch(_) => {
                self.forget_left_matches();
                return Ok(());
            }
        };
        self.unknown.merge(item, body, is_known)
    }

    fn merge_old(&mut self, key: u8, version: u8, body: &[u8]) -> Option<()> {
        match (Item::from_key(key), key, version) {
            (Some(Item::Preferences), _, 1) => format1::merge_settings(body, self),
            (Some(Item::CardsSeen), _, 1) => format1::merge_cards(body, self),
            (Some(Item::Records), _, 1) => format1::merge_records(body, self),
            (Some(Item::Stars), _, 1) => format1::merge_stars(body, self),
            (Some(Item::Preferences), _, 2) => format2::merge_settings(body, self),
            (Some(Item::Records), _, 2) => format2::merge_records(body, self),
            (_, WORN_KEY, _) => format2::merge_worn(body, self),
            (_, BOOKMARKS_KEY, _) => format2::merge_bookmarks(body, self),
            (_, HELPED_KEY, _) => Some(()),
            _ => None,
        }
    }

    fn merge_current(&mut self, item: Item, body: &[u8]) -> Option<()> {
        match item {
            Item::Preferences => {
                for (key, changes, value) in entries(body)?.filter_map(|entry| preference(&entry)) {
                    self.preferences.merge(key, changes, value);
                }
            }
            Item::CardsSeen => {
                for card in entries(body)?.filter_map(|entry| Card::from_id(entry.id)) {
                    self.cards_seen[card.index()] = true;
                }
            }
            Item::Records => {
                for (table, records) in known(body, RecordTable::from_id, read::<Table>)? {
                    records.into_iter().for_each(|record| self.records.merge(table, record));
                }
            }
            Item::Stars => {
                let goals = |value| Goals::from_bits(read(value)?);
                for (stage, goals) in known(body, StageId::from_id, goals)? {
                    self.goals[stage.index()].add(goals);
                }
            }
            Item::Failures => {
                for (stage, count) in known(body, StageId::from_id, read::<u8>)? {
                    self.failures[stage.index()] = self.failures[stage.index()].max(count);
                }
            }
            Item::Bests => {
                for (stage, best) in known(body, StageId::from_id, read::<Best>)? {
                    self.bests[stage.index()].merge(best);
                }
            }
            Item::Timing => {
                let (sums, jumps) = read(body)?;
                let calibration = Calibration::from_timing(&Timing { sums, jumps })?;
                self.hop.merge(&HopProgress { calibration, ..HopProgress::NONE });
            }
            Item::Hop => self.hop.merge(&hop::decode(body)?),
            Item::Runs => self.runs.merge(body)?,
            Item::Ghosts => self.ghosts.merge(body)?,
            Item::Dailies => dailies::merge(&mut self.dailies, body)?,
            Item::LinkMatch(_) if HAS_LINKS => self.link_matches.merge_item(body)?,
            Item::LinkMatch(_) => {}
            Item::Ended => self.unfinished.merge_ended(body)?,
            Item::Round(slot) => {
                let (header, checkpoint) = RoundHeader::split(slot, body)?;
                let is_valid = if slot.info().is_run {
                    run::is_valid_checkpoint
                } else {
                    MatchFacts::is_valid
                };
                is_valid(checkpoint).then_some(())?;
                self.unfinished.merge_round(slot, header, checkpoint);
            }
            Item::Moves(slot) => self.unfinished.merge_moves(slot, body)?,
        }
        Some(())
    }
}

/// Writes an entry for each stage whose number is not 0.
fn encode_stages(numbers: [u8; StageId::ALL.len()], writer: &mut Writer<'_>) {
    for (stage, number) in StageId::ALL.into_iter().zip(numbers).filter(|&(_, number)| number > 0) {
        writer.entry(stage.info().id, &number);
    }
}

/// The entries whose ids this release has. `None` unless every entry's value can be read.
fn known<'a, K, V>(
    body: &'a [u8],
    find: fn(&str) -> Option<K>,
    value: impl Fn(&'a [u8]) -> Option<V>,
) -> Option<impl Iterator<Item = (K, V)>> {
    entries(body)?.try_for_each(|entry| value(entry.value).map(drop))?;
    Some(entries(body)?.filter_map(move |entry| Some((find(entry.id)?, value(entry.value)?))))
}

/// Reads a preference's key, count of changes and value. Returns `None` if this release has no such
/// preference, or no such value for it.
fn preference<'a>(entry: &ItemEntry<'a>) -> Option<(Key, u32, Value<'a>)> {
    let key = Key::from_id(entry.id)?;
    let (changes, value) = read(entry.value)?;
    key.set(Values::DEFAULT, value).map(|_| (key, changes, value))
}
