//! A question for the shell's search, and its answer.

use super::Limits;
use crate::error::{bounded_vector, positive};
use crate::{Air, Error, Outcome, Vec2};

/// What to hit, from where, and with what gun.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct ShellProblem {
    /// The air that the shell flies through.
    pub air: Air<Vec2>,
    /// The muzzle.
    pub from: Vec2,
    /// A point on the obstacle's surface, or any point for [`intercept`](crate::ShellSearch::intercept).
    pub target: Vec2,
    /// How near to the target, in a straight line, the shell must land.
    pub tolerance: f32,
    /// What the gun can do.
    pub limits: Limits,
}

/// What keeps a target out of reach.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum LimitedBy {
    /// It needs a faster shot than the gun allows, or a slower one.
    Speed,
    /// It needs a steeper shot, or a flatter one.
    Angle,
    /// The obstacle stops every allowed shot through it.
    Terrain,
    /// A shot through it goes out of bounds first.
    Bounds,
    /// A shot through it is timed out first.
    Time,
}

/// The shot that hits, or the nearest one if none does.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct ShellAim {
    /// Whether it lands within the tolerance, or passes within it of a target in the air.
    pub hit: bool,
    /// Why not, if it does not.
    pub limited_by: Option<LimitedBy>,
    /// Degrees from +x, so over 90 for a shot to the left.
    pub angle: f32,
    /// The launch speed.
    pub speed: f32,
    /// Where its flight ends, or where it is nearest to a target in the air.
    pub landing: Vec2,
    /// What ends its flight there, or `None` if the target is in the air. The nearest shot is one
    /// that lands, if any does.
    pub ending: Option<Outcome>,
    /// Its time of flight to there.
    pub time: f32,
    /// The straight distance from there to the target.
    pub miss: f32,
    /// How many times the whole search computed the acceleration.
    pub evaluations: u32,
}

/// A [`ShellProblem`] that has been checked.
#[derive(Clone, Copy, Debug)]
pub(super) struct Problem {
    pub air: Air<Vec2>,
    pub from: Vec2,
    pub target: Vec2,
    pub tolerance: f32,
    pub limits: Limits,
    /// The velocity of a target to be passed through, and not landed on.
    pub motion: Option<Vec2>,
}

impl Problem {
    pub fn new(problem: ShellProblem) -> Result<Self, Error> {
        Ok(Self {
            air: problem.air,
            from: bounded_vector("the start", problem.from)?,
            target: bounded_vector("the target", problem.target)?,
            tolerance: positive("the tolerance", problem.tolerance)?,
            limits: problem.limits,
            motion: None,
        })
    }

    pub fn target_at(&self, time: f32) -> Vec2 {
        self.motion.map_or(self.target, |velocity| self.target + velocity * time)
    }

    pub fn offset(&self) -> Vec2 {
        self.target - self.from
    }

    pub fn offset_at(&self, time: f32) -> Vec2 {
        self.motion.map_or(self.offset(), |velocity| self.offset() + velocity * time)
    }

    /// 1 if the target is to the right, and -1 if it is to the left.
    pub fn facing(&self) -> f32 {
        1.0_f32.copysign(self.offset().x)
    }
}
