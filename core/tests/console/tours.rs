//! A stage's best, and the start of a fight.

use lob_core::{GameId, Start};

use crate::player::{Items, Player, items};
use crate::stages::{HIT, MISS, run_to_results};

const BESTS: u8 = 18;

#[test]
fn a_best_is_saved_and_a_worse_try_leaves_it() {
    let play = |saved: &Items, misses: usize| {
        let mut player = Player::with(saved, 0);
        player.console.play_from(GameId::Artillery, Start::Stage("first-shot")).unwrap();
        (0..misses).for_each(|_| _ = player.follow(MISS).finish_turn());
        run_to_results(player.follow(HIT));
        items(&player.console)
    };
    let good = play(&Items::new(), 0);
    let poor = play(&Items::new(), 2);
    assert_ne!(good[&BESTS], poor[&BESTS]);
    assert_eq!(play(&good, 2)[&BESTS], good[&BESTS]);
    assert_eq!(play(&poor, 0)[&BESTS], good[&BESTS]);
}

#[test]
fn a_double_tap_on_a_banner_fires_nothing() {
    let mut player = Player::at_title(1);
    player.console.play_from(GameId::Artillery, Start::Stage("hello-neighbour")).unwrap();
    player.follow("500 a:60 60 a:60 8000");
    assert!(player.checksums.is_empty());
}
