//! The largest save that this release can write fits wherever a whole save must.

use super::super::progress::bests::Best;
use super::super::progress::records::{Initials, MAX_RECORDS, RecordTable};
use super::super::progress::unfinished::{RoundHeader, Slot};
use super::super::round::{Playable, Round};
use super::*;
use crate::games::common::stages::Goals;
use crate::games::common::{CourseCode, MAX_MOVES_BYTES};
use crate::games::stages::StageId;
use crate::link::{LOG_HEAD_BYTES, bundle};
use crate::save::BUDGET_BYTES;

/// A console whose every item is as long as it can be, apart from what a later release might have
/// added.
fn largest() -> Box<Console> {
    let mut console = Box::new(Console::new(0));
    let progress = &mut console.progress;
    let values = &mut progress.preferences.values;
    values.settings = crate::settings::Settings {
        volume: 0,
        music: 0,
        brightness: 0,
        shakes: false,
        cpu_speed: 1,
    };
    values.initials = Initials([1; 3]);
    for stage in StageId::ALL {
        values.set_bookmark(stage.info().game, Playable::Stage(stage));
    }
    progress.preferences.count_changes();
    progress.cards_seen.fill(true);
    progress.goals.fill(Goals::first(3));
    progress.bests.fill(Best { score: u32::MAX, ticks: u32::MAX - 1 });
    StageId::ALL.into_iter().for_each(|stage| progress.note_failure(stage));
    progress.runs.ranks_won.fill(8);
    progress.runs.found.fill(u32::MAX);
    progress.hop.missions_done = u32::MAX;
    progress.hop.calibration.record(500.0, 510.0, 0);
    for table in RecordTable::ALL {
        for place in 0..MAX_RECORDS as u32 {
            progress.records.submit(table, u32::MAX - place, u32::MAX - place, Initials::DEFAULT);
        }
    }
    (0..1000).for_each(|count| progress.unfinished.end(u32::MAX - count));
    for slot in Slot::ALL {
        let round = Round {
            game: GameId::Artillery,
            playable: Playable::Mode(0),
            course: CourseCode::parse("ZZZZZ-ZZZZZZ").unwrap(),
        };
        progress.unfinished.merge_round(
            slot,
            RoundHeader::of(&round, 1 << 31, true),
            &vec![1; slot.info().room],
        );
        progress.unfinished.get_mut(slot).unwrap().set_moves(u32::MAX, &[1; MAX_MOVES_BYTES]);
    }
    console
}

#[test]
fn the_largest_save_is_within_the_budget_and_fits_the_log_with_room_to_play() {
    let console = largest();
    let length = bundle(&console, &mut |_, _| {}).length;
    let sizes: Vec<_> = items(&console).iter().map(|item| (item[0], item.len())).collect();
    println!("{length} bytes: {sizes:?}");
    assert_eq!(sizes.len(), super::super::Item::ALL.len());
    assert!(length <= BUDGET_BYTES);
    // That is about 250 presses.
    assert!(length + 2048 <= LOG_HEAD_BYTES);
}
