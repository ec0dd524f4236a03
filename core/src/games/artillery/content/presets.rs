//! Sets of rules for a match.

use super::weapons::{Supply, Weapon};
use crate::id::handle;

/// The weapons that each team starts a match with.
#[derive(Clone, Copy, PartialEq)]
pub enum Kit {
    /// Every weapon up to this tier. Crates have the next tier's too.
    Tier(u8),
    /// The shell alone.
    Bare,
    /// The shell, and what the teams pick in turn.
    Draft,
}

pub struct PresetInfo {
    pub id: &'static str,
    pub name: &'static str,
    pub about: &'static str,
    pub kit: Kit,
    pub health: i32,
    /// The starting shield of each fighter whose team does not move first, tuned to make up for
    /// that.
    pub shield: i32,
    /// The range of the wind's strength, from 0 to 10 as the gauge shows it, in either direction.
    pub min_wind: i32,
    pub max_wind: i32,
    pub crate_percent: i32,
    pub barrels: usize,
    pub mines: usize,
    /// With a limit on each team's turns, the sea never rises, and health decides the match.
    pub turns_each: Option<u32>,
}

handle!(Preset for PresetInfo in PRESETS);

impl Preset {
    pub const CLASSIC: Self = Self::named("classic");
    pub const BASICS: Self = Self::named("basics");
    pub const REGULAR: Self = Self::named("regular");
    pub const TEN_TURNS: Self = Self::named("ten-turns");
    pub const DRAFT: Self = Self::named("draft");
}

impl Kit {
    /// Returns the starting rounds of each weapon, where `None` is no limit.
    pub fn rounds(self) -> [Option<u8>; Weapon::ALL.len()] {
        Weapon::ALL.map(|weapon| match (weapon.info().supply, self) {
            (Supply::Unlimited, _) => None,
            (Supply::Rounds(rounds), Self::Tier(tier)) if weapon.info().tier <= tier => {
                Some(rounds)
            }
            _ => Some(0),
        })
    }

    pub fn crates_may_hold(self, weapon: Weapon) -> bool {
        weapon.is_scarce() && !matches!(self, Self::Tier(tier) if weapon.info().tier > tier + 1)
    }
}

const CLASSIC: PresetInfo = PresetInfo {
    id: "classic",
    name: "Classic",
    about: "Every weapon",
    kit: Kit::Tier(2),
    health: 100,
    shield: 10,
    min_wind: 3,
    max_wind: 10,
    crate_percent: 30,
    barrels: 5,
    mines: 2,
    turns_each: None,
};

static PRESETS: &[PresetInfo] = &[
    CLASSIC,
    PresetInfo {
        id: "basics",
        name: "Basics",
        about: "Five weapons, and a breeze",
        kit: Kit::Tier(0),
        min_wind: 0,
        max_wind: 4,
        mines: 0,
        ..CLASSIC
    },
    PresetInfo {
        id: "regular",
        name: "Regular",
        about: "Twelve weapons",
        kit: Kit::Tier(1),
        max_wind: 7,
        ..CLASSIC
    },
    PresetInfo {
        id: "one-shot",
        name: "One shot",
        about: "Any hit is the last",
        kit: Kit::Tier(0),
        health: 1,
        shield: 0,
        crate_percent: 0,
        ..CLASSIC
    },
    PresetInfo { id: "gale", name: "Gale", about: "The wind never drops", min_wind: 8, ..CLASSIC },
    PresetInfo {
        id: "crates-only",
        name: "Crates only",
        about: "Fetch your own weapons",
        kit: Kit::Bare,
        crate_percent: 100,
        ..CLASSIC
    },
    PresetInfo {
        id: "powder-keg",
        name: "Powder keg",
        about: "Barrels and mines all over",
        barrels: 14,
        mines: 5,
        ..CLASSIC
    },
    PresetInfo {
        id: "draft",
        name: "Draft",
        about: "Take turns to pick weapons",
        kit: Kit::Draft,
        ..CLASSIC
    },
    // A match by link has these rules, under which its state stays small.
    PresetInfo {
        id: "ten-turns",
        name: "Ten turns",
        about: "Then the most health wins",
        kit: Kit::Tier(1),
        health: 70,
        max_wind: 7,
        crate_percent: 0,
        barrels: 2,
        mines: 0,
        turns_each: Some(10),
        ..CLASSIC
    },
];
