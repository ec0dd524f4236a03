//! Items as save format 1 stored them, with content by its place in these lists.

use heapless::Vec;
use serde::Deserialize;

use super::Item;
use crate::games::artillery::save::format1::Match;
use crate::games::common::cards::Card;
use crate::games::common::progress::{Goals, MAX_STAGES, Progress};
use crate::games::common::records::{LETTERS, Record, RecordTable, Records};
use crate::games::stages::Stage;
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

/// Initials are places in [`LETTERS`].
#[derive(Deserialize)]
struct SavedRecords {
    tables: [Vec<(u32, [u8; 3]), 5>; 5],
    initials: [u8; 3],
}

/// Nothing changes unless the whole item makes sense.
#[inline(never)]
pub fn decode(
    item: Item,
    body: &[u8],
    settings: &mut Settings,
    progress: &mut Progress,
) -> Option<()> {
    match item {
        Item::Settings => {
            let (volume, brightness, shakes, cpu_speed) = read(body)?;
            let old = Settings { volume, brightness, shakes, cpu_speed, ..Settings::DEFAULT };
            *settings = old.is_valid().then_some(old)?;
        }
        Item::CardsSeen => {
            let bits: u8 = read(body)?;
            for (bit, card) in CARDS.into_iter().enumerate() {
                progress.cards_seen[card.index()] = bits >> bit & 1 == 1;
            }
        }
        Item::Records => progress.records = decode_records(body)?,
        Item::Stars => {
            let mut goals = [Goals::NONE; MAX_STAGES];
            for (id, stars) in CHALLENGES.into_iter().zip(read::<[u8; 15]>(body)?) {
                if stars > 3 {
                    return None;
                }
                goals[Stage::from_id(id)?.index()] = Goals::first(stars);
            }
            progress.goals = goals;
        }
        Item::Match => match read::<Option<Match<'_>>>(body)? {
            Some(old) => old.upgrade()?.store(&mut progress.saved_match).then_some(())?,
            None => progress.saved_match.clear(),
        },
        _ => return None,
    }
    Some(())
}

fn decode_records(body: &[u8]) -> Option<Records> {
    let checked = |initials: [u8; 3]| {
        initials.iter().all(|&letter| usize::from(letter) < LETTERS.len()).then_some(initials)
    };
    let saved: SavedRecords = read(body)?;
    let mut records = Records::NONE;
    records.initials = checked(saved.initials)?;
    for (table, rows) in TABLES.into_iter().zip(saved.tables) {
        for (result, initials) in rows {
            records.table_mut(table).push(Record { result, initials: checked(initials)? }).ok()?;
        }
    }
    Some(records)
}
