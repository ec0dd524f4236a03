//! Replay files: a seed, and the time of every press. `docs/files.md` has the format.

mod read;
mod record;

use lob_core::{Edge, Game};

pub use self::record::Recorder;

const MAGIC: &str = "lob-replay";
const FORMAT: u64 = 1;
/// A week.
pub const LONGEST_MS: u64 = 7 * 24 * 60 * 60 * 1000;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Entry {
    Edge(Edge),
    Checksum { at_ms: u64, value: u32 },
}

impl Entry {
    pub fn at_ms(&self) -> u64 {
        match *self {
            Self::Edge(Edge { at_ms, .. }) | Self::Checksum { at_ms, .. } => at_ms,
        }
    }
}

#[derive(Debug)]
pub struct Replay {
    pub seed: u64,
    /// The number of the rules that its checksums were made under.
    pub rules: u32,
    /// `None` starts at power-on.
    pub game: Option<Game>,
    pub entries: Vec<Entry>,
    pub end_ms: u64,
}

pub fn game_named(name: &str) -> Result<Game, String> {
    Game::ALL.iter().copied().find(|game| game.name().eq_ignore_ascii_case(name)).ok_or_else(|| {
        let names: Vec<&str> = Game::ALL.iter().map(|game| game.name()).collect();
        format!("there is no game called `{name}`; the games are: {}", names.join(", "))
    })
}
