//! The player's best at a stage.

use serde::{Deserialize, Serialize};

use crate::games::common::stages::StageReport;

/// The highest score and the shortest time in which a stage has been finished. They may come from
/// different tries.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Best {
    pub score: u32,
    pub ticks: u32,
}

impl Best {
    /// A stage that has not been finished. Any real best replaces it.
    pub const NONE: Self = Self { score: 0, ticks: u32::MAX };

    pub fn of(report: &StageReport) -> Self {
        Self { score: report.score, ticks: report.ticks }
    }

    pub fn merge(&mut self, other: Self) {
        self.score = self.score.max(other.score);
        self.ticks = self.ticks.min(other.ticks);
    }
}
