//! Replay files: a seed, and the time of every press. `docs/files.md` has the format.

mod from_log;
mod read;
mod record;

use std::path::PathBuf;

use lob_core::Game;
use lob_core::runner::Entry;

pub use self::from_log::replay_from_log;
pub use self::record::Recorder;
use crate::opening::Opening;

const MAGIC: &str = "lob-replay";
const FORMAT: u64 = 1;
/// A week.
pub const LONGEST_MS: u64 = 7 * 24 * 60 * 60 * 1000;

#[derive(Debug, Default)]
pub struct Replay {
    /// For the errors that only its engine can find.
    pub path: PathBuf,
    pub seed: u64,
    /// The number of the rules that it was played under.
    pub rules: u32,
    /// With its line's number. `None` starts at power-on.
    pub opening: Option<(usize, Opening)>,
    /// The saved items that it began with, each with its line's number.
    pub saved: Vec<(usize, Vec<u8>)>,
    pub entries: Vec<Entry>,
    pub end_ms: u64,
}

pub fn game_named(name: &str) -> Result<Game, String> {
    Game::ALL.iter().copied().find(|game| game.name().eq_ignore_ascii_case(name)).ok_or_else(|| {
        let names: Vec<&str> = Game::ALL.iter().map(|game| game.name()).collect();
        format!("there is no game called `{name}`; the games are: {}", names.join(", "))
    })
}
