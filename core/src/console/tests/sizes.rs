//! The largest save that this release can write fits wherever a whole save must.

use super::super::progress::bests::Best;
use super::super::progress::dailies::DailyResult;
use super::super::progress::ghosts::GhostOwner;
use super::super::progress::link_matches::{LinkMatch, MAX_MATCHES};
use super::super::progress::records::{MAX_RECORDS, RecordTable};
use super::super::progress::unfinished::{RoundHeader, Slot};
use super::super::round::{Playable, Round};
use super::*;
use crate::games::common::CourseCode;
use crate::games::common::stages::Goals;
use crate::games::stages::StageId;
use crate::initials::Initials;
use crate::save::{BUDGET_BYTES, Flash, RamFlash, SECTOR_BYTES, Store};
use crate::usb::{LOG_HEAD_BYTES, bundle};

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
    let splits: Vec<u32> = (1..=40).collect();
    GhostOwner::all().for_each(|owner| progress.ghosts.submit(owner, &splits));
    for (dailies, day) in (0..3).flat_map(|game| (0..20).map(move |day| (game, day))) {
        let date = crate::Date::new(2099, 1, 1).unwrap().plus_days(2 * day);
        let result =
            DailyResult { date, score: u32::MAX, round: 12, is_won: true, was_helped: true };
        progress.dailies[dailies].note(result);
    }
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
            &vec![1; slot.info().room.checkpoint],
        );
        progress
            .unfinished
            .get_mut(slot)
            .unwrap()
            .set_moves(u32::MAX, &vec![1; slot.info().room.moves]);
    }
    console
}

#[test]
fn the_largest_save_is_within_the_budget_and_fits_the_log_with_room_to_play() {
    let console = largest();
    let length = bundle(&console, &mut |_, _| {}).length;
    let sizes: Vec<_> = items(&console).iter().map(|item| (item[0], item.len())).collect();
    println!("{length} bytes: {sizes:?}");
    // Matches by link never go to a handheld.
    assert_eq!(sizes.len(), super::super::Item::ALL.len() - MAX_MATCHES);
    assert!(length <= BUDGET_BYTES);
    // That is about 250 presses.
    assert!(length + 2048 <= LOG_HEAD_BYTES);
}

/// A new best rewrites every stage's best and every ghost, which costs most in the largest save.
#[test]
fn ten_years_of_two_hundred_new_bests_a_day_stay_under_a_sectors_endurance() {
    const BESTS: u32 = 400;
    let mut console = largest();
    let flash = CountingFlash { ram: RamFlash(vec![0xFF; 32 * SECTOR_BYTES as usize]), erases: 0 };
    let mut store = Store::open(flash, &mut Box::new(Console::new(0))).unwrap();
    store.save(&console).unwrap();
    store.flash().erases = 0;
    let stage = StageId::named("windfalls");
    for number in 0..BESTS {
        let progress = &mut console.progress;
        progress.bests[stage.index()].ticks -= 1;
        progress.ghosts.submit(GhostOwner::of_stage(stage), &[100 + number]);
        progress.preferences.values.set_bookmark(GameId::Hop, Playable::Mode(number as usize % 2));
        progress.preferences.count_changes();
        store.save(&console).unwrap();
    }
    let in_ten_years = store.flash().erases * 200 * 3653 / (u64::from(BESTS) * 32);
    println!("{in_ten_years} erases");
    assert!((1..100_000).contains(&in_ten_years));
}

struct CountingFlash {
    ram: RamFlash<Vec<u8>, 32>,
    erases: u64,
}

impl Flash for CountingFlash {
    type Error = core::convert::Infallible;
    const SECTORS: u32 = 32;
    const SPARE_SECTORS: u32 = 0;

    fn read(&mut self, offset: u32, bytes: &mut [u8]) -> Result<(), Self::Error> {
        self.ram.read(offset, bytes)
    }

    fn program(&mut self, offset: u32, bytes: &[u8]) -> Result<(), Self::Error> {
        self.ram.program(offset, bytes)
    }

    fn erase(&mut self, offset: u32) -> Result<(), Self::Error> {
        self.erases += 1;
        self.ram.erase(offset)
    }
}

#[test]
fn a_save_file_has_room_for_the_largest_save_twice_with_every_match_by_link() {
    let mut console = largest();
    for tag in 0..MAX_MATCHES as u32 {
        let mut turn = LinkMatch::first_turn(tag, 0, [u16::MAX; 2]);
        turn.shown = Some(([1; 1000].into(), [1; 512].into()));
        console.progress.link_matches.merge(turn);
    }
    assert_eq!(items(&console).len(), super::super::Item::ALL.len());
    let flash = RamFlash::<_, 32>(vec![0xFF; 32 * SECTOR_BYTES as usize]);
    let mut store = Store::open(flash, &mut Box::new(Console::new(0))).unwrap();
    assert_eq!(store.rewrite(&console).and_then(|()| store.write_second_copy(&console)), Ok(()));
}
