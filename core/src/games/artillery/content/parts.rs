//! The parts that a weapon is put together from: a launch, a flight and an effect.

use super::objects::{Blast, ObjectKind};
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

impl Launch {
    pub const fn fixed(speed: f32) -> Self {
        Self { min_speed: speed, max_speed: speed }
    }

    /// Whether the length of the press matters.
    pub fn is_charged(&self) -> bool {
        self.max_speed > self.min_speed
    }
}

/// What using a weapon does to the turn.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Turn {
    Ends,
    /// One round is two shots, and the second ends the turn.
    TwoShots,
    GoesOn,
}

/// Anything that flies: what a weapon fires, or what another missile lets go.
#[derive(Debug, PartialEq)]
pub struct Missile {
    pub flight: Flight,
    pub effect: Effect,
    pub look: Look,
    pub smoke: Option<Smoke>,
}

impl Missile {
    /// What it does when it is used as it is meant to be: set off by A, if it can be.
    pub fn main_effect(&self) -> &Effect {
        if let Control::Trigger(effect) = self.flight.control { effect } else { &self.effect }
    }
}

#[derive(Debug, PartialEq)]
pub struct Flight {
    pub gravity: f32,
    pub drag: Drag,
    pub wind: Wind,
    pub contact: Contact,
    pub control: Control,
    /// It has its effect after so many ticks, wherever it is. That is what ends every turn.
    pub fuse_ticks: u16,
}

/// The air that a missile flies through.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Wind {
    None,
    /// Pixels a second for each of the gauge's hundred steps.
    Times(f32),
    /// Air of its own, which blows back towards the thrower at this speed.
    Returning(f32),
}

impl Flight {
    /// How much the wind moves it, in a word.
    pub fn drift(&self) -> &'static str {
        match (self.wind, self.drag) {
            (Wind::Times(_), Drag::Linear(_)) => "Much",
            (Wind::Times(_), _) => "Some",
            _ => "No",
        }
    }

    pub fn air(&self, wind: i32, facing: i32) -> Air<Vec2> {
        let speed = match self.wind {
            Wind::None => 0.0,
            Wind::Times(gain) => gain * wind as f32,
            Wind::Returning(speed) => -speed * facing as f32,
        };
        Air::trusted(self.gravity, self.drag, Vec2::new(speed, 0.0))
    }
}

/// What a missile does when it meets the ground or a body.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Contact {
    Burst,
    Bounce,
    /// Along the ground, until it stops or meets a body.
    Roll,
    /// Straight on through the ground.
    Bore {
        length: f32,
        radius: i32,
    },
    /// Lies where it fell, while a plane goes over.
    Flare {
        ticks: u16,
    },
    /// Over the ground and up walls, and past everybody.
    Crawl,
    /// Downhill and with the wind, burning whoever it touches.
    Flow,
    /// It has its effect on each body that it passes, and stops at the ground. Its thrower catches it.
    Pierce,
    /// It is a beam of ground, which grows from the feet along the aim.
    Lay {
        length: f32,
    },
    /// It has its effect so many times, and drops on through the hole that each makes.
    Smash {
        times: u8,
    },
}

/// What steers it, once it has been fired.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Control {
    None,
    /// A press of A ends it, with this effect.
    Trigger(&'static Effect),
    /// It turns towards the nearest fighter within so many pixels, friend or foe.
    Homing {
        reach: i32,
    },
}

/// What happens where a missile ends.
#[derive(Debug, PartialEq)]
pub enum Effect {
    Nothing,
    Blast(Blast),
    Mound {
        radius: i32,
    },
    /// Lets other missiles go, with or without a blast of its own.
    Spawn(Spawn, Option<Blast>),
    /// Throws whatever has its middle within reach, the way that it was going.
    Shove {
        reach: i32,
        damage: i32,
        speed: f32,
    },
    /// Throws everything within reach towards itself.
    Pull {
        reach: i32,
        damage: i32,
    },
    Heal {
        reach: i32,
        points: i32,
    },
    /// For whoever fired it.
    Shield {
        points: i32,
    },
    /// Whoever fired it appears there.
    Teleport,
    /// It becomes an object, still moving as it was.
    Become(ObjectKind),
}

impl Effect {
    /// The most that it does to one fighter, as the tray shows it, and how many there are of it.
    pub fn damage(&self) -> (i32, i32) {
        match self {
            Self::Blast(Blast { damage, .. })
            | Self::Shove { damage, .. }
            | Self::Pull { damage, .. } => (*damage, 1),
            Self::Spawn(spawn, _) => (spawn.missile.effect.damage().0, 1 + 2 * spawn.pairs),
            Self::Become(kind) => (kind.info().blast.map_or(0, |blast| blast.damage), 1),
            _ => (0, 0),
        }
    }

    pub fn spawned(&self) -> Option<&'static Missile> {
        if let Self::Spawn(spawn, _) = self { Some(spawn.missile) } else { None }
    }

    /// How far it is felt.
    pub fn radius(&self) -> i32 {
        match self {
            Self::Blast(Blast { radius, .. }) | Self::Mound { radius } => *radius,
            Self::Pull { reach, .. } | Self::Heal { reach, .. } => *reach,
            Self::Spawn(spawn, _) => spawn.missile.effect.radius(),
            Self::Become(kind) => kind.info().blast.map_or(0, |blast| blast.radius),
            _ => 0,
        }
    }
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
    /// Thrown up at `speed`, each so many pixels a second further out. Below zero is down.
    Fountain { speed: i32, spread: i32 },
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
    /// The weapon's icon, facing the way that it goes, at so many times its size.
    Icon(i32),
    /// The weapon's icon, flipping over and over.
    SpinningIcon,
    Flame,
    /// Only what it does is seen.
    Hidden,
}

/// What it leaves behind it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Smoke {
    pub speed: i32,
    pub ticks: i32,
    pub colours: &'static [Colour],
}
