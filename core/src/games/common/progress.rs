//! What the player has done. The console saves it, in forms of its own.

use heapless::Vec;

use super::cards::Card;
use super::records::Records;
use super::{Code, GameId};

pub const MAX_STAGES: usize = 160;
/// When help has been used on more courses than this, the oldest is forgotten.
const MAX_HELPED: usize = 64;
/// A saved match must fit in a flash sector.
pub const MAX_MATCH_BYTES: usize = 3998;

/// Which of a stage's three goals have been met: a bit for each, and a star for each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize)]
pub struct Goals(u8);

impl Goals {
    pub const NONE: Self = Self(0);

    /// The first so many, up to three.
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

/// The sums from which Hop works out the player's timing.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Timing {
    pub sums: [[f32; 6]; 2],
    pub jumps: u32,
}

impl Timing {
    pub const NONE: Self = Self { sums: [[0.0; 6]; 2], jumps: 0 };
}

/// What Hop keeps from run to run.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct HopProgress {
    /// The furthest in Endless, where the flag stands.
    pub best_platform: u32,
    /// A bit for each, by its place in the table.
    pub missions_done: u32,
    /// How many jumps have landed with the new player's guide.
    pub guided_landings: u8,
}

impl HopProgress {
    pub const NONE: Self = Self { best_platform: 0, missions_done: 0, guided_landings: 0 };
}

pub struct Progress {
    pub cards_seen: [bool; Card::ALL.len()],
    pub records: Records,
    /// By each stage's place in the table.
    pub goals: [Goals; MAX_STAGES],
    pub timing: Timing,
    pub hop: HopProgress,
    /// The courses on which help has been used, oldest first. They set no record.
    pub helped: Vec<(GameId, Code), MAX_HELPED>,
    /// Artillery's unfinished match, as it is stored. Empty if there is none.
    pub saved_match: Vec<u8, MAX_MATCH_BYTES>,
}

impl Progress {
    pub const NONE: Self = Self {
        cards_seen: [false; _],
        records: Records::NONE,
        goals: [Goals::NONE; _],
        timing: Timing::NONE,
        hop: HopProgress::NONE,
        helped: Vec::new(),
        saved_match: Vec::new(),
    };

    pub fn note_help(&mut self, game: GameId, code: Code) {
        if self.helped.contains(&(game, code)) {
            return;
        }
        if self.helped.is_full() {
            self.helped.remove(0);
        }
        _ = self.helped.push((game, code));
    }
}
