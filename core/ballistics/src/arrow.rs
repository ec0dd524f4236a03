//! Aiming an arrow: the elevation and azimuth that meet a target, still or moving, at a set speed.

mod bracket;
mod nearest;
mod trial;

use self::trial::travel;
use super::bounds::{Bounds, LONGEST_FLIGHT};
use super::error::{LARGEST, bounded_vector, positive};
use super::real::Real;
use super::search::{Sample, Side, root_between, rough_valley_edge};
use super::timed::{Estimate, steps_for, steps_to_arrive};
use super::{
    Air, Arc, Drag, Error, Flight, Gusts, Obstacle, Outcome, Parts, Rk4, State, Vec3, Vector,
};

/// The share of the tolerance left for the integrator's own error.
const INTEGRATOR_SHARE: f32 = 0.4;
/// A trial that is bound to miss can be rough: it is flown to this share of the last one's miss.
const REFINEMENT: f32 = 0.002;
/// A high arc's first trial in quadratic drag is flown as if the last had missed by this share of
/// speed times time.
const FIRST_LOB_MISS: f32 = 0.05;
/// The share of a trial's accuracy left for the choice of its time.
const TIMING_SHARE: f32 = 0.1;
/// The finest tolerance that trials can be trusted with, as a share of speed times time.
const FINEST_TRIAL: f32 = 2e-6;
const MAX_TRIALS: u32 = 24;
const MAX_STEPS: u32 = 4096;
/// The estimate is never this far out, as a share of the speed.
const HOPELESS_EXCESS: f32 = 0.25;

/// Something to hit. A [`Vec3`] is a target that stands still, and a function from the time
/// since the release to a position is one that moves.
pub trait Target {
    /// Where the target is, `time` after the release.
    fn at(&self, time: f32) -> Vec3;
}

impl Target for Vec3 {
    fn at(&self, _time: f32) -> Vec3 {
        *self
    }
}

impl<F: Fn(f32) -> Vec3> Target for F {
    fn at(&self, time: f32) -> Vec3 {
        self(time)
    }
}

/// Which of the two paths to a target.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Loft {
    /// The flat, quick one.
    #[default]
    Low,
    /// The one that drops from above.
    High,
}

/// A bow, and how well to aim it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Bow {
    /// The air that the arrow flies through.
    pub air: Air<Vec3>,
    /// Where the arrow leaves from.
    pub from: Vec3,
    /// How fast it leaves.
    pub speed: f32,
    /// Which path to take.
    pub loft: Loft,
    /// How near to the target the arrow must pass.
    pub tolerance: f32,
}

/// The shot that hits, or the nearest one if none does.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct ArrowAim {
    /// Whether it passes within the tolerance.
    pub hit: bool,
    /// Degrees above level.
    pub elevation: f32,
    /// Degrees to the right of +x.
    pub azimuth: f32,
    /// When it meets the target, or is nearest to it.
    pub time: f32,
    /// How far it is from the target then.
    pub miss: f32,
    /// How many times the search computed the acceleration.
    pub evaluations: u32,
}

/// Where an arrow crosses the target's plane, from the target.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Offset {
    /// Above it.
    pub up: f32,
    /// To its right.
    pub right: f32,
}

impl Bow {
    /// Aims at `target`, leading it if it moves.
    ///
    /// # Errors
    /// [`Error::OutOfRange`] for a number that is not finite, or a speed or a tolerance that is not
    /// positive; [`Error::ToleranceTooFine`]; [`Error::TooManySteps`] in air too thick to search.
    pub fn aim(&self, target: &impl Target) -> Result<ArrowAim, Error> {
        self.search(None, target)
    }

    /// The same, through gusts.
    ///
    /// # Errors
    /// As [`Self::aim`], and [`Error::BadGust`].
    pub fn aim_in(&self, gusts: Gusts<'_, Vec3>, target: &impl Target) -> Result<ArrowAim, Error> {
        self.search(Some(gusts), target)
    }

    fn search(
        &self,
        gusts: Option<Gusts<'_, Vec3>>,
        target: &impl Target,
    ) -> Result<ArrowAim, Error> {
        bounded_vector("the start", self.from)?;
        positive("the speed", self.speed)?;
        positive("the tolerance", self.tolerance)?;
        let distance = (bounded_vector("the target", target.at(0.0))? - self.from).length();
        let (side, mut time) = match self.loft {
            Loft::Low => (Side::Early, distance.max(0.1 * self.tolerance) / self.speed),
            Loft::High => (Side::Late, 1.7 * self.speed / self.air.gravity),
        };
        let mut estimate = match self.loft {
            Loft::Low => Estimate::new(self.air),
            Loft::High => Estimate::arched(self.air),
        };
        let mut relaxation = Relaxation::NONE;
        let mut evaluations = 0;
        if self.loft == Loft::Low && distance <= self.tolerance * (1.0 - INTEGRATOR_SHARE) {
            return Ok(self.answer(Vec3::new(1.0, 0.0, 0.0), 0.0, distance, evaluations));
        }
        let mut miss = match (self.loft, self.air.drag) {
            (Loft::High, Drag::Quadratic(_)) => FIRST_LOB_MISS * self.speed * time,
            _ => 0.0,
        };
        let mut last_accuracy = self.tolerance;
        for _ in 0..MAX_TRIALS {
            let accuracy = self.tolerance.max(REFINEMENT * miss);
            let wanted = |time| estimate.velocity(target.at(time) - self.from, time);
            let excess = |time| (Real(wanted(time).length()) / self.speed - 1.0).0;
            let slack = Real(TIMING_SHARE) * accuracy / (Real(self.speed) * time);
            let edge = rough_valley_edge(excess, time, side, slack.0);
            if estimate.is_past_its_fit(self.speed, edge.at) {
                estimate = Estimate::new(self.air);
                relaxation = Relaxation::NONE;
                continue;
            }
            let apart = if edge.value > 0.0 { estimate.at_full_stretch(edge.at) } else { None };
            time = apart.unwrap_or(edge.at);
            let direction = wanted(time);
            let length = direction.length();
            if !(length > 0.0 && length.is_finite() && time <= LONGEST_FLIGHT) {
                break;
            }
            let velocity = direction * (self.speed / length);
            let error = accuracy * INTEGRATOR_SHARE;
            let steps = self.trial_steps(gusts, velocity, time, error);
            if edge.value > HOPELESS_EXCESS || steps > MAX_STEPS {
                break;
            }
            let travelled = match gusts {
                None => travel(&self.air, velocity, time, steps),
                Some(gusts) => {
                    let start = State { position: self.from, velocity };
                    gusts.change(&self.air, start, 0.0, time, steps)?.position
                }
            };
            evaluations += steps * Rk4::<Vec3>::EVALUATIONS;
            let off = travelled - (target.at(time) - self.from);
            miss = off.length();
            if accuracy == self.tolerance && miss <= self.tolerance * (1.0 - INTEGRATOR_SHARE) {
                let reach = (self.speed * time).max(travelled.largest_part());
                if FINEST_TRIAL * reach.max(self.from.largest_part()) > self.tolerance {
                    break;
                }
                return Ok(self.answer(velocity, time, miss, evaluations));
            }
            // At full stretch the miss is partly the bow's, and just after a rough trial it can be
            // that trial's own error. Neither says how well the corrections are working.
            let is_noise = edge.value > 0.0 || (last_accuracy > accuracy && miss < last_accuracy);
            last_accuracy = accuracy;
            let extra = if is_noise {
                relaxation = Relaxation::NONE;
                Vec3::ZERO
            } else {
                relaxation.extra(off)
            };
            estimate.learn(velocity, travelled + extra, time);
        }
        self.bracket(gusts, target, evaluations)
    }

    fn trial_steps(
        &self,
        gusts: Option<Gusts<'_, Vec3>>,
        launch: Vec3,
        time: f32,
        error: f32,
    ) -> u32 {
        // A low arc takes so few steps that a closer bound would cost more than it saves.
        if self.loft == Loft::High && gusts.is_none() {
            return steps_to_arrive(&self.air, launch, time, error);
        }
        let (steps, _) = steps_for(&self.air, launch, time, error);
        gusts.map_or(steps, |gusts| steps.max(gusts.steps_for(&self.air, launch, time, error)))
    }

    /// Where an arrow aimed as for still air crosses the target's plane, in this bow's wind.
    /// The plane is upright and square to x. `None` if either arrow cannot get there.
    ///
    /// # Errors
    /// As [`Self::aim`].
    pub fn wind_offset(&self, target: &impl Target) -> Result<Option<Offset>, Error> {
        let calm = Self { air: Air { wind: Vec3::ZERO, ..self.air }, ..*self };
        let still = match calm.aim(target) {
            Err(Error::ToleranceTooFine { finest }) => {
                Self { tolerance: finest, ..calm }.aim(target)
            }
            other => other,
        }?;
        if !still.hit || target.at(0.0).x <= self.from.x {
            return Ok(None);
        }
        let velocity = Vec3::from_degrees(still.elevation, still.azimuth, self.speed);
        let mut flight = Flight::new(self.air, self.from, velocity)?;
        // A long shot needs more room and time than a flight has by default.
        let room = 2.0 * (target.at(still.time) - self.from).largest_part();
        if room > Bounds::DEFAULT.below {
            flight = flight.bounds((4.0 * room).min(LARGEST))?;
        }
        let until = (2.0 * still.time).clamp(Bounds::DEFAULT.until, LONGEST_FLIGHT);
        let crossing = flight.until(until)?.land(&PlaneOf(target))?;
        let offset = crossing.state.position - target.at(crossing.time);
        Ok((crossing.outcome == Outcome::Landed)
            .then_some(Offset { up: offset.y, right: offset.z }))
    }

    fn answer(&self, velocity: Vec3, time: f32, miss: f32, evaluations: u32) -> ArrowAim {
        let elevation = velocity.elevation();
        let azimuth = velocity.azimuth();
        ArrowAim { hit: miss <= self.tolerance, elevation, azimuth, time, miss, evaluations }
    }
}

/// Aitken's relaxation. Each correction leaves much the same share of the miss, so allow for that.
struct Relaxation {
    last_miss: Option<Vec3>,
    gain: f32,
}

impl Relaxation {
    const NONE: Self = Self { last_miss: None, gain: 1.0 };

    /// How much to add to a miss, so that correcting for both takes off all of it.
    fn extra(&mut self, miss: Vec3) -> Vec3 {
        if let Some(last) = self.last_miss.replace(miss) {
            let left = Real(miss.dot(last)) / last.dot(last);
            let gain = (Real(self.gain) / (Real(1.0) - left)).0;
            // A gain far from 1 means that something else has changed.
            self.gain = if (0.7..1.5).contains(&gain) { gain } else { 1.0 };
        }
        miss * (Real(self.gain) - 1.0).0
    }
}

/// The upright plane, square to x, that moves with a target.
struct PlaneOf<'a, T>(&'a T);

impl<T: Target> Obstacle<Vec3> for PlaneOf<'_, T> {
    fn first_contact(&self, arc: &Arc<Vec3>) -> Option<f32> {
        let short_by = |fraction| self.0.at(arc.time_at(fraction)).x - arc.position_at(fraction).x;
        let [start, end] = [0.0, 1.0].map(|at| Sample { at, value: short_by(at) });
        (end.value < 0.0)
            .then(|| if start.value < 0.0 { 0.0 } else { root_between(short_by, start, end, 0.0) })
    }
}
