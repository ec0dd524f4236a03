//! What a save holds, for a host that shows it to a person.

use heapless::Vec;

use super::entries::entries;
use super::records::SavedRecord;
use super::{Item, MAX_ITEM_BYTES};
use crate::console::Console;
use crate::games::artillery::save::SavedMatch;
use crate::games::common::progress::Goals;
use crate::games::common::records::{Initials, PLACES};
use crate::graphics::label;
use crate::stored::read;

/// One thing in a save. Its ids may be from a later release.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Saved<'a> {
    /// A line of a table of records. The best comes first.
    #[non_exhaustive]
    Record {
        /// The table's id.
        table: &'a str,
        /// Three letters.
        initials: &'a str,
        /// Points or, in a race against the clock, sixtieths of a second.
        score: u32,
    },
    /// A stage in which something has been won.
    #[non_exhaustive]
    Stars {
        /// The stage's id.
        stage: &'a str,
        /// From 1 to 3.
        stars: u8,
    },
    /// Artillery's unfinished match.
    #[non_exhaustive]
    Match {
        /// Its course code.
        code: &'a str,
        /// The landscape's id.
        landscape: &'a str,
        /// How many teams there are.
        teams: usize,
        /// How many fighters each began with.
        team_size: usize,
        /// From 1.
        turn: u32,
    },
}

impl Console {
    /// Shows `visit` the records, the stars and the unfinished match.
    pub fn describe_save(&self, mut visit: impl FnMut(Saved<'_>)) {
        let buffer = &mut [0; MAX_ITEM_BYTES];
        let tables = &self.encode(Item::Records, buffer)[2 + size_of::<Initials>()..];
        for entry in entries(tables).into_iter().flatten() {
            for record in read::<Vec<SavedRecord, PLACES>>(entry.value).unwrap_or_default() {
                let initials = str::from_utf8(&record.initials).unwrap_or_default();
                visit(Saved::Record { table: entry.id, initials, score: record.result });
            }
        }
        for entry in entries(&self.encode(Item::Stars, buffer)[2..]).into_iter().flatten() {
            if let Some(goals) = read(entry.value).and_then(Goals::from_bits) {
                visit(Saved::Stars { stage: entry.id, stars: goals.stars() });
            }
        }
        if let Some(saved) = SavedMatch::read(&self.shared.progress.saved_match)
            && let Some(code) = saved.code()
        {
            visit(Saved::Match {
                code: &label!("{code}"),
                landscape: saved.landscape,
                teams: saved.team_count(),
                team_size: saved.team_size(),
                turn: saved.turn,
            });
        }
    }
}
