//! The last resort: the shot that comes nearest to a target out of reach.

use super::{ArrowAim, Bow, FINEST_TRIAL, MAX_STEPS, Target};
use crate::bounds::Bounds;
use crate::error::bounded_vector;
use crate::search::{Sample, minimum};
use crate::stepper::Stepper;
use crate::{Error, Gusts, Parts, Rk4, Vec3, Vector};

impl Bow {
    /// The shot that passes nearest, by golden sections on the elevation and the azimuth in turn.
    #[inline(never)]
    pub(super) fn nearest(
        &self,
        gusts: Option<Gusts<'_, Vec3>>,
        target: &dyn Target,
        guess: Vec3,
        mut evaluations: u32,
    ) -> Result<ArrowAim, Error> {
        const SPANS: [f32; 3] = [45.0, 10.0, 2.0];
        let mut angles = [guess.elevation(), guess.azimuth()];
        let mut approach = |[elevation, azimuth]: [f32; 2]| {
            self.closest_approach(
                gusts,
                target,
                Vec3::from_degrees(elevation, azimuth, self.speed),
                &mut evaluations,
            )
        };
        let mut best = approach(angles)?;
        for (span, axis) in SPANS.into_iter().flat_map(|span| [(span, 0), (span, 1)]) {
            let turned = |angle| {
                core::array::from_fn(|index| if index == axis { angle } else { angles[index] })
            };
            let miss =
                |angle| approach(turned(angle)).map_or(f32::INFINITY, |nearest| nearest.value);
            let found = minimum(miss, (angles[axis] - span, angles[axis] + span), span * 1e-4, 0.0);
            if found.value < best.value {
                angles = turned(found.at);
                best = approach(angles)?;
            }
        }
        let velocity = Vec3::from_degrees(angles[0], angles[1], self.speed);
        bounded_vector("the target", target.at(best.at))?;
        let aim = self.answer(velocity, best.at, best.value, evaluations);
        let rounding = FINEST_TRIAL * (self.speed * best.at).max(self.from.largest_part());
        Ok(ArrowAim { hit: aim.miss + rounding <= self.tolerance, ..aim })
    }

    /// When an arrow is nearest to the target, and how near, before it falls below both ends' heights.
    fn closest_approach(
        &self,
        gusts: Option<Gusts<'_, Vec3>>,
        target: &dyn Target,
        velocity: Vec3,
        evaluations: &mut u32,
    ) -> Result<Sample, Error> {
        const STEP_SHARE: f32 = 0.04;
        const UP: Vec3 = Vec3::new(0.0, 1.0, 0.0);
        let gap = |position: Vec3, time: f32| (position - target.at(time)).length();
        let mut best = Sample { at: 0.0, value: gap(self.from, 0.0) };
        let until = Bounds::DEFAULT.until.max(4.0 * self.speed / self.air.gravity);
        let mut flight = Stepper::new(self.from, velocity, STEP_SHARE, until);
        for _ in 0..MAX_STEPS {
            let arc = flight.step_in(&self.air, gusts)?;
            *evaluations += Rk4::<Vec3>::EVALUATIONS;
            let floor = target.at(arc.time_at(1.0)).y.min(self.from.y);
            let fallen = arc.height_over(Vec3::new(0.0, floor, 0.0), UP).first_descent(0.0, 1.0);
            let arc = fallen.map_or(arc, |fraction| arc.cut_at(fraction));
            let state = arc.end();
            let time = arc.time_at(1.0);
            let stride = (state.position - arc.start().position).length();
            if gap(state.position, time) < best.value + 2.0 * stride {
                let along = |fraction| gap(arc.at(fraction).position, arc.time_at(fraction));
                let nearest = minimum(along, (0.0, 1.0), 1e-6, 0.0);
                if nearest.value < best.value {
                    best = Sample { at: arc.time_at(nearest.at), ..nearest };
                }
            }
            if fallen.is_some() || flight.timed_out {
                return Ok(best);
            }
        }
        Err(Error::TooManySteps)
    }
}
