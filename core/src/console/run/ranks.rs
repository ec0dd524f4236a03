//! The ranks of a run. Each has the rules of those below it, and one more.

use serde::Serialize;

/// The rules, in the order that the ranks add them, from rank 2.
#[derive(Clone, Copy)]
pub enum RankRule {
    CostlyOffers,
    TwistedLastAct,
    SteepTargets,
    FewerHearts,
    TwoBossTwists,
    SmallOffers,
    NoHeartsForSale,
}

const ABOUT: [&str; Rank::COUNT] = [
    "The plain run",
    "A new offer costs 2 more",
    "Act 3 is all twists",
    "Targets climb faster",
    "One heart fewer",
    "A boss has two twists",
    "An offer has two perks",
    "No hearts are for sale",
];

#[derive(Clone, Copy, Debug, PartialEq, PartialOrd, Serialize)]
pub struct Rank(u8);

impl Rank {
    pub const COUNT: usize = 8;

    /// The rank with this number, or else the nearest.
    pub fn numbered(number: u8) -> Self {
        Self(number.clamp(1, Self::COUNT as u8))
    }

    pub fn number(self) -> u8 {
        self.0
    }

    pub fn has(self, rule: RankRule) -> bool {
        self.0 >= rule as u8 + 2
    }

    /// The rule that this rank adds, in words.
    pub fn about(self) -> &'static str {
        ABOUT[usize::from(self.0 - 1)]
    }
}
