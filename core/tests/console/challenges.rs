use lob_core::SCREEN_SIZE;

use crate::player::Player;

/// For each challenge, the presses for each shot. The aim starts at 45 degrees, but for the first.
const SOLUTIONS: [&[&str]; 15] = [
    &["down*40 a:750"],
    &["up*35 a:1315"],
    &["up*20 a:1410"],
    &["down*40 a:310"],
    &["up*30 a:1415"],
    &["up*30 a:745"],
    &["down*40 a:960"],
    &["down*40 a:1110"],
    &["down*40 a:550"],
    &["up*30 a:1490"],
    &["down*35 a:1020"],
    &["right:1000 b 1000 right:700 x right*2 a up*30 a:1390"],
    &["left up*30 a:1385", "right up*5 a:1250"],
    &["up*15 a:1445"],
    &["x right*4 a down*40 a:1005", "up*10 a:1375", "up*70 x right*5 a a:1290"],
];

fn in_first_challenge() -> Player {
    let mut player = Player::at_title(0);
    player.follow("@artillery @challenges a a");
    player
}

#[test]
fn the_first_challenges_mark_stays_where_it_is_after_a_miss_or_a_restart() {
    let meter = |player: &Player| player.frame()[SCREEN_SIZE * 222..][80..210].to_vec();
    let mut player = in_first_challenge();
    let marked = meter(player.follow("100"));
    player.follow("a:1000").finish_turn();
    assert!(
        meter(player.follow("100")) == marked && meter(player.follow("y down a 100")) == marked
    );
}

#[test]
fn every_challenge_can_be_won_with_three_stars_one_after_another() {
    let mut player = in_first_challenge();
    for (index, shots) in SOLUTIONS.iter().enumerate() {
        for shot in *shots {
            player.follow(shot).finish_turn();
        }
        let outcome = (player.console.screen(), player.console.score());
        assert_eq!(outcome, ("artillery-results", 3), "challenge {}", index + 1);
        player.follow("a");
    }
    assert_eq!(player.console.screen(), "artillery-challenges");
}

#[test]
fn wasted_shots_cost_stars_and_then_the_challenge() {
    for (misses, stars) in [(1, 2), (2, 2), (3, 1), (5, 0)] {
        let mut player = in_first_challenge();
        for _ in 0..misses {
            player.follow("a:1600").finish_turn();
        }
        if stars > 0 {
            player.follow(SOLUTIONS[0][0]).finish_turn();
        }
        assert_eq!((player.console.screen(), player.console.score()), ("artillery-results", stars));
        assert_eq!(player.follow("a").console.screen(), "artillery");
    }
}
