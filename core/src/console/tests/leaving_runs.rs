//! Leaving a run gains and loses nothing: by closing, or by a power cut, at any tick.

use super::super::progress::unfinished::Slot;
use super::super::run::state::RunState;
use super::runs::{in_round, random_build};
use super::*;
use crate::games::common::Game;
use crate::games::common::scorer::ScoreSheet;

/// A console switched on with these items, and back in its run.
fn continued(game: GameId, items: &Items) -> Box<Console> {
    let mut console = console_with(items, 99);
    console.play_from(game, Start::Mode("run")).unwrap();
    choose_continue(&mut console);
    if console.screen == Screen::Ready {
        console.screen = Screen::Play;
    }
    console
}

/// How the run stands once any shot that is in the air has been scored.
fn settled(console: &mut Console) -> (RunState, Option<ScoreSheet>) {
    console.pad = crate::input::Pad::new();
    // A shot clock that has run out, or a race that the rival has won, is saved one tick before.
    wait(console, 2);
    while !console.is_awaiting_player() && !console.is_showing_results() {
        console.tick();
    }
    (
        console.active.run.as_ref().unwrap().state.clone(),
        console.active.scorer().map(|scorer| scorer.sheet),
    )
}

/// Plays a run at random for so many ticks. Returns the console, and what its host has written.
fn played(game: GameId, seed: u64, ticks: u32) -> (Box<Console>, Items) {
    let build = random_build(game, &mut Random::new(seed));
    let mut console = in_round(game, seed, (seed % 12) as u8, &build[..seed as usize % 6]);
    let mut flash = items(&console);
    let mut player = RandomPlayer::new(seed);
    let mut last_hold = 0;
    for tick in 0..ticks {
        if console.is_showing_results() {
            break;
        }
        player.play(&mut console);
        // A shot of Archery's is saved three ticks late, so no press ends just before the cut.
        if tick + 6 == ticks {
            player.let_go(&mut console);
            last_hold = 6;
        }
        if console.tick().is_time_to_save {
            flash = items(&console);
        }
        if last_hold > 0 {
            break;
        }
    }
    for _ in 0..last_hold {
        if console.tick().is_time_to_save {
            flash = items(&console);
        }
    }
    (console, flash)
}

#[test]
fn a_run_that_is_left_at_any_tick_has_the_same_score_hearts_and_perks_and_no_shot_back() {
    for &game in GameId::ALL {
        let mut places = std::collections::BTreeMap::<_, u32>::new();
        for seed in 0..crate::soak::size(4000, 150) {
            let ticks = Random::new(seed).between(10, 5000) as u32;
            let (mut console, flash) = played(game, seed, ticks);
            if console.is_showing_results() {
                continue;
            }
            *places.entry((console.screen(), console.is_awaiting_player())).or_default() += 1;
            let mut closed = continued(game, &items(&console));
            let mut cut = continued(game, &flash);
            let expected = settled(&mut console);
            assert_eq!(settled(&mut closed), expected, "{game:?} {seed}: closed");
            assert_eq!(settled(&mut cut), expected, "{game:?} {seed}: the power was cut");
        }
        assert!(
            places[&(game.name(), false)] > 10 && places[&(game.name(), true)] > 10,
            "{places:?}"
        );
        assert!(places.len() >= 4, "{places:?}");
    }
}

#[test]
fn a_rival_in_a_race_is_where_it_was_when_the_run_is_continued() {
    let mut console = in_round(GameId::Hop, 5, 3, &[]);
    console.input(Edge { at_ms: console.now_ms(), button: Button::A, down: true });
    wait(&mut console, 36);
    console.input(Edge { at_ms: console.now_ms(), button: Button::A, down: false });
    wait(&mut console, 1500);
    let ghost = |console: &Console| {
        let Current::Hop(game) = &console.active.current else { panic!("it is another game") };
        game.ghost()
    };
    assert!(ghost(&console).0 > 5);
    assert_eq!(ghost(&continued(GameId::Hop, &items(&console))), ghost(&console));
}

#[test]
fn the_coach_still_costs_the_record_after_the_run_is_continued() {
    let mut console = in_round(GameId::Archery, 1, 0, &[]);
    tap(&mut console, &[Button::X, Button::X]);
    let mut later = continued(GameId::Archery, &items(&console));
    wait(&mut later, 2);
    assert_eq!(later.attempt.unwrap().notes.no_record, Some("No record, with help"));
}

#[test]
fn a_saved_run_with_an_unknown_perk_is_kept_and_not_offered() {
    let console = in_round(GameId::Hop, 1, 2, &["rocket"]);
    let mut saved = items(&console);
    let key = Slot::named("hop-run").info().round_key;
    let item = saved.iter_mut().find(|item| item[0] == key).unwrap();
    let place = item.windows(6).position(|bytes| bytes == b"rocket").unwrap();
    item[place..place + 6].copy_from_slice(b"zephyr");
    let newer = item.clone();

    let mut later = console_with(&saved, 2);
    tap(&mut later, &[Button::Up, Button::A]);
    assert_eq!(later.screen(), "hop-menu");
    later.play_from(GameId::Hop, Start::Mode("run")).unwrap();
    assert_eq!(later.screen(), "replace");
    tap(&mut later, &[Button::A]);
    assert!(items(&later).contains(&newer));
}
