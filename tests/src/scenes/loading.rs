//! The moments at which a round is built: its start, and continuing it from a save.

use lob_core::GameId;

use super::list::SIXTEEN;
use super::{BUSIEST, Scene};
use crate::{released_saves, script};

/// How long a start is watched for.
const START_MS: f64 = 400.0;
/// Continuing is watched from the title to the first moments of play.
const CONTINUING: &str = "100 a 100 a 1500 a 200";
/// Matches with the most to build or to catch up on, and when each is left.
const CROWDS: [(&str, f64); 3] = [
    ("Pulled back from 16, in caverns", 30_000.0),
    ("A chain of ten among 16", 10_500.0),
    ("A whole match of 16", 60_000.0),
];
/// The continuations whose ground takes longest to put back.
pub const SLOWEST_GROUNDS: [&str; 3] = [
    "Continuing 0.2.0/gale-long",
    "Continuing 0.1.0/flood",
    "Continuing Pulled back from 16, in caverns",
];
const RUN_ROUNDS: u8 = 12;
const RUN_SEEDS: u64 = 4;

/// A match of sixteen on each landscape, restarted. At its first start a save would hide a late frame.
pub fn match_starts() -> Vec<Scene> {
    let mut scenes = Vec::new();
    GameId::Artillery.list(|entry| {
        if entry.list == "landscapes" {
            let choices = format!("{SIXTEEN} down right*{}", scenes.len() + 1);
            let lead_up = format!("@artillery x a @custom-match {choices} a a 300 y down 300");
            scenes.push(Scene::play(&format!("Starting 16: {}", entry.id), &lead_up, "100 a 200"));
        }
    });
    scenes
}

/// The start of every mode and stage, and of each round of a few runs.
pub fn starts() -> Vec<Scene> {
    let mut scenes = super::list::modes();
    scenes.extend(crate::stages().into_iter().map(|(_, stage)| Scene::demo(stage.id)));
    for scene in &mut scenes {
        *scene = scene.part(scene.from_ms - 100.0, START_MS);
        scene.name = format!("Starting {}", scene.name);
        scene.is_demo = false;
    }
    for (game, _, _, perks) in BUSIEST.into_iter().step_by(2) {
        for (seed, round) in
            (0..RUN_SEEDS).flat_map(|seed| (1..RUN_ROUNDS).map(move |it| (seed, it)))
        {
            let name = format!("Starting {}: round {} of run {seed}", game.name(), round + 1);
            let save = lob_players::saved_run(game, seed, round, &perks);
            let lead_up = format!("@{} a 600", game.name());
            scenes.push(Scene { save, ..Scene::play(&name, &lead_up, "100 a 200") });
        }
    }
    scenes
}

/// Continuing each round that a release saved, some crowded matches, and the busiest rounds of runs.
pub fn continuations() -> Vec<Scene> {
    let continuing = |name: &str, game: GameId, mut save: Vec<Vec<u8>>| {
        // The preferences would move the title's cursor.
        save.retain(|item| item[0] != 1);
        let to_game = "down ".repeat(game as usize);
        Scene {
            save,
            ..Scene::play(&format!("Continuing {name}"), &format!("{to_game} 200"), CONTINUING)
        }
    };
    let mut scenes = Vec::new();
    for path in released_saves() {
        let console = lob_host::save::open(&std::fs::read(&path).unwrap()).console;
        if lob_host::save::summary(&console).contains("unfinished") {
            let release = path.ancestors().nth(2).and_then(|folder| folder.file_name()).unwrap();
            let name = format!("{}/{}", release.display(), path.file_stem().unwrap().display());
            scenes.push(continuing(&name, GameId::Artillery, lob_host::save::items(&console)));
        }
    }
    for (name, left_ms) in CROWDS {
        scenes.push(continuing(name, GameId::Artillery, super::named(name).save_at(left_ms)));
    }
    for (game, seed, round, perks) in BUSIEST {
        let played = Scene::of_build(game, seed, round, &perks);
        let save = played.save_at((played.from_ms + 3.0 * played.end_ms) / 4.0);
        scenes.push(continuing(&played.name, game, save));
    }
    scenes
}

impl Scene {
    /// The save's items, if the scene is left at this time.
    fn save_at(&self, left_ms: f64) -> Vec<Vec<u8>> {
        let mut console = lob_host::save::from_items(&self.save).unwrap();
        for script::Edge(at_ms, name, down) in self.edges.iter().filter(|edge| edge.0 < left_ms) {
            while console.next_tick_ms() <= *at_ms as u64 {
                console.tick();
            }
            let button = lob_core::Button::from_name(name).unwrap();
            console.input(lob_core::Edge { at_ms: *at_ms as u64, button, down: *down });
        }
        while (console.now_ms() as f64) < left_ms {
            console.tick();
        }
        lob_host::save::items(&console)
    }
}
