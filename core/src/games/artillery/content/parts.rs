//! The parts that a weapon is put together from: a launch, a flight and an effect.

use super::objects::{Blast, ObjectKind};
use crate::ballistics::{Air, Drag, Vec2};
use crate::graphics::Colour;

/// No gravity and no drag.
pub const WEIGHTLESS: Air<Vec2> = vacuum(0.0);

/// Gravity alone, for a constant. A bad number stops the build.
pub const fn vacuum(gravity: f32) -> Air<Vec2> {
    let Ok(air) = Air::vacuum(gravity) else { panic!("gravity is out of range") };
    air
}

/// Gravity, in pixels a second squared.
pub const GRAVITY: f32 = 900.0;

/// The speeds that a tap and a full charge give, in pixels a second.
#[derive(Debug, PartialEq)]
pub struct LaunchSpeeds {
    pub min_speed: f32,
    pub max_speed: f32,
}

impl LaunchSpeeds {
    pub const fn fixed(speed: f32) -> Self {
        Self { min_speed: speed, max_speed: speed }
    }

    /// Whether the launch speed depends on how long A is held.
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

/// Anything that flies: what a weapon fires, or what another missile spawns.
#[derive(Debug, PartialEq)]
pub struct Missile {
    pub flight: Flight,
    pub effect: MissileEffect,
    pub look: MissileLook,
    pub smoke: Option<Smoke>,
}

impl Missile {
    /// Returns the effect that A triggers, if the missile has one, or else its ordinary effect.
    pub fn main_effect(&self) -> &MissileEffect {
        if let Control::Trigger(effect) = self.flight.control { effect } else { &self.effect }
    }
}

/// How a missile moves, and what ends its flight.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Flight {
    pub gravity: f32,
    pub drag: Drag,
    pub wind: WindResponse,
    pub contact: MissileContact,
    pub control: Control,
    /// Ticks until the missile takes effect wherever it is. This guarantees that every turn ends.
    pub fuse_ticks: u16,
}

/// How the wind acts on a missile.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum WindResponse {
    None,
    /// The air moves at this many pixels a second for each unit of wind, which goes up to 100.
    Times(f32),
    /// The missile ignores the wind, and is blown back to its thrower at this many pixels a second.
    Returning(f32),
}

impl Flight {
    /// Returns the word that tells the player how much the wind moves this flight.
    pub fn drift(&self) -> &'static str {
        match (self.wind, self.drag) {
            (WindResponse::Times(_), Drag::Linear(_)) => "Much",
            (WindResponse::Times(_), _) => "Some",
            _ => "No",
        }
    }

    pub fn air(&self, wind: i32, facing: i32) -> Air<Vec2> {
        let speed = match self.wind {
            WindResponse::None => 0.0,
            WindResponse::Times(gain) => gain * wind as f32,
            WindResponse::Returning(speed) => -speed * facing as f32,
        };
        Air::new(self.gravity, self.drag, Vec2::new(speed, 0.0)).unwrap_or(WEIGHTLESS)
    }
}

/// What a missile does when it meets the ground or a body.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum MissileContact {
    /// Takes effect at once.
    Burst,
    Bounce,
    /// Rolls along the ground until it stops or meets a body.
    Roll,
    /// Tunnels straight on through the ground for `length` pixels.
    Bore {
        length: f32,
        radius: i32,
    },
    /// Lies where it fell for `ticks`, while a plane flies over.
    Flare {
        ticks: u16,
    },
    /// Crawls over the ground and up walls, and passes through bodies.
    Crawl,
    /// Flows downhill and with the wind, burning whoever it touches.
    Flow,
    /// Takes effect on each fighter that it passes, and stops at the ground. Its thrower can catch
    /// it.
    Pierce,
    /// Lays a beam of ground, which grows from the fighter's feet along the aim.
    Lay {
        length: f32,
    },
    /// Takes effect `times` times, and drops on through the hole that each one makes.
    Smash {
        times: u8,
    },
}

/// What controls a missile after it has been fired.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Control {
    None,
    /// A press of A ends the flight with this effect.
    Trigger(&'static MissileEffect),
    /// The missile turns towards the nearest fighter within `reach` pixels, friend or foe.
    Homing {
        reach: i32,
    },
}

/// What happens where a missile ends.
#[derive(Debug, PartialEq)]
pub enum MissileEffect {
    Nothing,
    Blast(Blast),
    Mound {
        radius: i32,
    },
    /// Spawns other missiles, with or without a blast of its own.
    Spawn(Spawn, Option<Blast>),
    /// Throws everything whose middle is within `reach`, in the missile's direction of travel.
    Shove {
        reach: i32,
        damage: i32,
        speed: f32,
    },
    /// Throws everything within `reach` towards the missile.
    Pull {
        reach: i32,
        damage: i32,
    },
    Heal {
        reach: i32,
        points: i32,
    },
    /// Shields the shooter.
    Shield {
        points: i32,
    },
    /// Moves the shooter to where the missile ended.
    Teleport,
    /// Turns the missile into an object, which keeps its velocity.
    Become(ObjectKind),
    /// Throws an object a little way up.
    Toss(ObjectKind),
}

impl MissileEffect {
    /// Returns the most damage that one piece does to one fighter, and the number of pieces, as the
    /// tray shows them.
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

    /// Whether the effect is not meant to hurt anybody at once.
    pub fn is_harmless(&self) -> bool {
        !matches!(self, Self::Blast(_) | Self::Spawn(..) | Self::Shove { .. } | Self::Pull { .. })
    }

    pub fn spawned(&self) -> Option<&'static Missile> {
        if let Self::Spawn(spawn, _) = self { Some(spawn.missile) } else { None }
    }

    /// Returns the effect's radius in pixels, as the tray shows it.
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

/// The missiles that an effect spawns: one in the middle, and `pairs` more on each side of it.
#[derive(Debug, PartialEq)]
pub struct Spawn {
    pub missile: &'static Missile,
    pub pairs: i32,
    pub pattern: SpawnPattern,
}

/// Where spawned missiles start, and at what velocity.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum SpawnPattern {
    /// Thrown up at `speed` pixels a second, or down if that is negative. Each pair moves outwards
    /// `spread` pixels a second faster than the last.
    Fountain { speed: i32, spread: i32 },
    /// Dropped from above the world, `spacing` pixels apart.
    Rain { spacing: i32 },
    /// Bouncing on, at these speeds in pixels a second.
    Skip { along: i32, up: i32 },
    /// Flying on as the spawner does, each pair `spread` pixels a second faster and slower. The
    /// spawner is the middle one.
    Fan { spread: i32 },
}

/// How a missile is drawn.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum MissileLook {
    /// A ball of this radius and colour.
    Ball(i32, Colour),
    /// A ball with a mark that turns as it goes.
    Wheel(i32, Colour),
    /// A ball that blinks white.
    Beacon(i32, Colour),
    /// The weapon's icon, swaying.
    FloatingIcon,
    /// The weapon's icon, shaking.
    ShakingIcon,
    /// The weapon's icon, facing its direction of travel and scaled by this factor.
    Icon(i32),
    /// The weapon's icon, flipping over and over.
    SpinningIcon,
    Flame,
    /// Nothing is drawn for the missile itself.
    Hidden,
}

/// The trail of particles that a missile leaves.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Smoke {
    pub speed: i32,
    pub ticks: i32,
    pub colours: &'static [Colour],
}
