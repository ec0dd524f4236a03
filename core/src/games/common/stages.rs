//! What the stages of every game have in common. Each is a file in `assets/stages`.

use lob_stages::Goal;
use serde::Serialize;

use crate::clock::TICKS_PER_SECOND;
use crate::graphics::Colour;
use crate::graphics::scenery::Backdrop;
use crate::sound::Tune;

/// A series of stages, each of which unlocks the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Set {
    Tour,
    Puzzles,
}

impl Set {
    pub const ALL: [Self; 2] = [Self::Tour, Self::Puzzles];

    pub fn id(self) -> &'static str {
        ["tour", "puzzles"][self as usize]
    }

    pub fn name(self) -> &'static str {
        ["Tour", "Puzzles"][self as usize]
    }
}

/// The scenery and the tune that the map has for a stage.
#[derive(Clone, Copy)]
pub struct Place {
    pub name: &'static str,
    pub backdrop: &'static Backdrop,
    /// The path's lit edge, its top and its side.
    pub ground: [Colour; 3],
    pub tune: Option<&'static Tune>,
}

/// Which of a stage's three goals have been met: a bit for each, and a star for each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Goals(u8);

impl Goals {
    pub const NONE: Self = Self(0);

    /// The first `count` goals, up to three.
    pub const fn first(count: u8) -> Self {
        Self(((1 << count) - 1) & 0b111)
    }

    pub fn from_bits(bits: u8) -> Option<Self> {
        (bits <= 0b111).then_some(Self(bits))
    }

    pub fn from_met(met: [bool; 3]) -> Self {
        Self(u8::from(met[0]) | u8::from(met[1]) << 1 | u8::from(met[2]) << 2)
    }

    pub fn has(self, goal: usize) -> bool {
        self.0 >> goal & 1 == 1
    }

    pub fn bits(self) -> u8 {
        self.0
    }

    pub fn stars(self) -> u8 {
        self.0.count_ones() as u8
    }

    pub fn add(&mut self, more: Self) {
        self.0 |= more.0;
    }
}

/// The totals by which the goals common to all games are judged.
#[derive(Clone, Copy)]
pub struct Totals {
    pub score: u32,
    pub ticks: u32,
    pub shots: u32,
}

/// How near the player is to one goal.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum GoalProgress {
    /// A goal with nothing to count, and whether it is met.
    Flag(bool),
    /// The player must reach `wanted`.
    AtLeast { name: &'static str, done: u32, wanted: u32 },
    /// The player must use no more than `limit`.
    AtMost { name: &'static str, used: u32, limit: u32 },
    /// The stage must be finished within `limit_seconds`.
    Time { ticks: u32, limit_seconds: u32 },
}

impl GoalProgress {
    /// A goal that this must never happen, and how often it has.
    pub const fn never(times: u32) -> Self {
        Self::AtMost { name: "", used: times, limit: 0 }
    }

    pub fn is_met(&self) -> bool {
        match *self {
            Self::Flag(is_met) => is_met,
            Self::AtLeast { done, wanted, .. } => done >= wanted,
            Self::AtMost { used, limit, .. } => used <= limit,
            Self::Time { ticks, limit_seconds } => ticks <= limit_seconds * TICKS_PER_SECOND,
        }
    }
}

/// How a try at a stage is going, or how it went.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct StageReport {
    pub score: u32,
    pub ticks: u32,
    pub goals: [GoalProgress; 3],
}

impl StageReport {
    /// `progress` judges the goals that only this game has.
    pub fn new<G>(
        goals: &[Goal<G>; 3],
        Totals { score, ticks, shots }: Totals,
        progress: impl Fn(&G) -> GoalProgress,
    ) -> Self {
        let goals = goals.each_ref().map(|goal| match *goal {
            Goal::Finish => GoalProgress::Flag(true),
            Goal::Score(wanted) => GoalProgress::AtLeast { name: "Score", done: score, wanted },
            Goal::Seconds(limit_seconds) => GoalProgress::Time { ticks, limit_seconds },
            Goal::Shots(limit) => GoalProgress::AtMost { name: "Shots", used: shots, limit },
            Goal::Own(ref own) => progress(own),
        });
        Self { score, ticks, goals }
    }
}

/// The outcome of one try at a stage.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct StageResult {
    pub goals: Goals,
    /// Why the stage was not finished, or why its other goals did not count, in a few words.
    pub reason: &'static str,
}

impl StageResult {
    pub fn finished(report: &StageReport) -> Self {
        Self { goals: Goals::from_met(report.goals.map(|goal| goal.is_met())), reason: "" }
    }

    /// The result of a stage that was not finished, in which no goal counts.
    pub const fn failed(reason: &'static str) -> Self {
        Self { goals: Goals::NONE, reason }
    }

    pub fn is_finished(&self) -> bool {
        self.goals.has(0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_goal_is_met_on_its_very_limit_and_not_past_it() {
        let totals = Totals { score: 50, ticks: 600, shots: 3 };
        let bits = |second, third| {
            let goals = [Goal::Finish, second, third];
            let report = StageReport::new(&goals, totals, |&own| GoalProgress::Flag(own));
            StageResult::finished(&report).goals.bits()
        };
        assert_eq!(bits(Goal::Score(50), Goal::Score(51)), 0b011);
        assert_eq!(bits(Goal::Seconds(9), Goal::Seconds(10)), 0b101);
        assert_eq!(bits(Goal::Shots(3), Goal::Shots(2)), 0b011);
        assert_eq!(bits(Goal::Own(false), Goal::Own(true)), 0b101);
    }
}
