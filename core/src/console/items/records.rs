//! The records, as they are stored: the last initials, and then an entry for each table.

use heapless::Vec;
use serde::{Deserialize, Serialize};

use super::entries::{Writer, entries};
use crate::games::common::records::{Initials, LETTERS, PLACES, Record, RecordTable, Records};
use crate::stored::read;

#[derive(Serialize, Deserialize)]
pub struct SavedRecord {
    pub result: u32,
    /// In ASCII.
    pub initials: [u8; 3],
}

fn to_ascii(initials: Initials) -> [u8; 3] {
    initials.map(|letter| LETTERS.as_bytes()[usize::from(letter)])
}

fn from_ascii(letters: [u8; 3]) -> Option<Initials> {
    let place = |letter| Some(LETTERS.bytes().position(|other| other == letter)? as u8);
    Some([place(letters[0])?, place(letters[1])?, place(letters[2])?])
}

pub fn encode(records: &Records, writer: &mut Writer<'_>) {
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

pub fn decode(body: &[u8]) -> Option<Records> {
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
