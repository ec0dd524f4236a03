//! A target: where it is, how it moves, and what an arrow in it scores.

use core::f32::consts::TAU;

use serde::Serialize;

use crate::ballistics::{Vec2, Vec3, Vector};

/// An arrow that touches a line takes the higher score, so its thickness counts.
const SHAFT_RADIUS: f32 = 0.003;
/// Distances are judged to this many parts of a metre, so that "on the line" means something.
const JUDGED_PARTS: f32 = 10_000.0;
/// High enough to stop any flat shot, and this far in front of the centre.
pub const WALL_HEIGHT: f32 = 14.0;
const WALL_GAP: f32 = 7.0;

/// Where a target stands. It decides the scenery, and how the face lies.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub enum Setting {
    /// Upright, on level ground.
    Field,
    /// Upright, high above the archer.
    Sky,
    /// Upright, on a river far below.
    Valley,
    /// Flat on the ground, for a high arrow and then a low one.
    Clout,
    /// Flat on the ground, behind a wall.
    Walled,
}

/// Periods are in seconds, and each motion starts a `phase` of the way through its own.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub enum Motion {
    Still,
    /// To and fro at a steady speed.
    Shuttle {
        reach: f32,
        period: f32,
        phase: f32,
    },
    /// On a rope, whose length sets the period.
    Swing {
        rope: f32,
        radians: f32,
        phase: f32,
    },
    /// A balloon's figure of eight.
    Drift {
        reach: f32,
        period: f32,
        phase: f32,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Target {
    pub setting: Setting,
    pub distance: f32,
    /// Of the centre, when at rest.
    pub height: f32,
    pub diameter: f32,
    pub motion: Motion,
    /// Screen pixels in a metre at the target. One of them is the sight's finest step.
    pub scale: f32,
}

impl Target {
    pub fn is_flat(&self) -> bool {
        matches!(self.setting, Setting::Clout | Setting::Walled)
    }

    /// The height of the ground, or of the river.
    pub fn floor(&self) -> f32 {
        if self.setting == Setting::Valley { self.height - 1.0 } else { 0.0 }
    }

    pub fn wall_x(&self) -> Option<f32> {
        (self.setting == Setting::Walled).then_some(self.distance - WALL_GAP)
    }

    /// The mark that the centre is at.
    pub fn centre(&self, time: f32) -> Vec2 {
        // Only the part of a cycle matters, and a small angle is far cheaper for `sinf`.
        let cycle = |period: f32, phase: f32| {
            let cycles = time / period + phase;
            cycles - libm::floorf(cycles)
        };
        match self.motion {
            Motion::Still => Vec2::ZERO,
            Motion::Shuttle { reach, period, phase } => {
                Vec2::new(reach * (4.0 * (cycle(period, phase) - 0.5).abs() - 1.0), 0.0)
            }
            Motion::Swing { rope, radians, phase } => {
                let period = TAU * libm::sqrtf(rope / super::arrow::GRAVITY);
                let (sin, cos) = libm::sincosf(radians * libm::sinf(TAU * cycle(period, phase)));
                Vec2::new(rope * sin, rope * (1.0 - cos))
            }
            Motion::Drift { reach, period, phase } => {
                let (sin, cos) = libm::sincosf(TAU * cycle(period, phase));
                Vec2::new(reach * sin, 0.6 * reach * sin * cos)
            }
        }
    }

    pub fn point(&self, mark: Vec2) -> Vec3 {
        if self.is_flat() {
            Vec3::new(self.distance + mark.y, 0.0, mark.x)
        } else {
            Vec3::new(self.distance, self.height + mark.y, mark.x)
        }
    }

    pub fn mark(&self, point: Vec3) -> Vec2 {
        Vec2::new(
            point.z,
            if self.is_flat() { point.x - self.distance } else { point.y - self.height },
        )
    }

    /// How far from the centre, in the judges' units.
    pub fn judged(offset: Vec2) -> u32 {
        (offset.length() * JUDGED_PARTS + 0.5) as u32
    }

    /// From 10 in the middle to 1 at the rim, and 0 off the face.
    pub fn score(&self, offset: Vec2) -> u8 {
        let ring = Self::judged(Vec2::new(self.diameter / 20.0, 0.0));
        let rings_out = Self::judged(offset)
            .saturating_sub(Self::judged(Vec2::new(SHAFT_RADIUS, 0.0)))
            .div_ceil(ring);
        11_u32.saturating_sub(rings_out.max(1)) as u8
    }
}
