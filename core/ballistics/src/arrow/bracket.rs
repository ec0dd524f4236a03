//! The bow's careful search, for whatever the estimate cannot settle: thick air, the edge of reach,
//! and tolerances near to what an `f32` can hold.

use core::f32::consts::PI;

use super::{ArrowAim, Bow, Target};
use crate::error::LARGEST;
use crate::stepper::{FINE, Stepper};
use crate::sweep::{Allowed, Pick, Request, Sweep, Verdict};
use crate::{Error, Gusts, Parts, Rk4, State, Vec3, Vector};

const MAX_STEPS: u32 = 16_384;

impl Bow {
    /// The target is `dyn`, and this is never inlined, to spare the quick path's flash and stack.
    #[inline(never)]
    pub(super) fn bracket(
        &self,
        gusts: Option<Gusts<'_, Vec3>>,
        target: &dyn Target,
        mut evaluations: u32,
    ) -> Result<ArrowAim, Error> {
        let allowed = Allowed {
            slowest: self.speed,
            fastest: self.speed,
            lowest: -PI,
            highest: PI,
            facing: None,
        };
        let soon = (target.at(0.0) - self.from).length().max(self.tolerance) / self.speed;
        let start = State { position: target.at(0.0) - self.from, ..self.sight(target, soon) };
        let pick = Pick::Arc(self.loft);
        let mut sweep = Sweep::new(self.air, 3, allowed, pick, start, self.tolerance, LARGEST);
        let mut best = None;
        let mut finest = None;
        while let Some(request) = sweep.request() {
            match request {
                Request::Fly { launch, time, share } => {
                    match self.fly(gusts, launch, time, share, &mut evaluations) {
                        Ok(flight) => sweep.flown(flight.state(), self.sight(target, time)),
                        Err(Error::TooManySteps) if best.is_some() || !sweep.is_in_range() => break,
                        Err(error) => return Err(error),
                    }
                }
                Request::Check { launch, time, is_exact } => {
                    let (aim, worst_miss) =
                        self.check(gusts, target, launch, time, &mut evaluations)?;
                    if sweep.checked(if aim.hit { Verdict::Hit } else { Verdict::BlockedShort }) {
                        best = Some(aim);
                    }
                    if is_exact && !aim.hit {
                        finest = Some(2.0 * worst_miss);
                    }
                }
            }
        }
        match (best, finest) {
            (Some(aim), _) => Ok(ArrowAim { evaluations, ..aim }),
            (None, Some(finest)) => Err(Error::ToleranceTooFine { finest }),
            (None, None) => {
                self.nearest(gusts, target, sweep.closest().unwrap_or(start.position), evaluations)
            }
        }
    }

    /// The target's state, measured from the bow.
    #[inline(never)]
    fn sight(&self, target: &dyn Target, time: f32) -> State<Vec3> {
        let before = 0.999 * time;
        let after = 1.001 * time;
        State {
            position: target.at(time) - self.from,
            velocity: (target.at(after) - target.at(before)) * (1.0 / (after - before)),
        }
    }

    #[inline(never)]
    fn fly(
        &self,
        gusts: Option<Gusts<'_, Vec3>>,
        launch: Vec3,
        time: f32,
        share: f32,
        evaluations: &mut u32,
    ) -> Result<Stepper<Vec3>, Error> {
        let gusts = gusts.map(|gusts| gusts.seen_from(self.from));
        let mut flight = Stepper::new(Vec3::ZERO, launch, share, time);
        while !flight.timed_out {
            if flight.steps == MAX_STEPS {
                return Err(Error::TooManySteps);
            }
            flight.step_in(&self.air, gusts)?;
            *evaluations += Rk4::<Vec3>::EVALUATIONS;
        }
        Ok(flight)
    }

    /// Flies the angles as they will be reported. Also gives the most that they can miss by.
    #[inline(never)]
    fn check(
        &self,
        gusts: Option<Gusts<'_, Vec3>>,
        target: &dyn Target,
        launch: Vec3,
        time: f32,
        evaluations: &mut u32,
    ) -> Result<(ArrowAim, f32), Error> {
        let mut aim = self.answer(launch, time, 0.0, 0);
        let launch = Vec3::from_degrees(aim.elevation, aim.azimuth, self.speed);
        let flight = self.fly(gusts, launch, time, FINE, evaluations)?;
        let there = self.sight(target, time);
        let off = flight.state().position - there.position;
        let passing = flight.state().velocity - there.velocity;
        // It is nearest a moment before or after, and so short a stretch is straight.
        let moment = -off.dot(passing) / passing.dot(passing).max(f32::MIN_POSITIVE);
        let moment = moment.min(1e-4 * time).max(-1e-4 * time);
        aim.time += moment;
        aim.miss = (off + passing * moment).length();
        let worst_miss = aim.miss + flight.error() + f32::EPSILON * self.from.largest_part();
        aim.hit = worst_miss <= self.tolerance;
        Ok((aim, worst_miss))
    }
}
