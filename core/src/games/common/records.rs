//! The best results, and whose they are.

use heapless::Vec;
use serde::Serialize;

use super::GameId;
use crate::graphics::{Label, label, seconds};
use crate::id::handle;

pub const PLACES: usize = 5;
/// What initials are made of.
pub const LETTERS: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789.-";

/// Each letter's place in [`LETTERS`].
pub type Initials = [u8; 3];

pub struct RecordTableInfo {
    /// A mode whose scoring or difficulty changes gets a new table, with a new id.
    pub id: &'static str,
    pub game: GameId,
    pub name: &'static str,
    pub unit: Unit,
    /// No mode adds to it any more.
    pub is_retired: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Unit {
    /// The most wins.
    Points,
    /// The fewest wins.
    Ticks,
}

handle!(RecordTable for RecordTableInfo in TABLES);

const fn points(id: &'static str, game: GameId, name: &'static str) -> RecordTableInfo {
    RecordTableInfo { id, game, name, unit: Unit::Points, is_retired: false }
}

const fn times(id: &'static str, game: GameId, name: &'static str) -> RecordTableInfo {
    RecordTableInfo { unit: Unit::Ticks, ..points(id, game, name) }
}

const fn retired(table: RecordTableInfo) -> RecordTableInfo {
    RecordTableInfo { is_retired: true, ..table }
}

static TABLES: &[RecordTableInfo] = &[
    points("archery-range-2", GameId::Archery, "Range"),
    points("archery-hunt-2", GameId::Archery, "Hunt"),
    points("archery-gauntlet", GameId::Archery, "Gauntlet"),
    points("archery-volley-2", GameId::Archery, "Volley"),
    retired(points("archery-range", GameId::Archery, "Old Range")),
    retired(points("archery-hunt", GameId::Archery, "Old Hunt")),
    retired(points("archery-volley", GameId::Archery, "Old Volley")),
    points("hop-endless-2", GameId::Hop, "Endless"),
    times("hop-sprint-2", GameId::Hop, "Sprint"),
    retired(points("hop-endless", GameId::Hop, "Old Endless")),
    retired(times("hop-sprint", GameId::Hop, "Old Sprint")),
    points("artillery-survival", GameId::Artillery, "Survival"),
];

impl RecordTable {
    pub fn label(self, result: u32) -> Label {
        match self.info().unit {
            Unit::Points => label!("{result}"),
            Unit::Ticks => seconds(result),
        }
    }

    fn beats(self, result: u32, other: u32) -> bool {
        match self.info().unit {
            Unit::Points => result > other,
            Unit::Ticks => result < other,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Record {
    pub result: u32,
    pub initials: Initials,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Records {
    tables: [Vec<Record, PLACES>; RecordTable::ALL.len()],
    /// The last that were entered. A new record has them until they are changed.
    pub initials: Initials,
    /// The record just set, while its initials can be changed.
    pub pending_record: Option<(RecordTable, usize)>,
}

impl Records {
    pub const NONE: Self =
        Self { tables: [const { Vec::new() }; _], initials: [0; 3], pending_record: None };

    pub fn table(&self, record_table: RecordTable) -> &[Record] {
        &self.tables[record_table.index()]
    }

    /// One game's results, with 0 for every other place.
    pub fn results(&self, game: GameId) -> impl Serialize {
        let mut results = [[0; PLACES]; RecordTable::ALL.len()];
        for table in RecordTable::ALL.into_iter().filter(|table| table.info().game == game) {
            for (result, record) in results[table.index()].iter_mut().zip(self.table(table)) {
                *result = record.result;
            }
        }
        results
    }

    pub fn best(&self, record_table: RecordTable) -> Option<u32> {
        self.table(record_table).first().map(|record| record.result)
    }

    pub fn best_label(&self, record_table: RecordTable) -> Option<Label> {
        self.best(record_table).map(|best| record_table.label(best))
    }

    /// Returns whether it is the best of all. A tie goes under the one that was there first.
    pub fn submit(&mut self, record_table: RecordTable, result: u32) -> bool {
        let table = &mut self.tables[record_table.index()];
        let place =
            table.iter().take_while(|held| !record_table.beats(result, held.result)).count();
        if result == 0 || place == PLACES {
            return false;
        }
        table.truncate(PLACES - 1);
        _ = table.insert(place, Record { result, initials: self.initials });
        self.pending_record = Some((record_table, place));
        place == 0
    }

    pub fn sign(&mut self, initials: Initials) {
        if let Some((record_table, place)) = self.pending_record {
            self.tables[record_table.index()][place].initials = initials;
            self.initials = initials;
        }
    }

    pub fn table_mut(&mut self, record_table: RecordTable) -> &mut Vec<Record, PLACES> {
        &mut self.tables[record_table.index()]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn after(
        record_table: RecordTable,
        results: &[u32],
    ) -> (std::vec::Vec<u32>, std::vec::Vec<bool>) {
        let mut records = Records::NONE;
        let bests = results.iter().map(|&result| records.submit(record_table, result)).collect();
        (records.table(record_table).iter().map(|record| record.result).collect(), bests)
    }

    #[test]
    fn the_five_best_are_kept_in_order_and_a_tie_is_no_new_best() {
        assert_eq!(
            after(RecordTable::named("hop-endless"), &[0, 5, 9, 9, 2, 7, 1, 3]),
            (vec![9, 9, 7, 5, 3], vec![false, true, true, false, false, false, false, false])
        );
    }

    #[test]
    fn a_sprint_is_won_by_the_least() {
        assert_eq!(
            after(RecordTable::named("hop-sprint"), &[50, 60, 40]),
            (vec![40, 50, 60], vec![true, false, true])
        );
    }
}
