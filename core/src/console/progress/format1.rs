//! Items as save format 1 stored them, which named content by its index in these lists.

use heapless::Vec;
use serde::Deserialize;

use super::Progress;
use super::preferences::Values;
use super::records::{self, RecordTable};
use crate::console::cards::Card;
use crate::games::common::stages::Goals;
use crate::games::stages::StageId;
use crate::initials::{Initials, LETTERS};
use crate::settings::Settings;
use crate::stored::read;

const CARDS: [Card; 4] =
    [Card::named("artillery"), Card::named("archery"), Card::named("hop"), Card::named("volley")];

const TABLES: [RecordTable; 5] = [
    RecordTable::named("archery-range"),
    RecordTable::named("archery-hunt"),
    RecordTable::named("archery-volley"),
    RecordTable::named("hop-endless"),
    RecordTable::named("hop-sprint"),
];

const CHALLENGES: [&str; 15] = [
    "first-shot",
    "over-the-hill",
    "headwind",
    "special-delivery",
    "air-mail",
    "three-in-a-row",
    "downhill",
    "knock-knock",
    "tuck-in",
    "call-it-in",
    "overboard",
    "supply-run",
    "both-barrels",
    "boomerang",
    "final-exam",
];

/// Format 1's records. Initials are indices into [`LETTERS`].
#[derive(Deserialize)]
struct SavedRecords {
    tables: [Vec<(u32, [u8; 3]), 5>; 5],
    initials: [u8; 3],
}

pub fn merge_settings(body: &[u8], progress: &mut Progress) -> Option<()> {
    let (volume, brightness, shakes, cpu_speed) = read(body)?;
    let settings = Settings { volume, brightness, shakes, cpu_speed, ..Settings::DEFAULT };
    settings.is_valid().then(|| {
        progress.preferences.merge_uncounted(&Values { settings, ..Values::DEFAULT });
    })
}

pub fn merge_cards(body: &[u8], progress: &mut Progress) -> Option<()> {
    let bits: u8 = read(body)?;
    for (bit, card) in CARDS.into_iter().enumerate() {
        progress.cards_seen[card.index()] |= bits >> bit & 1 == 1;
    }
    Some(())
}

pub fn merge_stars(body: &[u8], progress: &mut Progress) -> Option<()> {
    let stars = read::<[u8; 15]>(body).filter(|stars| stars.iter().all(|&stars| stars <= 3))?;
    for (id, stars) in CHALLENGES.into_iter().zip(stars) {
        progress.goals[StageId::from_id(id)?.index()].add(Goals::first(stars));
    }
    Some(())
}

pub fn merge_records(body: &[u8], progress: &mut Progress) -> Option<()> {
    let saved: SavedRecords = read(body)?;
    let signed = saved.tables.iter().flatten().flat_map(|(_, initials)| initials);
    if signed.chain(&saved.initials).any(|&letter| usize::from(letter) >= LETTERS.len()) {
        return None;
    }
    for (table, rows) in TABLES.into_iter().zip(saved.tables) {
        let rows = rows.into_iter().map(|(result, initials)| (result, Initials(initials)));
        for record in records::from_untagged(rows) {
            progress.records.merge(table, record);
        }
    }
    let initials = Initials(saved.initials);
    progress.preferences.merge_uncounted(&Values { initials, ..Values::DEFAULT });
    Some(())
}
