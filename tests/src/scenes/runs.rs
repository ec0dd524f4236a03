//! Runs as presses from the title, which the ordinary player makes on the desktop's core.

use lob_core::{Button, Console, GameId};
use lob_players::{Picking, RunPlayer, Skill};

use super::Scene;
use crate::script::{self, Edge};

/// Each game's busiest builds, with the seed and the round that they are played in. They are the
/// worst that `cargo xtask bench builds` finds.
pub const BUSIEST: [(GameId, u64, u8, [&str; 5]); 6] = [
    (GameId::Artillery, 1, 9, ["skipper", "trident", "splinters", "barrage", "heirloom"]),
    (GameId::Artillery, 64, 3, ["tailwind", "inferno", "last-gasp", "moon-shot", "spotter"]),
    (GameId::Archery, 84, 11, ["twin", "wildfire", "big-bang", "seeker", "firework"]),
    (GameId::Archery, 20, 5, ["twin", "ricochet", "rainbow", "corkscrew", "lightning"]),
    (GameId::Hop, 19, 3, ["second-sight", "mint", "lucky-charm", "red-carpet", "daredevil"]),
    (GameId::Hop, 1, 9, ["pogo", "rocket", "skimming-stone", "mint", "fever"]),
];

/// Follows a script from the title, and then plays so many rounds of the run that it has led to.
/// Returns every press, and when the last round ended.
fn play(game: GameId, save: &[Vec<u8>], lead_up: &str, rounds: usize) -> (Vec<Edge>, f64) {
    let mut console = Box::new(Console::new(1));
    save.iter().for_each(|item| console.import(item).unwrap());
    let to_core = |Edge(at_ms, name, down): Edge| lob_core::Edge {
        at_ms: at_ms as u64,
        button: Button::from_name(&name).unwrap(),
        down,
    };
    let lead_up = script::edges(Scene::START_MS, lead_up).0.into_iter().map(to_core);
    let player = RunPlayer { game, skill: Skill::Ordinary, picking: Picking::Suited, rank: 1 };
    let (edges, end_ms) = player.record(console, lead_up, rounds);
    let from_core =
        |edge: lob_core::Edge| Edge(edge.at_ms as f64, edge.button.name().into(), edge.down);
    (edges.into_iter().map(from_core).collect(), end_ms as f64)
}

impl Scene {
    /// So many rounds of a run from a blank save, on the course whose code is all zeros.
    pub fn of_run(game: GameId, rounds: usize) -> Self {
        let lead_up = format!("@{} x a @run a 300 a 300", game.name());
        let (edges, end_ms) = play(game, &[], &lead_up, rounds);
        Self { edges, end_ms, ..Self::play(&format!("{}: a run", game.name()), &lead_up, "") }
    }

    /// One round of a saved run, from 0, that has these perks.
    pub fn of_build(game: GameId, seed: u64, round: u8, perks: &[&str]) -> Self {
        let name = format!("{}: {} on seed {seed}, round {round}", game.name(), perks.join(","));
        let save = lob_players::saved_run(game, seed, round, perks);
        let lead_up = format!("@{} a 300", game.name());
        let (edges, end_ms) = play(game, &save, &lead_up, 1);
        // The player reads the choice for 2.5 s, and the round's start is a save.
        let from_ms = script::edges(Self::START_MS, &lead_up).1 + 2500.0;
        Self { has_build: true, save, edges, from_ms, end_ms, ..Self::play(&name, &lead_up, "") }
    }

    /// A page of a saved run with a full build, which these presses reach from the choice of round.
    pub(super) fn of_run_page(name: &str, presses: &str) -> Self {
        let (game, seed, round, perks) = BUSIEST[0];
        let save = lob_players::saved_run(game, seed, round, &perks);
        Self {
            has_build: true,
            save,
            ..Self::menu(name, &format!("@{} a 300 {presses}", game.name()))
        }
    }

    /// The same run's offer after that round.
    pub(super) fn of_offer() -> Self {
        let (game, seed, round, perks) = BUSIEST[0];
        let mut scene = Self::of_build(game, seed, round, &perks);
        let (presses, end_ms) = script::edges(scene.end_ms, "2500 a 1300");
        scene.edges.extend(presses);
        Self {
            name: "A run's offer".into(),
            is_menu: true,
            from_ms: end_ms - 1000.0,
            end_ms,
            ..scene
        }
    }
}
