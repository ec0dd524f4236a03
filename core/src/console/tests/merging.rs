//! Two saves merge to the same save in either order, and nothing that was earned is lost.

use std::collections::BTreeMap;

use super::super::progress::records::{RecordTable, Unit};
use super::super::progress::unfinished::Slot;
use super::super::unlocks::Unlock;
use super::*;
use crate::games::common::stages::{Goals, StageResult};
use crate::games::stages::StageId;
use crate::initials::Initials;

const BATTLES: [Start<'_>; 4] = [
    Start::Mode("quick-match"),
    Start::Mode("draft"),
    Start::Mode("survival"),
    Start::Stage("the-mason"),
];

/// Makes random changes of every kind that a player can make to a save.
fn change_at_random(console: &mut Console, random: &mut Random) {
    for _ in 0..random.between(0, 25) {
        let progress = &mut console.progress;
        let values = &mut progress.preferences.values;
        let stage = random.pick(&StageId::ALL[..12]);
        match random.between(0, 11) {
            0 => values.settings.volume = random.between(0, 4) as usize,
            1 => values.worn = values.worn.with(random.pick(&Unlock::ALL)),
            2 => progress.cards_seen[random.between(0, 3) as usize] = true,
            3 => progress.note_failure(stage),
            4 => {
                let goals = Goals::from_met([true, random.chance(50), random.chance(50)]);
                progress.record_stage(stage, StageResult { goals, reason: "" });
            }
            5 => {
                progress.hop.best_platform += random.between(0, 9) as u32;
                progress.hop.missions_done |= 1 << random.between(0, 9);
                progress.hop.calibration.record(600.0, random.between(550, 650) as f32, 0);
            }
            6..=9 => {
                let table = RecordTable::named(random.pick(&["hop-endless-2", "hop-sprint-2"]));
                progress.records.submit(
                    table,
                    random.bits(),
                    random.between(1, 12) as u32,
                    Initials::DEFAULT,
                );
                progress.records.set_initials(table, 0, Initials([random.between(0, 2) as u8; 3]));
            }
            _ => play_a_battle(console, random),
        }
        console.tick();
    }
}

/// Starts, continues or replaces a battle, and leaves it unfinished.
fn play_a_battle(console: &mut Console, random: &mut Random) {
    console.play_from(GameId::Artillery, random.pick(&BATTLES)).unwrap();
    if matches!(console.screen, Screen::Offer(_)) {
        if random.chance(70) {
            choose_continue(console);
            tap(console, &[Button::A]);
        } else {
            tap(console, &[Button::Up, Button::A]);
        }
    }
    let mut player = RandomPlayer::new(random.bits().into());
    for _ in 0..random.between(0, 500) {
        player.play(console);
        console.tick();
    }
    player.let_go(console);
    console.go_to_title();
}

/// The five best, worked out from both sides' tables. A record that both have counts once.
fn best_five(table: RecordTable, sides: [&Console; 2]) -> Vec<u32> {
    let records = sides.into_iter().flat_map(|side| side.progress.records.table(table));
    let by_tag: BTreeMap<u32, u32> = records.map(|record| (record.tag, record.result)).collect();
    let mut results: Vec<u32> = by_tag.into_values().collect();
    results.sort_unstable();
    if table.info().unit == Unit::Points {
        results.reverse();
    }
    results.truncate(5);
    results
}

#[test]
fn merging_is_the_same_in_either_order_changes_nothing_the_second_time_and_loses_nothing() {
    let pairs = crate::soak::size(5000, 150);
    let mut shared_rounds = 0;
    for seed in 0..pairs {
        let random = &mut Random::new(seed);
        let mut ancestor = Box::new(Console::new(3 * seed));
        change_at_random(&mut ancestor, random);
        let [one, other] = [1, 2].map(|side| {
            let mut console = console_with(&items(&ancestor), 3 * seed + side);
            change_at_random(&mut console, random);
            console
        });
        let merged = console_with(&[items(&one), items(&other)].concat(), 0);
        let both = items(&merged);
        assert_eq!(
            items(&console_with(&[items(&other), items(&one)].concat(), 0)),
            both,
            "seed {seed}"
        );
        for again in [&one, &other, &ancestor, &merged] {
            assert_eq!(
                items(&console_with(&[both.clone(), items(again)].concat(), 0)),
                both,
                "seed {seed}"
            );
        }

        for stage in StageId::ALL {
            let bits = |console: &Console| stage.goals(&console.progress.goals).bits();
            assert_eq!(bits(&merged), bits(&one) | bits(&other), "seed {seed}");
        }
        let best = |console: &Console| console.progress.hop.best_platform;
        assert_eq!(best(&merged), best(&one).max(best(&other)), "seed {seed}");
        for table in RecordTable::ALL {
            let results: Vec<u32> =
                merged.progress.records.table(table).iter().map(|record| record.result).collect();
            assert_eq!(results, best_five(table, [&one, &other]), "seed {seed}");
        }
        for slot in Slot::ALL {
            let round = |console: &Console| {
                console
                    .progress
                    .unfinished
                    .get(slot)
                    .map(|(header, saved)| (header.tag, saved.stamp()))
            };
            // A round comes from the side that changed it.
            for (changed, unchanged) in [(&one, &other), (&other, &one)] {
                if round(unchanged) == round(&ancestor) {
                    assert_eq!(round(&merged), round(changed), "seed {seed}, {slot:?}");
                    shared_rounds += u32::from(round(&ancestor).is_some());
                }
            }
        }
        let volume = |console: &Console| console.progress.preferences.values.settings.volume;
        if items(&other).first() == items(&ancestor).first() {
            assert_eq!(volume(&merged), volume(&one), "seed {seed}");
        }
    }
    assert!(shared_rounds > 50, "{shared_rounds}");
}

#[test]
fn a_round_that_is_played_on_or_ended_in_another_copy_is_left_in_this_one() {
    let mut here = Box::new(Console::new(1));
    here.play(GameId::Artillery);
    wait(&mut here, 300);
    here.pause();
    let mut there = console_with(&items(&here), 2);
    let follow = |here: &mut Console, there: &Console| {
        there.export(|item| here.import(item).unwrap());
        here.tick();
        here.screen()
    };
    assert_eq!(follow(&mut here, &there), "paused");

    tap(&mut there, &[Button::A]);
    choose_continue(&mut there);
    tap(&mut there, &[Button::A, Button::Left]);
    assert_eq!(follow(&mut here, &there), "artillery-continue");
    choose_continue(&mut here);
    assert_eq!(idle_outcome(&here), idle_outcome(&there));

    tap(&mut there, &[Button::Y, Button::Up, Button::A, Button::Up, Button::A]);
    assert_eq!(follow(&mut here, &there), "artillery-menu");
    assert!(here.progress.unfinished.latest_first().is_empty());
}
