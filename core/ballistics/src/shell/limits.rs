//! The angles and speeds that a gun allows.

use core::ops::RangeInclusive;

use crate::bounds::Bounds;
use crate::error::{LARGEST, bounded, positive, within};
use crate::real::Real;
use crate::{Error, Vec2, Vector};

/// The elevations and speeds that a gun allows, facing either way, and how far and for how long its
/// shells may fly.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Limits {
    pub(super) lowest: f32,
    pub(super) highest: f32,
    pub(super) slowest: f32,
    pub(super) fastest: f32,
    /// The sign of x, for a gun that cannot turn round.
    pub(super) facing: Option<f32>,
    pub(super) bounds: Bounds,
    /// Unit vectors at the two elevations, so that a search needs no trigonometry.
    flattest: Vec2,
    steepest: Vec2,
}

impl Limits {
    /// Artillery's gun: 5 to 85 degrees, at 200 to 1200.
    pub const ARTILLERY: Self = Self {
        lowest: 5.0,
        highest: 85.0,
        slowest: 200.0,
        fastest: 1200.0,
        facing: None,
        bounds: Bounds::DEFAULT,
        flattest: Vec2::new(0.996_194_7, 0.087_155_74),
        steepest: Vec2::new(0.087_155_74, 0.996_194_7),
    };

    /// A gun with these elevations, in degrees above level, and these speeds.
    ///
    /// # Errors
    /// [`Error::OutOfRange`] unless the ranges ascend, within -90 to 90 and above zero.
    pub fn new(
        elevations: RangeInclusive<f32>,
        speeds: RangeInclusive<f32>,
    ) -> Result<Self, Error> {
        let lowest = within("the lowest elevation", *elevations.start(), -90.0, 90.0)?;
        let highest = within("the highest elevation", *elevations.end(), lowest, 90.0)?;
        let slowest = positive("the least speed", *speeds.start())?;
        Ok(Self {
            lowest,
            highest,
            slowest,
            fastest: within("the greatest speed", *speeds.end(), slowest, LARGEST)?,
            facing: None,
            bounds: Bounds::DEFAULT,
            flattest: Vec2::from_degrees(lowest, 1.0),
            steepest: Vec2::from_degrees(highest, 1.0),
        })
    }

    /// The same gun with one speed, so that the angle is the unknown.
    ///
    /// # Errors
    /// [`Error::OutOfRange`] unless the speed is positive.
    pub fn speed(self, speed: f32) -> Result<Self, Error> {
        let speed = positive("the speed", speed)?;
        Ok(Self { slowest: speed, fastest: speed, ..self })
    }

    /// The same gun at one angle from +x, so that the speed is the unknown. Over 90 is to the left.
    ///
    /// # Errors
    /// [`Error::OutOfRange`] for an angle that is not finite.
    pub fn angle(self, degrees: f32) -> Result<Self, Error> {
        let degrees = libm::remainderf(bounded("the angle", degrees)?, 360.0);
        let is_leftward = degrees.abs() > 90.0;
        let elevation = if is_leftward { 180.0_f32.copysign(degrees) - degrees } else { degrees };
        let facing = Some(if is_leftward { -1.0 } else { 1.0 });
        let gun = Self::new(elevation..=elevation, self.slowest..=self.fastest)?;
        Ok(Self { facing, bounds: self.bounds, ..gun })
    }

    /// The same with other bounds, as for [`Flight::bounds`](crate::Flight::bounds).
    ///
    /// # Errors
    /// [`Error::OutOfRange`] unless the distance is positive.
    pub fn bounds(self, distance: f32) -> Result<Self, Error> {
        Ok(Self { bounds: self.bounds.with_distance(distance)?, ..self })
    }

    /// The same with another time limit, as for [`Flight::until`](crate::Flight::until).
    ///
    /// # Errors
    /// [`Error::OutOfRange`] unless the time is from 0 to 3,600.
    pub fn until(self, seconds: f32) -> Result<Self, Error> {
        Ok(Self { bounds: self.bounds.with_time(seconds)?, ..self })
    }

    /// The launch at these shares, from 0 to 1, of the two ranges.
    pub(super) fn velocity(&self, facing: f32, elevation_share: f32, speed_share: f32) -> Vec2 {
        let elevation = self.lowest + (self.highest - self.lowest) * elevation_share;
        let speed = self.slowest + (self.fastest - self.slowest) * speed_share;
        let velocity = Vec2::from_degrees(elevation, speed);
        Vec2::new(velocity.x * self.facing.unwrap_or(facing), velocity.y)
    }

    /// How far `velocity` is too fast, or too steep for a gun facing that way. Negative if neither.
    pub(super) fn excess(&self, velocity: Vec2, facing: f32) -> f32 {
        let speed = velocity.length();
        let forward = Vec2::new((Real(velocity.x) * facing).0, velocity.y);
        let too_steep = Real(turn(self.steepest, forward)) / speed;
        too_steep.0.max((Real(speed) / self.fastest - 1.0).0)
    }

    /// The allowed launch nearest to `velocity`, or `None` if it is allowed as it is.
    pub(super) fn correct(&self, velocity: Vec2) -> Option<Vec2> {
        let speed = velocity.length();
        // `clamp` would link float formatting, for its panic: 20 KiB of flash.
        let allowed = speed.min(self.fastest).max(self.slowest);
        let rightward = Vec2::new(velocity.x.abs(), velocity.y);
        let facing = self.facing.unwrap_or(velocity.x);
        let direction = if turn(self.steepest, rightward) > 0.0 || speed == 0.0 {
            self.steepest
        } else if turn(self.flattest, rightward) < 0.0 {
            self.flattest
        } else if allowed == speed && facing.is_sign_negative() == velocity.x.is_sign_negative() {
            return None;
        } else {
            rightward * (1.0 / speed)
        };
        Some(Vec2::new(direction.x.copysign(facing), direction.y) * allowed)
    }

    /// Degrees from +x and speed, with rounding kept inside the limits.
    pub(super) fn angle_and_speed(&self, velocity: Vec2) -> (f32, f32) {
        let elevation = Vec2::new(velocity.x.abs(), velocity.y).degrees();
        let elevation = elevation.min(self.highest).max(self.lowest);
        let angle = if velocity.x < 0.0 { 180.0 - elevation } else { elevation };
        (angle, velocity.length().min(self.fastest).max(self.slowest))
    }
}

/// Positive if `to` is anticlockwise of `from`.
fn turn(from: Vec2, to: Vec2) -> f32 {
    (Real(from.x) * to.y - Real(from.y) * to.x).0
}
