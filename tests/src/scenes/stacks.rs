//! The moments at which the firmware's stack is deepest, by the frames in `cargo xtask sizes`.

use super::BUSIEST;
use crate::handheld::{Scenario, saves};
use crate::repository;

/// Each scenario with its name. Large values are made when a round starts and when a save is read.
pub fn deep_stacks(board: &'static str) -> Vec<(&'static str, Scenario)> {
    let new = |presses: &str| Scenario::new(board, presses);
    let continuing = |path: &str| {
        let file = std::fs::read(repository(&format!("tests/fixtures/{path}.save"))).unwrap();
        new("a 300 a 600 a a:300 300").with_save(&file[16..])
    };
    let mut scenarios = vec![
        ("A fight", new("a a a 300 a 300 a:300 300")),
        ("An Archery stage", new("down a a a 300")),
        ("A Hop stage", new("up a a a 300")),
        ("Hop's learner", new("@hop x a @watch up up a a 300")),
        ("A match of format 1", continuing("0.1.0/saves/full")),
        ("A fight of format 2", continuing("0.2.0/saves/the-mason")),
        ("A full save region", new("a a 300").with_save(&saves::well_used())),
    ];
    for (game, seed, round, perks) in BUSIEST.into_iter().step_by(2) {
        let save = lob_players::saved_run(game, seed, round, &perks);
        // The round is started, and then left and continued.
        let presses =
            format!("@{} a 300 a 300 a 300 a:700 300 y up a 300 a 300 a 300", game.name());
        scenarios.push((game.name(), new(&presses).with_save(&saves::with_items(&save))));
    }
    for (_, scenario) in &mut scenarios {
        scenario.draw_only_pictures();
    }
    scenarios
}
