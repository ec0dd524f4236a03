use lob_core::{Button, Console, Edge, GameId};
use rand_xoshiro::SplitMix64;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

use crate::player::Player;

#[test]
fn the_help_card_is_shown_only_once() {
    let mut player = Player::at_title(1);
    let screens = ["@artillery", "@quick-match", "a", "y", "up a", "a"]
        .map(|presses| player.follow(presses).console.screen());
    assert_eq!(
        screens,
        ["artillery-menu", "help", "artillery", "paused", "artillery-menu", "artillery"]
    );
}

#[test]
fn the_press_that_leaves_a_menu_never_fires() {
    for presses in [
        "@artillery @quick-match a:2500",
        "@artillery @quick-match a 1500 x a:700",
        "@artillery @quick-match a 1500 y a:700",
    ] {
        assert!(
            Player::at_title(1).follow(presses).follow("9000").checksums.is_empty(),
            "{presses}"
        );
    }
    assert!(
        !Player::at_title(1)
            .follow("@artillery @quick-match a 1500 a:700 9000")
            .checksums
            .is_empty()
    );
}

#[test]
fn a_tap_on_the_banner_only_dismisses_it_but_a_hold_is_a_charge() {
    let after = |presses: &str| {
        Player::at_title(1)
            .follow("@artillery @quick-match a")
            .follow(presses)
            .follow("9000")
            .checksums
            .len()
    };
    assert_eq!((after("a:80"), after("a:700") > 0, after("a:80 700 a:80") > 0), (0, true, true));
}

#[test]
fn the_card_goes_back_to_the_pause_menu_that_it_came_from() {
    let mut player = Player::in_match(1);
    let screens =
        ["y down down a", "b", "b"].map(|presses| player.follow(presses).console.screen());
    assert_eq!(screens, ["help", "paused", "artillery"]);
}

#[test]
fn backing_out_of_the_tray_keeps_the_old_weapon() {
    let shot_after =
        |presses: &str| Player::in_match(2).follow(presses).follow("a:700").finish_turn();
    assert_eq!(shot_after("x right right b"), shot_after("400"));
    assert_ne!(shot_after("x right right a"), shot_after("400"));
}

#[test]
fn b_or_a_pause_cancels_a_charge() {
    for interruption in ["b", "y y"] {
        assert!(
            Player::in_match(1)
                .follow(&format!("+a 500 {interruption} 200 -a 9000"))
                .checksums
                .is_empty()
        );
    }
}

#[test]
fn a_pause_in_flight_or_hurrying_the_cpu_changes_no_outcome() {
    let two_turns = |meanwhile: &str| {
        let mut player = Player::in_match(3);
        player.follow("a:700 300").follow(meanwhile);
        ([player.finish_turn(), player.finish_turn()], player.console.now_ms())
    };
    let plain = two_turns("");
    let paused = two_turns("y 5000 y");
    let hurried = two_turns("+a");
    assert_eq!((paused.0, hurried.0), (plain.0, plain.0));
    assert!(hurried.1 + 2000 < plain.1);
}

#[test]
fn asking_for_the_whole_view_does_not_jump() {
    let shot_after =
        |presses: &str| Player::in_match(2).follow(presses).follow("a:700").finish_turn();
    assert_eq!(shot_after("1500 +b 400 -b 1000"), shot_after("3000"));
    assert_ne!(shot_after("1500 +b 100 -b 1300"), shot_after("3000"));
}

#[test]
fn a_rematch_is_one_press_and_a_new_world() {
    let mut player = Player::at_title(1);
    player.follow("@artillery down*4 a down down left a a");
    let first = player.console.checksum();
    for _ in 0..3600 {
        if player.console.screen() == "artillery" {
            player.follow("1000");
        }
    }
    assert_eq!(player.console.screen(), "artillery-results");
    assert_eq!(player.follow("700 a").console.screen(), "artillery");
    assert_ne!(player.console.checksum(), first);
}

#[test]
fn a_seed_set_at_the_first_press_is_as_good_as_one_given_at_the_start() {
    let mut early = Player::at_title(7);
    let mut late = Player::at_title(0);
    assert!(early.follow("500").frame() == late.follow("500").frame());
    late.console.set_seed(7);
    assert_eq!(
        early.follow("@artillery @quick-match a").console.checksum(),
        late.follow("@artillery @quick-match a").console.checksum()
    );
}

#[test]
fn an_edge_from_the_past_or_the_future_is_moved_into_the_next_tick() {
    let mut console = Box::new(Console::new(0));
    (0..3).for_each(|_| _ = console.tick());
    let taken = [0, 60, 55, u64::MAX]
        .map(|at_ms| console.input(Edge { at_ms, button: Button::Up, down: true }).at_ms);
    assert_eq!(taken, [50, 60, 60, 65]);
}

#[test]
fn pauses_between_shots_or_in_flight_change_no_outcome_in_any_game() {
    for (seed, &game) in (0..24).zip(GameId::ALL.iter().cycle()) {
        let mut random = SplitMix64::seed_from_u64(seed);
        let shots: Vec<[u32; 3]> = (0..8).map(|_| [(); 3].map(|()| random.next_u32())).collect();
        let [plain, paused] = [false, true].map(|pauses| {
            let mut player = Player::at_title(seed);
            player.console.play(game);
            for [held, before, after] in &shots {
                // Three ticks are 50 ms. Whole threes keep a press at the same place in its tick.
                for (rest, roll) in [(before, held), (after, before)] {
                    (0..3 * (rest % 40)).for_each(|_| player.tick());
                    if pauses && player.console.screen() == game.name() {
                        player.pause_for(3 * (1 + roll % 50));
                    }
                    if rest == before {
                        player.follow(&format!("a:{}", 550 + 50 * (held % 6)));
                    }
                }
                (0..90).for_each(|_| player.tick());
            }
            (player.checksums.clone(), player.console.score())
        });
        assert!(!plain.0.is_empty());
        assert_eq!(plain, paused, "{game:?}, seed {seed}");
    }
}
