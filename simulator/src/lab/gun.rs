//! The flags that limit `aim`'s shot, and what to say when a limit is in the way.

use anyhow::Result;
use clap::Args;
use lob_core::ballistics::{LimitedBy, Limits, Vec2};

use super::list;
use super::world::World;
use crate::failure::bad_input;

/// Those of `Limits::ARTILLERY`.
pub const SPEEDS: [f32; 2] = [200.0, 1200.0];
const ANGLES: [f32; 2] = [5.0, 85.0];

#[derive(Args)]
pub struct Gun {
    /// Find the angle for this speed
    #[arg(long, value_name = "V", allow_hyphen_values = true, conflicts_with = "angle")]
    pub speed: Option<f32>,
    /// Find the speed for this angle from +x, so over 90 is to the left
    #[arg(long, value_name = "A", allow_hyphen_values = true)]
    pub angle: Option<f32>,
    /// The speeds allowed. With it, the answer is the slowest shot [default: 200,1200]
    #[arg(long, value_name = "MIN,MAX", value_parser = range, allow_hyphen_values = true)]
    pub speeds: Option<[f32; 2]>,
    /// The elevations allowed, facing either way, from -90 to 90 [default: 5,85]
    #[arg(long, value_name = "MIN,MAX", value_parser = range, allow_hyphen_values = true)]
    angles: Option<[f32; 2]>,
}

fn range(text: &str) -> Result<[f32; 2], String> {
    let [min, max]: [f32; 2] = list(text)?;
    if min > max {
        return Err(format!("MIN, {min}, is greater than MAX, {max}"));
    }
    Ok([min, max])
}

impl Gun {
    pub fn limits(&self, world: &World) -> Result<Limits> {
        let [slowest, fastest] = self.speeds.unwrap_or(SPEEDS);
        // "From nothing" is a natural way to lift the floor.
        let slowest = if slowest == 0.0 { 1e-6 } else { slowest };
        self.limits_with_speeds(world, [slowest, fastest])
    }

    pub fn limits_with_speeds(
        &self,
        world: &World,
        [slowest, fastest]: [f32; 2],
    ) -> Result<Limits> {
        let [lowest, highest] = self.angles.unwrap_or(ANGLES);
        let mut limits = Limits::new(lowest..=highest, slowest..=fastest)?.until(world.until())?;
        if let Some(bounds) = world.bounds {
            limits = limits.bounds(bounds)?;
        }
        if let Some(speed) = self.speed {
            limits = limits.speed(speed)?;
            if self.speeds.is_some() && !(slowest..=fastest).contains(&speed) {
                return Err(bad_input(format_args!(
                    "--speed {speed} is outside --speeds {slowest},{fastest}"
                )));
            }
        }
        if let Some(angle) = self.angle {
            limits = limits.angle(angle)?;
            let elevation = f64::from(angle).to_radians().sin().asin().to_degrees() as f32;
            if self.angles.is_some() && !(lowest - 1e-5..=highest + 1e-5).contains(&elevation) {
                return Err(bad_input(format_args!(
                    "--angle {angle} is outside --angles {lowest},{highest}"
                )));
            }
        }
        Ok(limits)
    }

    /// Names the limit, and the flag that lifts it. `offset` is the target's, from the gun.
    pub fn explain(&self, limit: LimitedBy, world: &World, offset: Vec2) -> String {
        let [slowest, fastest] = self.speeds.unwrap_or(SPEEDS);
        let [lowest, highest] = self.angles.unwrap_or(ANGLES);
        match (limit, self.speed, self.angle) {
            (LimitedBy::Speed, Some(speed), _) => format!("It needs more than --speed {speed}"),
            (LimitedBy::Speed, None, _) => format!(
                "The speed is limited to between {slowest} and {fastest}; --speeds MIN,MAX changes that"
            ),
            (LimitedBy::Angle, _, Some(angle)) if angle.to_radians().cos() * offset.x < 0.0 => {
                format!("--angle {angle} faces away from the target; {} faces it", 180.0 - angle)
            }
            (LimitedBy::Angle, _, Some(angle)) => {
                format!("It needs another angle than --angle {angle}")
            }
            (LimitedBy::Angle, _, None) => format!(
                "The angle is limited to between {lowest} and {highest} degrees; --angles MIN,MAX changes that"
            ),
            (LimitedBy::Terrain, ..) => "The terrain is in the way of every shot allowed".into(),
            (LimitedBy::Bounds, ..) => world.bounds_note(),
            (LimitedBy::Time, ..) => world.time_note(),
        }
    }
}
