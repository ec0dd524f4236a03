//! Writing replays: from a player's game, and from a handheld's log.

mod from_log;
mod record;

pub use lob_host::replay::{FORMAT, LONGEST_MS, MAGIC, Replay, game_named};

pub use self::from_log::replay_from_log;
pub use self::record::Recorder;
