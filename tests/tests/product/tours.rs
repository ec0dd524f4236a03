//! How a tour begins, and where a win leads: to a new hat, the next open stage, or an ending.

use lob_core::inspect::{self, course_with_seed, kept_solution};
use lob_core::stages::solution_seed;
use lob_core::{Button, Console, Edge, GameId, Start};

fn wait_until(console: &mut Console, at_ms: u64) {
    while console.next_tick_ms() <= at_ms {
        console.tick();
    }
}

/// Waits, taps A, and returns the screen that follows.
fn tap_after(console: &mut Console, wait_ms: u64) -> &'static str {
    for (after_ms, down) in [(wait_ms, true), (50, false)] {
        let at_ms = console.now_ms() + after_ms;
        wait_until(console, at_ms);
        console.input(Edge { at_ms, button: Button::A, down });
    }
    wait_until(console, console.now_ms() + 50);
    console.screen()
}

/// A console on a stage's results, after a person has played its kept solution. The stages in
/// `finished` have one star each.
fn after_winning(game: GameId, id: &str, finished: &[&str]) -> Box<Console> {
    let mut stars = vec![4, 2];
    for id in finished {
        stars.push(id.len() as u8);
        stars.extend(id.bytes().chain([1, 1]));
    }
    let mut console = Box::new(Console::new(1));
    console.import(&stars).unwrap();
    console.set_course(course_with_seed(solution_seed(kept_solution(id))));
    console.play_from(game, Start::Stage(id)).unwrap();
    for edge in lob_tests::solution_edges(id) {
        wait_until(&mut console, edge.at_ms);
        console.input(edge);
    }
    while !console.is_showing_results() && console.now_ms() < 600_000 {
        console.tick();
    }
    assert_eq!(console.stars(), Some(3), "{id}");
    console
}

/// Leaves the results and any ceremonies, and returns the screen that comes next.
fn go_on(console: &mut Console) -> &'static str {
    while tap_after(console, 2000) == "unlock" {}
    console.screen()
}

#[test]
fn each_tour_has_an_ending_of_about_fifteen_seconds_that_does_not_lead_back_to_its_boss() {
    for &game in GameId::ALL {
        let mut tour = Vec::new();
        game.list(|entry| tour.extend((entry.set == Some("tour")).then_some(entry.id)));
        let (last, earlier) = tour.split_last().unwrap();
        let console = &mut after_winning(game, last, earlier);
        assert_eq!(go_on(console), "ending", "{game:?}");
        assert_eq!([0, 11_000].map(|ms| tap_after(console, ms)), ["ending"; 2]);
        let after = tap_after(console, 4000);
        assert!(!["ending", "map", game.name()].contains(&after), "{game:?} went to {after}");
    }
}

#[test]
fn neither_next_nor_the_title_leads_to_a_locked_stage() {
    // Puzzle 15 is always open, and 16 is not.
    let console = &mut after_winning(GameId::Artillery, "final-exam", &[]);
    assert_eq!(go_on(console), "map");
    let restarted = &mut Box::new(Console::new(1));
    console.export(|item| restarted.import(item).unwrap());
    assert_eq!(tap_after(console, 3000), "artillery");
    assert_eq!([100; 3].map(|ms| tap_after(restarted, ms))[2], "artillery");
}

#[test]
fn quick_taps_do_not_skip_a_new_hat() {
    let console = &mut after_winning(GameId::Artillery, "first-shot", &[]);
    assert_eq!(tap_after(console, 2000), "unlock");
    assert_eq!([60; 6].map(|ms| tap_after(console, ms)), ["unlock"; 6]);
}

#[test]
fn letting_go_at_the_first_fights_mark_wins_it_in_three_shots_on_any_seed() {
    for seed in 0..40 {
        let console = &mut Box::new(Console::new(seed));
        console.play_from(GameId::Artillery, Start::Stage("hello-neighbour")).unwrap();
        tap_after(console, 500);
        for _ in 0..3 {
            wait_until(console, console.now_ms() + 1000);
            while !inspect::is_awaiting_player(console) && !console.is_showing_results() {
                console.tick();
            }
            wait_until(console, console.now_ms() + 2000);
            let Some(mark_ms) = inspect::battle(console).and_then(|scene| scene.guide_ms()) else {
                break;
            };
            let at_ms = console.now_ms();
            for (at_ms, down) in [(at_ms, true), (at_ms + u64::from(mark_ms), false)] {
                wait_until(console, at_ms);
                console.input(Edge { at_ms, button: Button::A, down });
            }
        }
        wait_until(console, console.now_ms() + 20_000);
        assert!(console.is_showing_results() && console.stars() > Some(0), "seed {seed}");
    }
}
