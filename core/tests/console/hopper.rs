//! Hop, through its buttons.

use lob_core::{GameId, Start};

use crate::player::{Items, Player, items};

fn in_mode(id: &str) -> Player {
    let mut player = Player::at_title(3);
    player.follow(&format!("@hop @{id} a"));
    player
}

fn in_stage(id: &str) -> Player {
    let mut player = Player::at_title(1);
    player.console.play_from(GameId::Hop, Start::Stage(id)).unwrap();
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
        in_stage("first-steps").follow("a:630").follow(second).follow("1000").console.score()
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
fn a_press_in_rhythm_never_begins_the_second_players_run() {
    // The fall ends 2.1 s after the release, and only a run that has begun can end in results.
    let screens = ["2200 a", "2000 a:1000", "3000 a"].map(|presses| {
        in_mode("pass-and-play").follow(&format!("a:1400 {presses} a:1400 3000")).console.screen()
    });
    assert_eq!(screens, ["hop", "hop", "hop-results"]);
}

#[test]
fn a_stage_ends_with_its_last_heart() {
    let mut player = in_stage("pocket-money");
    let screens = [(); 5].map(|_| player.follow("a:1400 3000").console.screen());
    assert_eq!(screens, ["hop", "hop", "hop", "hop", "hop-results"]);
}

#[test]
fn the_flag_the_guide_and_missions_are_saved_by_id_and_a_later_releases_are_kept() {
    const HOP: u8 = 10;
    let later = b"\x04moon\x00";
    let saved = Items::from([(
        HOP,
        [&b"\x0a\x01\x04runs\x02\x00\x00\x08reach-10\x00"[..], later].concat(),
    )]);
    // With one mission done, the third on offer is to find a secret.
    let on_a_secret = |seed| {
        let mut player = Player::with(&saved, seed);
        player.console.play_from(GameId::Hop, Start::Mode("endless")).unwrap();
        let landed = player.follow("a:640 900").console.score();
        (player.follow("2500").console.score() > landed).then_some(player)
    };
    let mut player = (0..50).find_map(on_a_secret).expect("no first platform had a secret");
    let expected =
        [&b"\x0a\x01\x04runs\x02\x01\x01\x08reach-10\x00\x06secret\x00"[..], later].concat();
    assert_eq!(items(&player.console)[&HOP], expected);
    assert_eq!(player.follow("a:1400 4000").console.screen(), "hop", "its shield takes one fall");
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
fn hops_calibration_never_changes_a_jump() {
    let scores = [620, 720].map(|habit_ms| {
        let mut player = in_mode("endless");
        for _ in 0..30 {
            player.follow(&format!("a:{habit_ms} 1000 a:1400 3000"));
            // A record asks for three initials.
            for _ in 0..3 {
                if player.console.screen() != "hop" {
                    player.follow("a");
                }
            }
        }
        [640, 660, 680].map(|press_ms| player.follow(&format!("a:{press_ms} 1000")).console.score())
    });
    assert!(scores[0] == scores[1] && scores[0][2] > 0, "{scores:?}");
}
