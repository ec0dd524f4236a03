//! Starting each mode by its id.

use lob_core::{GameId, Start};

use crate::player::{Player, items};

fn modes() -> Vec<(GameId, &'static str)> {
    let mut modes = Vec::new();
    for &game in GameId::ALL {
        game.list(|entry| modes.extend((entry.list == "modes").then_some((game, entry.id))));
    }
    modes
}

#[test]
fn every_mode_starts_in_play_by_its_id() {
    for (game, id) in modes() {
        let mut player = Player::at_title(1);
        player.console.play_from(game, Start::Mode(id)).unwrap();
        let screen = match id {
            "draft" => "artillery-draft",
            "run" | "daily" => "run-choice",
            _ => game.name(),
        };
        assert_eq!(player.follow("500").console.screen(), screen, "{id}");
    }
}

#[test]
fn the_cpu_scores_in_every_mode_and_a_demo_saves_nothing() {
    for (game, id) in modes() {
        let mut player = Player::at_title(1);
        player.console.demo_from(game, Start::Mode(id)).unwrap();
        let before = items(&player.console);
        let mut best = 0;
        for _ in 0..200 {
            best = best.max(player.follow("1000").console.score());
        }
        assert!(best > 0 && player.checksums.len() > 10, "{id}");
        assert_eq!(items(&player.console), before, "{id}");
    }
}
