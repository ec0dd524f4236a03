//! A stage of Hop: a row of platforms that ends on a podium. Lengths are in pixels.

mod check;
mod text;

use core::ops::RangeInclusive;

use heapless::Vec;
use serde::{Deserialize, Serialize};

pub(crate) use self::text::{KEYS, read};
use crate::typeface::TextBox;
use crate::{Goal, LookId, Name, WorldId};

const GAP: RangeInclusive<i32> = 80..=210;
const SIZE: RangeInclusive<i32> = 30..=70;
const HEIGHT: RangeInclusive<i32> = 0..=48;
const HEARTS: RangeInclusive<i32> = 1..=5;
const GUIDED: RangeInclusive<i32> = 0..=99;
const LEVEL: RangeInclusive<i32> = 1..=4;
/// The room for a rival's name, in its marker at the screen's edge.
const RIVAL_NAME_BOX: TextBox = TextBox { lines: 1, width: 80 };

/// Hop's part of a stage.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct HopStage {
    /// What earns each star.
    pub goals: [Goal<HopGoal>; 3],
    /// The place, which gives the scenery and the tune.
    pub world: WorldId,
    /// The jumps, in order.
    pub jumps: Vec<Jump, 100>,
    /// This many falls end the stage.
    pub hearts: u8,
    /// This many of the first jumps show where they will land.
    pub guided: u8,
    /// Perfects in a row earn a fever, which doubles the points.
    pub has_fever: bool,
    /// Perfects in a row earn a shield, which catches one fall.
    pub has_shield: bool,
    /// A ghost that must be beaten to the end.
    pub rival: Option<HopRival>,
}

/// Where one jump can go.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Jump {
    /// Whether `near` is to the left, and not to the right.
    pub goes_left: bool,
    /// The platform, or the near way of a fork.
    pub near: Platform,
    /// The far way of a fork, which is to the other side.
    pub far: Option<Platform>,
}

/// Something to land on.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Platform {
    /// The distance from the last platform's centre to this one's.
    pub gap: u8,
    /// The platform's side, or its diameter.
    pub size: u8,
    /// The height above the lowest platforms' tops.
    pub height: u8,
    /// What the platform looks like, which also decides what it does.
    pub look: LookId,
    /// Where the platform's coin is, if it has one.
    pub coin: Option<Coin>,
    /// A wind blows against the jump to it, on and off.
    pub has_gust: bool,
    /// Fog hides the platform while the player crouches.
    pub has_fog: bool,
    /// The jump to it shows where it will land.
    pub has_ring: bool,
}

/// Where on its platform a coin is.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Coin {
    /// Short of the centre.
    Near,
    /// At the centre.
    Middle,
    /// Beyond the centre.
    Far,
}

/// The ghost in a race.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct HopRival {
    /// The rival's name on the screen.
    pub name: Name,
    /// How well the rival plays, from 1 to 4.
    pub level: u8,
}

/// Hop's own kinds of goal. Each number is the least that will do.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum HopGoal {
    /// Never fall.
    NoFalls,
    /// Take this many coins.
    Coins(u32),
    /// Land this many perfects.
    Perfects(u32),
    /// Land this many perfects in a row.
    InARow(u32),
    /// Find this many secrets.
    Secrets(u32),
    /// Take the far way at this many forks.
    FarWays(u32),
}
