//! The balance table: the rounds that its figures come from, and its rows.

use lob_core::inspect::Level;
use lob_core::{GameId, Start};

use crate::rig::Rig;

/// The first seed of the rows that stages are tuned for. Tuning uses lower ones.
pub const FRESH_SEEDS: u64 = 1_000_000;

/// A row of the balance table.
pub struct Row<'a> {
    /// Who played, and how.
    pub player: &'a str,
    /// The figure that was measured.
    pub measured: &'a str,
    /// What the figure should be.
    pub goal: &'a str,
    /// `None` if the row has no goal.
    pub is_met: Option<bool>,
}

/// One game's part of the balance table.
pub struct Table<'a> {
    /// The game that is played.
    pub game: GameId,
    /// Whether to play only a sample of the rounds, as the tests do.
    pub is_sample: bool,
    /// Takes each row as it is finished.
    pub print: &'a mut dyn FnMut(Row<'_>),
}

impl Table<'_> {
    pub(crate) fn start(&self, start: Start<'_>, seed: u64) -> Rig {
        Rig::new(self.game, start, seed)
    }

    pub(crate) fn start_against(&self, level: Level, mode: &str, seed: u64) -> Rig {
        Rig::against(level, self.game, Start::Mode(mode), seed)
    }

    /// The ids of the stages in `tour` or `puzzles`, in order.
    pub(crate) fn stages(&self, set: &str) -> Vec<&'static str> {
        let mut ids = Vec::new();
        self.game.list(|entry| ids.extend((entry.set == Some(set)).then_some(entry.id)));
        ids
    }

    /// How many rounds to play for a figure.
    pub(crate) fn games(&self, full: u64, sample: u64) -> u64 {
        if self.is_sample { sample } else { full }
    }

    pub(crate) fn row(&mut self, player: &str, measured: &str, goal: &str, is_met: Option<bool>) {
        let player = &format!("{:?}: {player}", self.game);
        (self.print)(Row { player, measured, goal, is_met });
    }
}

pub fn median(values: &mut [u32]) -> u32 {
    values.sort_unstable();
    values[values.len() / 2]
}

pub fn percent(part: usize, whole: usize) -> f32 {
    100.0 * part as f32 / whole.max(1) as f32
}
