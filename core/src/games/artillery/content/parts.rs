//! The parts that a weapon is put together from: a launch, a flight and an effect.

use crate::ballistics::{Air, Drag, Vec2};
use crate::graphics::Colour;

/// In pixels a second squared.
pub const GRAVITY: f32 = 900.0;

/// The speeds that a tap and a full charge give, in pixels a second.
#[derive(Debug, PartialEq)]
pub struct Launch {
    pub min_speed: f32,
    pub max_speed: f32,
}

/// Anything that flies: what a weapon fires, or what another missile lets go.
#[derive(Debug, PartialEq)]
pub struct Missile {
    pub flight: Flight,
    pub effect: Effect,
    pub look: Look,
    pub smoke: Option<Smoke>,
}

#[derive(Debug, PartialEq)]
pub struct Flight {
    pub gravity: f32,
    pub drag: Drag,
    pub contact: Contact,
}

impl Flight {
    pub fn air(&self, wind: i32) -> Air<Vec2> {
        Air::trusted(self.gravity, self.drag, Vec2::new(wind as f32, 0.0))
    }
}

/// What a missile does when it meets the ground or a fighter. Each ends in its effect.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Contact {
    Burst,
    /// The fuse burns from the throw.
    Bounce {
        fuse_ticks: u16,
    },
    /// Along the ground, until it stops or meets a fighter.
    Roll {
        max_ticks: u16,
    },
    /// Straight on through the ground.
    Bore {
        length: f32,
        radius: i32,
    },
    /// Lies where it fell, while a plane goes over.
    Flare {
        ticks: u16,
    },
}

/// What happens where a missile ends.
#[derive(Debug, PartialEq)]
pub enum Effect {
    Blast(Blast),
    Mound {
        radius: i32,
    },
    /// Lets other missiles go, with or without a blast of its own.
    Spawn(Spawn, Option<Blast>),
}

impl Effect {
    pub fn blast(&self) -> Option<Blast> {
        match *self {
            Self::Blast(blast) => Some(blast),
            Self::Spawn(_, blast) => blast,
            Self::Mound { .. } => None,
        }
    }

    pub fn does_damage(&self) -> bool {
        !matches!(self, Self::Mound { .. })
    }
}

/// An explosion.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Blast {
    /// Of the crater.
    pub radius: i32,
    /// For a direct hit.
    pub damage: i32,
}

/// One missile in the middle, and so many pairs to either side of it.
#[derive(Debug, PartialEq)]
pub struct Spawn {
    pub missile: &'static Missile,
    pub pairs: i32,
    pub pattern: Pattern,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Pattern {
    /// Thrown up, each so many pixels a second further out.
    Fountain { spread: i32 },
    /// Dropped from above the world, so many pixels apart.
    Rain { spacing: i32 },
}

/// How a missile is drawn.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Look {
    Ball(i32, Colour),
    /// A ball with a mark that turns as it goes.
    Wheel(i32, Colour),
    /// A ball that blinks white.
    Beacon(i32, Colour),
    /// The weapon's icon, swaying.
    FloatingIcon,
    /// The weapon's icon, shaking.
    ShakingIcon,
}

/// What it leaves behind it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Smoke {
    pub speed: i32,
    pub ticks: i32,
    pub colours: &'static [Colour],
}
