//! Ways to drive the finished product, for its tests and benchmarks. They panic on any surprise.

pub mod chip;
pub mod desktop;
pub mod handheld;
pub mod manual;
pub mod menus;
pub mod picture;
pub mod profile;
pub mod scenes;
pub mod script;

use std::path::{Path, PathBuf};

/// A path in the repository.
pub fn repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(path)
}

/// Whether to run the long form of each test that has one, as `LOB_THOROUGH=1` asks.
pub fn is_thorough() -> bool {
    std::env::var_os("LOB_THOROUGH").is_some()
}

/// The replay files in a folder of the repository, in order. There is at least one.
pub fn replays_in(folder: &str) -> Vec<PathBuf> {
    files_in(folder, "replay")
}

/// Every stage, with its game.
pub fn stages() -> Vec<(lob_core::GameId, lob_core::CatalogEntry)> {
    let mut stages = Vec::new();
    for &game in lob_core::GameId::ALL {
        game.list(|entry| stages.extend(entry.set.map(|_| (game, entry))));
    }
    stages
}

/// The presses of a stage's kept solution, timed from the stage's start.
pub fn solution_edges(id: &str) -> Vec<lob_core::Edge> {
    let (game, _) = stages().into_iter().find(|(_, stage)| stage.id == id).unwrap();
    lob_players::solution_edges(game, id)
}

/// The items of a save in which a stage's kept solution has been played.
fn save_after_solution(id: &str) -> Vec<Vec<u8>> {
    let (game, _) = stages().into_iter().find(|(_, stage)| stage.id == id).unwrap();
    lob_host::save::items(&lob_players::console_after_solution(game, id))
}

/// The file of a built-in stage. Its solution is beside it.
pub fn stage_path(id: &str) -> PathBuf {
    let (game, stage) = stages().into_iter().find(|(_, stage)| stage.id == id).unwrap();
    let folder = format!("core/assets/stages/{}/{}", game.name(), stage.set.unwrap());
    let has_id = |path: &PathBuf| {
        lob_core::stages::id_of_file(&path.file_stem().unwrap().to_string_lossy()) == id
    };
    files_in(&folder, "stage").into_iter().find(has_id).unwrap()
}

/// Each release that has fixtures, with the number of its rules and of its save format.
pub const RELEASES: [(&str, u32); 2] = [("0.1.0", 1), ("0.2.0", 2)];

/// The save files that the releases made.
pub fn released_saves() -> Vec<PathBuf> {
    let folders = RELEASES.map(|(release, _)| format!("tests/fixtures/{release}/saves"));
    folders.iter().flat_map(|folder| files_in(folder, "save")).collect()
}

fn files_in(folder: &str, kind: &str) -> Vec<PathBuf> {
    let mut files: Vec<PathBuf> = std::fs::read_dir(repository(folder))
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .filter(|path| path.extension().is_some_and(|extension| extension == kind))
        .collect();
    assert!(!files.is_empty(), "{folder} has no {kind} files");
    files.sort();
    files
}

/// The path of a file that `cargo xtask test` builds first. Panics if it is missing.
pub fn built(path: &str) -> PathBuf {
    let path = repository(path);
    assert!(path.exists(), "{} is missing: run `cargo xtask test`", path.display());
    path
}
