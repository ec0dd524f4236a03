//! Replay files: a seed, and the time of every press. `docs/files.md` has the format.

mod from_log;
mod read;
mod record;

use lob_core::{Battery, Edge, Game};

pub use self::from_log::replay_from_log;
pub use self::record::Recorder;

const MAGIC: &str = "lob-replay";
const FORMAT: u64 = 1;
/// A week.
pub const LONGEST_MS: u64 = 7 * 24 * 60 * 60 * 1000;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Entry {
    Edge(Edge),
    Checksum {
        at_ms: u64,
        value: u32,
    },
    /// The window lost its focus.
    Pause {
        at_ms: u64,
    },
    /// The handheld switched its screen off.
    Sleep {
        at_ms: u64,
    },
    Battery {
        at_ms: u64,
        battery: Battery,
    },
}

impl Entry {
    pub fn at_ms(&self) -> u64 {
        match *self {
            Self::Edge(Edge { at_ms, .. })
            | Self::Checksum { at_ms, .. }
            | Self::Pause { at_ms }
            | Self::Sleep { at_ms }
            | Self::Battery { at_ms, .. } => at_ms,
        }
    }
}

impl std::fmt::Display for Entry {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{} ", self.at_ms())?;
        match *self {
            Self::Edge(Edge { button, down, .. }) => {
                write!(f, "{} {}", button.name(), if down { "down" } else { "up" })
            }
            Self::Checksum { value, .. } => write!(f, "checksum {value:08x}"),
            Self::Pause { .. } => f.write_str("pause"),
            Self::Sleep { .. } => f.write_str("sleep"),
            Self::Battery { battery: Battery { millivolts, is_charging }, .. } => {
                write!(f, "battery {millivolts}{}", if is_charging { " charging" } else { "" })
            }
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
    /// The saved items that it began with.
    pub saved: Vec<Vec<u8>>,
    pub entries: Vec<Entry>,
    pub end_ms: u64,
}

pub fn game_named(name: &str) -> Result<Game, String> {
    Game::ALL.iter().copied().find(|game| game.name().eq_ignore_ascii_case(name)).ok_or_else(|| {
        let names: Vec<&str> = Game::ALL.iter().map(|game| game.name()).collect();
        format!("there is no game called `{name}`; the games are: {}", names.join(", "))
    })
}
