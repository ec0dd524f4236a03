//! The best results, and whose they are.

use heapless::Vec;
use serde::{Deserialize, Serialize};

use crate::checksum::checksum;
use crate::games::GameId;
use crate::graphics::{Label, label, seconds};
use crate::id::handle;
use crate::initials::Initials;

/// How many records a table holds.
pub const MAX_RECORDS: usize = 5;
pub struct RecordTableInfo {
    /// The table's id in saves. A mode whose scoring or difficulty changes gets a new table, with a
    /// new id.
    pub id: &'static str,
    pub game: GameId,
    pub name: &'static str,
    pub unit: Unit,
    /// No mode adds to the table any more.
    pub is_retired: bool,
    /// How many steps the ghost of the player's best has. With 0 there is none.
    pub ghost_steps: u8,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Unit {
    /// A score, of which the highest is best.
    Points,
    /// A time, of which the lowest is best.
    Ticks,
}

handle!(RecordTable for RecordTableInfo in TABLES);

const fn points(id: &'static str, game: GameId, name: &'static str) -> RecordTableInfo {
    RecordTableInfo { id, game, name, unit: Unit::Points, is_retired: false, ghost_steps: 0 }
}

const fn times(id: &'static str, game: GameId, name: &'static str) -> RecordTableInfo {
    RecordTableInfo { unit: Unit::Ticks, ..points(id, game, name) }
}

const fn with_ghost(table: RecordTableInfo) -> RecordTableInfo {
    RecordTableInfo { ghost_steps: 30, ..table }
}

const fn retired(table: RecordTableInfo) -> RecordTableInfo {
    RecordTableInfo { is_retired: true, ..table }
}

static TABLES: &[RecordTableInfo] = &[
    points("archery-run", GameId::Archery, "Run"),
    with_ghost(points("archery-range-2", GameId::Archery, "Range")),
    with_ghost(points("archery-hunt-2", GameId::Archery, "Hunt")),
    with_ghost(points("archery-gauntlet", GameId::Archery, "Gauntlet")),
    with_ghost(points("archery-volley-2", GameId::Archery, "Volley")),
    retired(points("archery-range", GameId::Archery, "Old Range")),
    retired(points("archery-hunt", GameId::Archery, "Old Hunt")),
    retired(points("archery-volley", GameId::Archery, "Old Volley")),
    points("hop-run", GameId::Hop, "Run"),
    points("hop-endless-2", GameId::Hop, "Endless"),
    with_ghost(times("hop-sprint-2", GameId::Hop, "Sprint")),
    retired(points("hop-endless", GameId::Hop, "Old Endless")),
    retired(times("hop-sprint", GameId::Hop, "Old Sprint")),
    points("artillery-run", GameId::Artillery, "Run"),
    points("artillery-survival", GameId::Artillery, "Survival"),
];

impl RecordTable {
    pub fn label(self, result: u32) -> Label {
        match self.info().unit {
            Unit::Points => label!("{result}"),
            Unit::Ticks => seconds(result),
        }
    }

    /// The key that sorts records, best first.
    fn rank(self, record: &ScoreRecord) -> (u32, u8) {
        match self.info().unit {
            Unit::Points => (u32::MAX - record.result, record.ties_before),
            Unit::Ticks => (record.result, record.ties_before),
        }
    }
}

/// One line of a table of records. This type is part of the save's format.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct ScoreRecord {
    pub result: u32,
    pub initials: Initials,
    /// The tag of the attempt that set it, so that two saves never hold it twice between them.
    pub tag: u32,
    /// How many records already had this result. A tie goes under those that were there first.
    ties_before: u8,
    /// How many times its initials have been changed.
    initials_changes: u32,
}

pub type Table = Vec<ScoreRecord, MAX_RECORDS>;

/// Makes records of an earlier format's results. The same results always get the same tags.
pub fn from_untagged(results: impl Iterator<Item = (u32, Initials)>) -> Table {
    let mut table = Table::new();
    for (result, initials) in results {
        let ties_before = table.iter().filter(|held| held.result == result).count() as u8;
        let tag = checksum(&(result, initials, ties_before));
        _ = table.push(ScoreRecord { result, initials, tag, ties_before, initials_changes: 0 });
    }
    table
}

pub struct Records {
    tables: [Table; RecordTable::ALL.len()],
}

impl Records {
    #[inline(always)]
    pub const fn new() -> Self {
        Self { tables: [const { Vec::new() }; _] }
    }

    pub fn table(&self, table: RecordTable) -> &Table {
        &self.tables[table.index()]
    }

    pub fn digest(&self) -> u32 {
        checksum(&&self.tables[..])
    }

    pub fn best(&self, table: RecordTable) -> Option<u32> {
        self.table(table).first().map(|record| record.result)
    }

    pub fn best_of_others(&self, table: RecordTable, tag: u32) -> Option<u32> {
        self.table(table).iter().find(|record| record.tag != tag).map(|record| record.result)
    }

    pub fn place(&self, table: RecordTable, tag: u32) -> Option<usize> {
        self.table(table).iter().position(|record| record.tag == tag)
    }

    /// Enters an attempt's result, in place of any worse one from the same attempt.
    pub fn submit(&mut self, table: RecordTable, tag: u32, result: u32, initials: Initials) {
        let ties = self.table(table).iter().filter(|held| held.result == result && held.tag != tag);
        let ties_before = ties.map(|held| held.ties_before.saturating_add(1)).max().unwrap_or(0);
        if result > 0 {
            self.merge(
                table,
                ScoreRecord { result, initials, tag, ties_before, initials_changes: 0 },
            );
        }
    }

    pub fn set_initials(&mut self, table: RecordTable, place: usize, initials: Initials) {
        let record = &mut self.tables[table.index()][place];
        record.initials_changes =
            record.initials_changes.saturating_add((record.initials != initials).into());
        record.initials = initials;
    }

    pub fn merge(&mut self, table: RecordTable, mut record: ScoreRecord) {
        let place = self.place(table, record.tag);
        let records = &mut self.tables[table.index()];
        if let Some(held) = place.map(|place| records.remove(place)) {
            let (initials_changes, initials) = (held.initials_changes, held.initials)
                .max((record.initials_changes, record.initials));
            let better = if table.rank(&held) < table.rank(&record) { held } else { record };
            record = ScoreRecord { initials_changes, initials, ..better };
        }
        let order = |record: &ScoreRecord| (table.rank(record), record.tag);
        let place = records.iter().take_while(|held| order(held) < order(&record)).count();
        if place < MAX_RECORDS {
            records.truncate(MAX_RECORDS - 1);
            _ = records.insert(place, record);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Submits each tag and result to an empty table, and returns the table's tags and results.
    fn after(table: &str, submitted: &[(u32, u32)]) -> std::vec::Vec<(u32, u32)> {
        let table = RecordTable::named(table);
        let mut records = Records::new();
        for &(tag, result) in submitted {
            records.submit(table, tag, result, Initials::DEFAULT);
        }
        records.table(table).iter().map(|record| (record.tag, record.result)).collect()
    }

    #[test]
    fn the_five_best_are_kept_in_order_and_a_tie_goes_under_the_earlier_one() {
        let submitted = [(8, 0), (7, 5), (6, 9), (5, 9), (4, 2), (3, 7), (2, 1), (1, 3)];
        assert_eq!(after("hop-endless", &submitted), [(6, 9), (5, 9), (3, 7), (7, 5), (1, 3)]);
    }

    #[test]
    fn the_lowest_time_ranks_first_in_a_sprint() {
        assert_eq!(after("hop-sprint", &[(1, 50), (2, 60), (3, 40)]), [(3, 40), (1, 50), (2, 60)]);
    }

    #[test]
    fn an_attempt_whose_score_grows_holds_only_one_place() {
        assert_eq!(after("hop-endless", &[(1, 5), (2, 3), (2, 4), (2, 8)]), [(2, 8), (1, 5)]);
    }
}
