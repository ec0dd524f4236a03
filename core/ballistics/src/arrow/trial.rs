//! An arrow's trial flight, which is most of the cost of aiming a high arc.
//!
//! It is still RK4, at a fraction of the cost on a chip with no FPU. Seen from the moving air a flight
//! stays in one upright plane, so two parts do for three. And its speed has a known bound, so fixed
//! point holds it as finely as `f32` would.

use crate::error::SMALLEST;
use crate::real::{Real, mantissa_root};
use crate::{Air, Drag, Parts, Vec3, Vector, timed};

/// The fixed-point numbers have 30 bits after the point.
const ONE: i32 = 1 << 30;

/// As [`timed::travel`], for steps no longer than [`timed::steps_for`] allows.
pub(super) fn travel(air: &Air<Vec3>, velocity: Vec3, time: f32, steps: u32) -> Vec3 {
    let Drag::Quadratic(k) = air.drag else { return timed::travel(air, velocity, time, steps) };
    let airspeed = velocity - air.wind;
    let level = airspeed.with_y(0.0);
    let unit = speed_unit(airspeed.length(), air.gravity, k, time);
    let scale = Real(ONE as f32) / unit;
    let fixed = |speed: Real| (speed * scale + 0.5_f32.copysign(speed.0)).0 as i32;
    let step = Real(time) / steps as f32;
    let half_step = HalfStep {
        gravity: fixed(step * 0.5 * air.gravity),
        drag: (step * 0.5 * k * unit * ONE as f32).0 as i32,
    };
    let launch = [fixed(Real(level.length())), fixed(Real(airspeed.y))];
    let [along, up] = half_step.sum_of_means(launch, steps).map(|sum| Real(sum as f32) * step);
    let carried = level * (along / launch[0].max(1) as f32).0;
    carried.with_y((up / scale).0) + air.wind * time
}

/// A power of two above the airspeed at every stage of every step.
fn speed_unit(launch: f32, gravity: f32, k: f32, time: f32) -> f32 {
    let terminal = (Real(gravity) / k).sqrt().0;
    let falling = (Real(gravity) * time + launch).0;
    let bound = falling.min(2.0 * launch.max(terminal)).max(SMALLEST);
    f32::from_bits(((bound.to_bits() >> 23) + 1) << 23)
}

/// Along the plane of the flight, and up.
type Pair = [i32; 2];

/// The forces, times half a step.
struct HalfStep {
    gravity: i32,
    drag: i32,
}

impl HalfStep {
    /// The sum of each step's mean airspeed, by the same stages as `Rk4::change`.
    fn sum_of_means(&self, mut airspeed: Pair, steps: u32) -> [i64; 2] {
        let plus = |one: Pair, other: Pair| [one[0] + other[0], one[1] + other[1]];
        let mut sum = [0; 2];
        for _ in 0..steps {
            let first = self.pull(airspeed);
            let second = self.pull(plus(airspeed, first));
            let third = self.pull(plus(airspeed, second));
            let fourth = self.pull(plus(plus(airspeed, third), third));
            for axis in 0..2 {
                let middle = second[axis] + third[axis];
                let mean = airspeed[axis] + times(first[axis] + middle, ONE / 3);
                sum[axis] += i64::from(mean);
                airspeed[axis] = mean + times(middle + fourth[axis], ONE / 3);
            }
        }
        sum
    }

    fn pull(&self, [along, up]: Pair) -> Pair {
        let braking = times(self.drag, root(square(along) + square(up)));
        [-times(braking, along), -times(braking, up) - self.gravity]
    }
}

/// A product, from a multiplier that gives only 32 bits. The 1 makes up for what the shifts drop.
#[inline]
fn times(a: i32, b: i32) -> i32 {
    let a_high = a >> 15;
    let a_low = a & 0x7FFF;
    let b_high = b >> 15;
    let b_low = b & 0x7FFF;
    a_high * b_high + ((a_high * b_low) >> 15) + ((a_low * b_high) >> 15) + 1
}

#[inline]
fn square(a: i32) -> u32 {
    let high = a.unsigned_abs() >> 15;
    let low = a.unsigned_abs() & 0x7FFF;
    high * high + ((high * low) >> 14) + 1
}

/// Of a number above zero, as every [`square`] is.
fn root(mut square: u32) -> i32 {
    let mut halvings = 0;
    while square < ONE as u32 {
        square <<= 2;
        halvings += 1;
    }
    // The half makes up for a root that is rounded down.
    ((mantissa_root(square) << 7 | 1 << 6) >> halvings) as i32
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::Random;

    #[test]
    fn it_is_the_same_flight_as_in_floating_point_at_every_scale() {
        let mut random = Random::new(4);
        let mut compared = 0;
        while compared < 20_000 {
            let [gravity, k, speed, wind, time] = [6.0, 6.0, 6.0, 6.0, 2.0]
                .map(|decades| 10_f32.powf(decades * (2.0 * random.unit() - 1.0)));
            let [wind, velocity] = [wind, speed].map(|size| {
                Vec3::from_degrees(random.between(-6, 6) as f32 * 15.0, 360.0 * random.unit(), size)
            });
            let air = Air::new(gravity, Drag::Quadratic(k), wind).unwrap();
            // The longest steps allowed come nearest to overflowing.
            let (steps, _) = timed::steps_for(&air, velocity, time, f32::INFINITY);
            if steps <= 64 {
                let fixed = travel(&air, velocity, time, steps);
                let floating = timed::travel(&air, velocity, time, steps);
                let reach = (speed + wind.length()) * time + floating.length();
                let apart = (fixed - floating).length() / reach;
                assert!(apart < 2e-6, "{air:?} {velocity:?} for {time}: {fixed:?}, {floating:?}");
                compared += 1;
            }
        }
    }
}
