//! Archery, by a player who has only the screen and the buttons.

use lob_core::{Button, GameId, SCREEN_SIZE, Start};
use rand_xoshiro::SplitMix64;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

use crate::player::Player;

/// The colours of the sight at rest and its outline, of its ring when steady, and of the face's blue rings.
const WHITE: u16 = 0xFFFF;
const OUTLINE: u16 = 0x18A4;
const BLUE: u16 = 0x4D1D;
const FULL_DRAW_MS: f64 = 900.0;
const REACTION_MS: f64 = 200.0;
const TIMING_ERROR_MS: f64 = 30.0;

/// The middle of the box round every pixel of this colour, away from the readings at the edges.
fn find(player: &Player, colour: u16) -> Option<[i32; 2]> {
    let picture = player.picture(SCREEN_SIZE, 0);
    let places = (70 * SCREEN_SIZE..190 * SCREEN_SIZE)
        .filter(|&index| picture[index] == colour && (80..160).contains(&(index % SCREEN_SIZE)));
    let middle = |part: fn(usize) -> usize| {
        Some((places.clone().map(part).min()? + places.clone().map(part).max()?) as i32 / 2)
    };
    Some([middle(|index| index % SCREEN_SIZE)?, middle(|index| index / SCREEN_SIZE)?])
}

/// Finds the sight's dot, by its dark rim inside a white one. In a calm there is none, and it finds
/// the cross: the dark pixel from which four white arms reach.
fn find_sight(player: &Player) -> Option<[i32; 2]> {
    let picture = player.picture(SCREEN_SIZE, 0);
    let is_centre = |&index: &usize| {
        let mut arms = (1..=4).flat_map(|along| [along, along * SCREEN_SIZE]);
        picture[index] == OUTLINE
            && arms.all(|off| picture[index - off] == WHITE && picture[index + off] == WHITE)
    };
    let is_dot = |&index: &usize| {
        let is_ring =
            |off: usize, colour| picture[index - off] == colour && picture[index + off] == colour;
        [1, SCREEN_SIZE]
            .into_iter()
            .all(|step| is_ring(4 * step, OUTLINE) && is_ring(5 * step, WHITE))
    };
    let places = 70 * SCREEN_SIZE..190 * SCREEN_SIZE;
    let index = places.clone().find(is_dot).or_else(|| places.clone().find(is_centre))?;
    Some([index % SCREEN_SIZE, index / SCREEN_SIZE].map(|part| part as i32))
}

fn timing_error(random: &mut SplitMix64) -> f64 {
    let sum: f64 = (0..12).map(|_| f64::from(random.next_u32()) / f64::from(u32::MAX)).sum();
    (sum - 6.0) * TIMING_ERROR_MS
}

/// Looks, reacts, and moves the sight: by a timed hold when far off, and by taps when near.
fn shoot(player: &mut Player, random: &mut SplitMix64) {
    for _ in 0..14 {
        let sight = find_sight(player).unwrap();
        let face = find(player, BLUE).unwrap();
        player.follow(&REACTION_MS.to_string());
        for (off, ways) in
            [(face[0] - sight[0], ["left", "right"]), (face[1] - sight[1], ["up", "down"])]
        {
            let held_ms = if off.abs() > 8 { 130.0 + 9.0 * f64::from(off.abs()) } else { 50.0 };
            if off != 0 {
                player.follow(&format!(
                    "{}:{:.0}",
                    ways[usize::from(off > 0)],
                    (held_ms + timing_error(random)).max(10.0)
                ));
            }
        }
    }
    player.edge(0, Button::A, true);
    // The rings are seen closing, so there is no reaction time in the release.
    player.edge((FULL_DRAW_MS + timing_error(random)) as u64, Button::A, false);
    player.finish_turn();
}

#[test]
fn a_player_with_human_reactions_averages_seven_or_more_at_eighteen_and_thirty_metres() {
    let mut totals = [0; 2];
    for seed in 0..10 {
        let mut player = Player::at_title(seed);
        let mut random = SplitMix64::seed_from_u64(seed);
        player.console.play(GameId::Archery);
        for total in &mut totals {
            let before = player.console.score();
            (0..6).for_each(|_| shoot(&mut player, &mut random));
            *total += player.follow("a").console.score() - before;
        }
    }
    let averages = totals.map(|total| f64::from(total) / 60.0);
    println!("averages at 18 and 30 m: {averages:?}");
    assert!(averages.iter().all(|&average| average >= 7.0));
}

#[test]
fn a_draw_ended_by_b_a_pause_or_a_quick_release_shoots_no_arrow() {
    for presses in ["+a 900 b -a", "+a 900 y y -a", "a:100"] {
        let mut player = Player::at_title(1);
        assert!(
            player.follow("@archery @range a").follow(presses).follow("9000").checksums.is_empty(),
            "{presses}"
        );
        assert_eq!(player.follow("a:900 9000").checksums.len(), 1);
    }
}

#[test]
fn a_coached_round_sets_no_record() {
    let menu_after = |coach: &str| {
        let mut player = Player::at_title(1);
        player.follow("@archery @range a").follow(coach);
        while player.console.screen() == "archery" {
            player.follow("a:900 3000");
        }
        // The line under the menu, which shows the record if there is one.
        player.follow("b").picture(SCREEN_SIZE, 0)[194 * SCREEN_SIZE..210 * SCREEN_SIZE]
            .chunks(SCREEN_SIZE)
            .flat_map(|row| row[24..216].to_vec())
            .collect::<Vec<u16>>()
    };
    const GOLD: u16 = 0xFE67;
    assert!(menu_after("").contains(&GOLD) && !menu_after("x 100 x").contains(&GOLD));
}

#[test]
fn a_round_of_nothing_but_misses_is_no_record() {
    const GOLD: u16 = 0xFE67;
    let mut player = Player::at_title(1);
    player.follow("@archery @range a");
    for _ in 0..100 {
        if player.console.screen() == "archery" {
            player.follow("a:300 4000");
        }
    }
    assert_eq!(player.console.screen(), "archery-results");
    assert_eq!(player.console.score(), 0);
    assert!(
        !player.follow("b").picture(SCREEN_SIZE, 0)[194 * SCREEN_SIZE..210 * SCREEN_SIZE]
            .contains(&GOLD)
    );
}

fn in_stage(id: &str) -> Player {
    let mut player = Player::at_title(1);
    player.console.play_from(GameId::Archery, Start::Stage(id)).unwrap();
    player
}

#[test]
fn a_pause_in_flight_holds_the_arrow_where_it_is() {
    let score = |pause: &str| {
        let mut player = in_stage("windfalls");
        player.follow("right*24 down*14 a:900 100").follow(pause);
        assert_eq!(player.console.score(), 0);
        player.follow(if pause.is_empty() { "3000" } else { "y 3000" }).console.score()
    };
    assert_eq!([score(""), score("y 9000")], [15; 2]);
}

#[test]
fn a_press_that_the_clock_cut_short_does_not_draw_the_next_arrow() {
    let mut player = in_stage("whiteout");
    assert_eq!(player.follow("3500 +a 3500 -a 1800").checksums.len(), 1);
}

#[test]
fn a_release_at_any_instant_looses_one_arrow_or_none() {
    for held_ms in (1..2600).step_by(37) {
        let turns = in_stage("windfalls").follow(&format!("a:{held_ms} 4000")).checksums.len();
        assert_eq!(turns, usize::from(held_ms >= 280), "{held_ms}");
    }
}

#[test]
fn the_press_that_hurries_the_last_score_leaves_the_results_up() {
    let mut player = Player::at_title(1);
    player.console.play_from(GameId::Archery, Start::Mode("gauntlet")).unwrap();
    for turn in 1..=3 {
        player.follow("a:300");
        while player.checksums.len() < turn {
            player.follow("a");
        }
    }
    assert_eq!(player.console.screen(), "archery-results");
}
