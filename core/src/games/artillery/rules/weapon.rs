//! The weapons, and how a press becomes a launch.

use core::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use crate::ballistics::{Air, Drag, Vec2};

/// In degrees above level.
pub const ELEVATIONS: RangeInclusive<i32> = 5..=85;
/// Long enough that a thumb's 30 ms of error is less than a blast's width at long range.
pub const FULL_CHARGE_MS: u32 = 1600;
const MIN_SPEED: f32 = 200.0;
const MAX_SPEED: f32 = 1200.0;
const SPEED_A_MILLISECOND: f32 = (MAX_SPEED - MIN_SPEED) / FULL_CHARGE_MS as f32;
const GRAVITY: f32 = 900.0;

/// For whatever is too dense for the wind to move: grenades, bomblets and fighters.
pub const STILL_AIR: Air<Vec2> = Air::trusted(GRAVITY, Drag::None, Vec2::new(0.0, 0.0));

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Weapon {
    Shell,
    Grenade,
    Feather,
    Cluster,
    Roller,
    Digger,
    Dirt,
    Strike,
}

/// An explosion.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Blast {
    /// Of the crater.
    pub radius: i32,
    /// For a direct hit.
    pub damage: i32,
}

impl Weapon {
    pub const ALL: [Self; 8] = [
        Self::Shell,
        Self::Grenade,
        Self::Feather,
        Self::Cluster,
        Self::Roller,
        Self::Digger,
        Self::Dirt,
        Self::Strike,
    ];

    pub fn name(self) -> &'static str {
        ["Shell", "Grenade", "Feather", "Cluster", "Roller", "Digger", "Dirt ball", "Air strike"]
            [self as usize]
    }

    /// What a team begins a match with. `None` never runs out.
    pub fn rounds(self) -> Option<u8> {
        match self {
            Self::Shell => None,
            Self::Grenade => Some(3),
            Self::Strike => Some(1),
            _ => Some(2),
        }
    }

    /// Three good shells beat a fighter. A weapon that is harder to place hits harder.
    pub fn blast(self) -> Option<Blast> {
        let (radius, damage) = match self {
            Self::Shell => (20, 38),
            Self::Grenade => (26, 50),
            Self::Feather => (30, 55),
            Self::Cluster => (14, 16),
            Self::Roller => (22, 42),
            Self::Digger => (14, 30),
            Self::Dirt | Self::Strike => return None,
        };
        Some(Blast { radius, damage })
    }

    pub fn gravity(self) -> f32 {
        // The feather bomb hangs in the air, which gives the wind time to work.
        if self == Self::Feather { GRAVITY / 2.0 } else { GRAVITY }
    }

    pub fn air(self, wind: i32) -> Air<Vec2> {
        let drag = match self {
            Self::Grenade => Drag::None,
            Self::Feather => Drag::Linear(1.5),
            _ => Drag::Quadratic(0.0012),
        };
        Air::trusted(self.gravity(), drag, Vec2::new(wind as f32, 0.0))
    }
}

/// Everything that a player decides about a shot.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Order {
    pub weapon: Weapon,
    /// 1 for right and -1 for left.
    pub facing: i32,
    pub elevation: i32,
    pub charge_ms: u32,
}

impl Order {
    pub fn speed(&self) -> f32 {
        MIN_SPEED + SPEED_A_MILLISECOND * self.charge_ms.min(FULL_CHARGE_MS) as f32
    }

    /// The same order at the speed nearest to `speed` that a press can give.
    pub fn at_speed(self, speed: f32) -> Self {
        let charge_ms = ((speed - MIN_SPEED) * (1.0 / SPEED_A_MILLISECOND) + 0.5) as u32;
        Self { charge_ms: charge_ms.min(FULL_CHARGE_MS), ..self }
    }

    pub fn velocity(&self) -> Vec2 {
        let velocity = Vec2::from_degrees(self.elevation as f32, self.speed());
        Vec2::new(velocity.x * self.facing as f32, velocity.y)
    }
}
