//! Hop, through its buttons.

use crate::player::Player;

fn in_mode(id: &str) -> Player {
    let mut player = Player::at_title(3);
    player.follow(&format!("@hop @{id} a"));
    player
}

#[test]
fn a_fall_ends_an_endless_run_and_one_press_starts_the_next() {
    let mut player = in_mode("endless");
    assert_eq!(player.follow("a:100 2000").console.screen(), "hop");
    assert_eq!(player.follow("a:1400 3000").console.screen(), "hop-results");
    assert_eq!(player.follow("a").console.screen(), "hop");
}

#[test]
fn a_press_begun_in_the_air_counts_from_the_landing() {
    let score = |second: &str| {
        in_mode("endless").follow("a:660").follow(second).follow("1000").console.score()
    };
    // The first jump is in the air for about 400 ms more.
    assert!(score("200 a:860") > score("") && score("a:1060") > score(""));
}

#[test]
fn in_a_sprint_a_fall_only_costs_time() {
    let mut player = in_mode("sprint");
    assert_eq!(player.follow("a:1400 3000").console.screen(), "hop");
    assert!(player.follow("a:660 1000").console.score() > 0);
}

#[test]
fn the_ghost_waits_for_the_first_crouch_and_then_wins_if_left_to() {
    let mut player = in_mode("cpu-race");
    assert_eq!(player.follow("300000").console.screen(), "hop");
    assert_eq!(player.follow("a:660 300000").console.screen(), "hop-results");
}

#[test]
fn pass_and_play_ends_only_when_both_have_fallen_and_reports_the_first_score() {
    let mut player = in_mode("pass-and-play");
    let first = player.follow("a:660 1000 a:1400 3000").console.score();
    assert!(first > 0 && player.console.screen() == "hop");
    assert_eq!(
        (player.follow("a a:1400 3000").console.screen(), player.console.score()),
        ("hop-results", first)
    );
}

#[test]
fn b_or_a_pause_cancels_a_crouch() {
    for interruption in ["b", "y y"] {
        assert!(
            in_mode("endless")
                .follow(&format!("+a 600 {interruption} -a 4000"))
                .checksums
                .is_empty()
        );
    }
}

#[test]
fn what_it_has_learnt_of_a_thumb_never_changes_a_jump() {
    let scores = [620, 720].map(|habit_ms| {
        let mut player = in_mode("endless");
        for _ in 0..30 {
            player.follow(&format!("a:{habit_ms} 1000 a:1400 3000 a"));
        }
        [640, 660, 680].map(|press_ms| player.follow(&format!("a:{press_ms} 1000")).console.score())
    });
    assert!(scores[0] == scores[1] && scores[0][2] > 0, "{scores:?}");
}
