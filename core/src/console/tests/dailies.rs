//! A date's daily is the same for everybody, counts once, and adds to a streak.

use std::collections::BTreeSet;

use super::super::attempt::Standing;
use super::super::daily::daily_round;
use super::super::progress::dailies::DailyResult;
use super::*;
use crate::date::Date;

fn day(number: i32) -> Date {
    Date::new(2027, 3, 1).unwrap().plus_days(number)
}

/// Starts Hop's daily, in the place of any that is saved.
fn start(console: &mut Console, date: Date) -> Standing {
    console.set_date(date);
    console.play_from(GameId::Hop, Start::Mode("daily")).unwrap();
    if matches!(console.screen, Screen::Offer(_)) {
        tap(console, &[Button::Up, Button::A]);
    }
    console.screen = Screen::Play;
    wait(console, 40);
    tap(console, &[Button::A]);
    assert_eq!(console.screen(), "hop");
    console.attempt.unwrap().standing
}

fn streak(console: &Console, date: Date) -> u16 {
    console.progress.dailies[GameId::Hop as usize].streak(date)
}

#[test]
fn a_date_gives_one_round_whatever_the_seed_and_the_save_and_no_two_dates_are_alike() {
    let mut plain = Box::new(Console::new(1));
    let mut seasoned = Box::new(Console::new(2));
    seasoned.progress.runs.ranks_won.fill(5);
    seasoned.progress.preferences.values.worn.character =
        super::super::unlocks::Unlock::named("cat");
    for console in [&mut plain, &mut seasoned] {
        start(console, day(0));
    }
    assert_eq!(plain.checksum(), seasoned.checksum());
    let rounds = (0..1000)
        .flat_map(|number| GameId::ALL.iter().map(move |&game| daily_round(game, day(number))));
    assert!(rounds.map(|round| round.course.seed.number()).collect::<BTreeSet<_>>().len() >= 2998);
}

#[test]
fn the_first_try_counts_even_if_it_is_abandoned_and_it_leaves_a_saved_run_alone() {
    let mut console = Box::new(Console::new(1));
    console.play_from(GameId::Hop, Start::Mode("run")).unwrap();
    wait(&mut console, 400);
    assert_eq!(start(&mut console, day(0)), Standing::FirstTry);
    assert_eq!(start(&mut console, day(0)), Standing::Practice);
    assert_eq!(start(&mut console_with(&items(&console), 2), day(0)), Standing::Practice);
    assert_eq!(console.progress.unfinished.latest_first().len(), 2);
}

#[test]
fn a_streak_is_right_across_midnight_and_a_change_of_time_zone() {
    let mut console = Box::new(Console::new(1));
    start(&mut console, day(0));
    // Midnight comes in the middle of the run, which stays that of its own date.
    console.set_date(day(1));
    wait(&mut console, 60);
    assert_eq!((streak(&console, day(1)), streak(&console, day(2))), (1, 0));
    assert_eq!(start(&mut console, day(1)), Standing::FirstTry);
    // Flying east over the date line brings yesterday back.
    assert_eq!(start(&mut console, day(0)), Standing::Practice);
    assert_eq!(streak(&console, day(0)), 2);
    // Flying west skips a day, and a friend's link for it fills the gap.
    start(&mut console, day(3));
    assert_eq!(streak(&console, day(3)), 1);
    console.set_course(daily_round(GameId::Hop, day(2)).course);
    assert_eq!(start(&mut console, day(3)), Standing::FirstTry);
    assert_eq!(streak(&console, day(3)), 4);
    // A link for a day long past is only practice.
    console.set_course(daily_round(GameId::Hop, day(-1)).course);
    assert_eq!(start(&mut console, day(3)), Standing::Practice);
}

#[test]
fn a_handhelds_dial_starts_at_the_day_after_the_last() {
    let mut console = Box::new(Console::new(1));
    start(&mut console, day(5));
    let mut handheld = console_with(&items(&console), 2);
    for (game, wanted) in [(GameId::Hop, day(6)), (GameId::Archery, day(5))] {
        handheld.load(game);
        let Screen::Daily(page) = handheld.open_daily(None) else { panic!() };
        assert_eq!(page.date, wanted);
    }
}

#[test]
fn a_power_cut_at_any_tick_leaves_a_first_try_to_begin_or_to_continue() {
    let mut console = Box::new(Console::new(1));
    console.set_date(day(0));
    console.play_from(GameId::Hop, Start::Mode("daily")).unwrap();
    let mut player = RandomPlayer::new(1);
    let mut stored = Items::new();
    while console.attempt.unwrap().result.is_none() {
        // A cut may come between any two items of a save.
        player.play(&mut console);
        if !console.tick().is_time_to_save {
            continue;
        }
        for item in super::super::Item::in_writing_order() {
            let bytes = console.encode(item, &mut [0; _]).to_vec();
            stored.retain(|held| held[0] != bytes[0]);
            stored.push(bytes);
            let after_cut = console_with(&stored, 2);
            let dailies = &after_cut.progress.dailies[GameId::Hop as usize];
            let can_continue = !after_cut.progress.unfinished.latest_first().is_empty();
            let has_final_score = console.attempt.unwrap().result.is_some()
                && dailies.result(day(0)).is_some_and(|result| result.score == console.score());
            assert!(
                can_continue
                    || has_final_score
                    || !dailies.has_played(day(0)) && console.score() == 0
            );
        }
    }
    assert_eq!(streak(&console_with(&stored, 2), day(0)), 1);
}

#[test]
fn streaks_merge_to_those_of_all_the_dates_that_either_side_played() {
    for seed in 0..300 {
        let random = &mut Random::new(seed);
        let mut all = BTreeSet::new();
        let [one, other] = [(); 2].map(|()| {
            let mut console = Box::new(Console::new(0));
            for number in (0..14).filter(|_| random.chance(55)) {
                all.insert(number);
                let score = 1 + number as u32;
                let result = DailyResult {
                    date: day(number),
                    score,
                    round: 1,
                    is_won: false,
                    was_helped: false,
                };
                console.progress.dailies[GameId::Hop as usize].note(result);
            }
            items(&console)
        });
        let merged = console_with(&[one.clone(), other.clone(), one.clone()].concat(), 0);
        assert_eq!(items(&merged), items(&console_with(&[other, one].concat(), 0)));
        let dailies = &merged.progress.dailies[GameId::Hop as usize];
        let run_to = |last: i32| (0..=last).rev().take_while(|number| all.contains(number)).count();
        for number in 0..15 {
            assert_eq!(dailies.has_played(day(number)), all.contains(&number), "seed {seed}");
        }
        assert_eq!(usize::from(dailies.streak(day(14))), run_to(13));
        assert_eq!(usize::from(dailies.longest_streak), (0..14).map(run_to).max().unwrap());
    }
}

#[test]
fn a_date_that_is_too_old_to_be_remembered_never_counts_again() {
    let mut console = Box::new(Console::new(0));
    let dailies = &mut console.progress.dailies[0];
    for number in (0..100).step_by(2) {
        dailies.note(DailyResult {
            date: day(number),
            score: 1,
            round: 1,
            is_won: false,
            was_helped: false,
        });
    }
    assert!((0..100).step_by(2).all(|number| dailies.has_played(day(number))));
    assert!(!dailies.has_played(day(97)));
}
