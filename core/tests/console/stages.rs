//! Stages, their stars, and what the stars buy.

use lob_core::{GameId, SCREEN_SIZE, Start};

use crate::player::{Items, Player, items};

const STARS: u8 = 4;
const FIGHT: u8 = 14;
const PREFERENCES: u8 = 1;
pub const HIT: &str = "a:540";
pub const MISS: &str = "a:1600";

fn stages() -> Vec<(GameId, &'static str)> {
    let mut stages = Vec::new();
    for &game in GameId::ALL {
        game.list(|entry| stages.extend(entry.set.map(|_| (game, entry.id))));
    }
    stages
}

fn in_first_puzzle() -> Player {
    let mut player = Player::at_title(0);
    player.follow("@artillery @puzzles a");
    player
}

/// Stops at the results, or after ten minutes.
pub fn run_to_results(player: &mut Player) {
    let limit_ms = player.console.now_ms() + 600_000;
    while !player.console.screen().ends_with("results") && player.console.now_ms() < limit_ms {
        player.tick();
    }
}

#[test]
fn every_stages_kept_solution_earns_three_stars_whatever_the_seed_and_saves_none() {
    let mut short = Vec::new();
    for (seed, (game, id)) in stages().into_iter().enumerate() {
        let mut player = Player::at_title(seed as u64);
        player.console.demo_from(game, Start::Stage(id)).unwrap();
        run_to_results(&mut player);
        if player.console.stars() != Some(3) {
            short.push((id, player.console.stars()));
        }
        let saved = items(&player.console);
        assert!(!saved.contains_key(&STARS) && !saved.contains_key(&FIGHT), "{id}");
    }
    assert_eq!(short, [], "`cargo xtask solve` may mend them");
}

#[test]
fn doing_nothing_earns_no_star() {
    for (game, id) in stages() {
        let mut player = Player::at_title(1);
        player.console.play_from(game, Start::Stage(id)).unwrap();
        run_to_results(&mut player);
        assert_eq!(player.console.stars(), Some(0), "{id}");
    }
}

#[test]
fn a_stage_belongs_to_one_game() {
    assert!(
        Player::at_title(1).console.play_from(GameId::Hop, Start::Stage("first-shot")).is_err()
    );
}

#[test]
fn a_tap_on_a_stages_line_does_not_waste_its_first_shot() {
    let mut player = in_first_puzzle();
    player.follow("2000 a:100 6000").follow(HIT);
    run_to_results(&mut player);
    assert_eq!(player.console.stars(), Some(3));
}

#[test]
fn the_first_puzzles_mark_stays_where_it_is_after_a_miss_or_a_restart() {
    let meter = |player: &Player| player.frame()[SCREEN_SIZE * 222..][80..210].to_vec();
    let mut player = in_first_puzzle();
    let marked = meter(player.follow("100"));
    player.follow("a:1000").finish_turn();
    assert!(
        meter(player.follow("100")) == marked && meter(player.follow("y down a 100")) == marked
    );
}

#[test]
fn wasted_shots_cost_stars_and_then_the_stage_and_another_go_is_one_press() {
    for (misses, stars) in [(1, 2), (2, 2), (3, 1), (5, 0)] {
        let mut player =
            Player::with(&Items::from([(STARS, b"\x04\x02\x08headwind\x01\x07".into())]), 0);
        player.console.play_from(GameId::Artillery, Start::Stage("first-shot")).unwrap();
        for _ in 0..misses {
            player.follow(MISS).finish_turn();
        }
        if stars > 0 {
            player.follow(HIT);
        }
        run_to_results(&mut player);
        assert_eq!(player.console.stars(), Some(stars));
        let again = if stars > 0 { "600 x" } else { "600 a" };
        assert_eq!(player.follow(again).console.screen(), "artillery");
    }
}

#[test]
fn a_worse_try_takes_no_star_away() {
    let best = Items::from([(STARS, b"\x04\x02\x0afirst-shot\x01\x05".into())]);
    let mut player = Player::with(&best, 0);
    player.console.play_from(GameId::Artillery, Start::Stage("first-shot")).unwrap();
    player.follow(MISS).finish_turn();
    run_to_results(player.follow(HIT));
    assert_eq!(player.console.stars(), Some(2));
    assert_eq!(items(&player.console)[&STARS], b"\x04\x02\x0afirst-shot\x01\x07");
}

fn wears(player: &Player, id: &str) -> bool {
    items(&player.console)[&PREFERENCES].windows(id.len()).any(|bytes| bytes == id.as_bytes())
}

#[test]
fn an_unlock_has_one_ceremony_and_is_then_worn_in_every_game() {
    let mut player = in_first_puzzle();
    run_to_results(player.follow(HIT));
    let screens =
        ["700 a", "2200 a", "left a"].map(|presses| player.follow(presses).console.screen());
    assert_eq!(screens, ["unlock", "map", "artillery"]);
    run_to_results(player.follow(HIT));
    assert_eq!(player.follow("700 a").console.screen(), "map");

    let worn = Items::from([(PREFERENCES, items(&player.console)[&PREFERENCES].clone())]);
    assert!(wears(&player, "party"));
    for &game in GameId::ALL {
        let [plain, dressed] = [Items::new(), worn.clone()].map(|items| {
            let mut player = Player::with(&items, 1);
            player.console.play(game);
            player.follow("2500").frame()
        });
        let changed = plain.iter().zip(dressed).filter(|&(&one, other)| one != other).count();
        assert!((20..2000).contains(&changed), "{game:?}: {changed}");
    }
}

#[test]
fn released_stars_buy_what_they_are_enough_for_and_no_more() {
    // Seven stars, in format 1. The cap costs seven, and the cat beside it twelve.
    let stars = Items::from([(STARS, [&[4, 1, 3, 3, 1][..], &[0; 12]].concat())]);
    let mut player = Player::with(&stars, 0);
    player.follow("b right right a right a");
    assert!(wears(&player, "cap") && !wears(&player, "cat"));
}

#[test]
fn three_presses_of_a_start_play_and_carry_on_from_where_the_player_was() {
    // The page of goals names the stage.
    let goals = |player: &mut Player| {
        player.follow("y down down a").frame()[SCREEN_SIZE * 42..SCREEN_SIZE * 214].to_vec()
    };
    assert!(Player::at_title(1).follow("a a a").console.stars().is_some());

    let mut player = in_first_puzzle();
    run_to_results(player.follow(HIT));
    let saved = items(&player.console);
    let mut direct = Player::with(&saved, 1);
    direct.console.play_from(GameId::Artillery, Start::Stage("over-the-hill")).unwrap();
    assert!(goals(Player::with(&saved, 1).follow("a a a")) == goals(&mut direct));

    let saved = items(&Player::at_title(1).follow("@archery @volley").console);
    let mut player = Player::with(&saved, 1);
    assert_eq!(player.follow("a a").console.screen(), "archery");
    assert!(
        player.follow("y down down a").frame()
            == Player::at_title(1).follow("@archery @volley").frame()
    );
}

#[test]
fn a_hint_is_offered_at_the_third_failure() {
    let mut player = Player::at_title(0);
    player.console.play_from(GameId::Artillery, Start::Stage("down-the-chimney")).unwrap();
    let screens = [(); 3].map(|()| {
        // Dynamite, with no running away.
        player.follow("200 a");
        run_to_results(&mut player);
        assert_eq!(player.console.stars(), Some(0));
        player.follow("700 x").console.screen()
    });
    assert_eq!(screens, ["artillery", "artillery", "artillery-results"]);
    let words = |player: &Player| player.frame()[SCREEN_SIZE * 134..SCREEN_SIZE * 168].to_vec();
    let with_hint = words(&player);
    assert!(words(player.follow("x")) != with_hint);
    assert_eq!(player.follow("a").console.screen(), "artillery");
}

#[test]
fn a_fight_that_is_left_is_offered_from_the_title_and_the_map() {
    let mut player = Player::at_title(0);
    player.console.play_from(GameId::Artillery, Start::Stage("the-burrow")).unwrap();
    player.follow("up 300 a:1600").finish_turn();
    let saved = items(&player.console);
    assert_eq!(Player::with(&saved, 5).follow("a").console.screen(), "artillery-continue");

    for (choice, is_kept) in [("a a", true), ("up a", false)] {
        let mut from_the_map = Player::with(&saved, 5);
        assert_eq!(
            from_the_map.follow("a down a a right a").console.screen(),
            "artillery-continue"
        );
        assert_eq!(from_the_map.follow(choice).console.screen(), "artillery");
        assert_eq!(items(&from_the_map.console).contains_key(&FIGHT), is_kept);
    }
    let mut backing_out = Player::with(&saved, 5);
    assert_eq!(backing_out.follow("a down a a right a b").console.screen(), "map");
}
