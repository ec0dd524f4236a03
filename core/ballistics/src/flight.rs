//! A whole flight: an integrator run until something stops it.

use super::bounds::Bounds;
use super::closed_form::checked;
use super::error::{SMALLEST, positive};
use super::integrate::{Change, DORMAND_PRINCE_EVALUATIONS, Rk4, dormand_prince, euler};
use super::real::{Real, rank};
use super::stepper::Sum;
use super::{Air, Arc, Drag, Error, Gusts, Obstacle, State, Vector};

/// Enough for two minutes at 30 microseconds a step.
const MAX_STEPS: u32 = 4_000_000;

/// Steps are this share of the time in which drag reshapes the flight, unless one is given.
/// It keeps RK4 within a few parts in a million of the range.
const AUTOMATIC_STEP: f32 = 0.04;
/// Euler is first order, and needs far shorter steps to come even within a pixel.
const EULER_SHORTENING: f32 = 1.0 / 128.0;
/// Past this share a step overshoots the terminal velocity, and the flight runs away.
const UNSTABLE_STEP: f32 = 1.0;
/// Under this share no step overshoots, so the airspeed never grows past the launch's or the
/// terminal one, and a step that is stable at the launch is stable throughout.
const STEADY_STEP: f32 = 0.5;
/// Dormand-Prince's error for each step, as a share of the speed.
const ADAPTIVE_TOLERANCE: f32 = 4e-6;

/// Steps to each swing of the gusts, unless a step is given, and the fewest even if one is.
const AUTOMATIC_STEPS_A_SWING: f32 = 16.0;
const FEWEST_STEPS_A_SWING: f32 = 6.0;

/// How a flight is computed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Method {
    /// Classic fourth-order Runge-Kutta.
    #[default]
    Rk4,
    /// Adaptive Dormand-Prince 5(4). A step that is given is the longest that it takes.
    Rk45,
    /// Semi-implicit Euler, for comparison.
    Euler,
    /// The closed form, which every law but quadratic drag has. It counts no evaluations.
    Exact,
}

/// What ended a flight.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Outcome {
    /// It met the obstacle.
    Landed,
    /// It went too far to one side of its start, or below it: see [`Flight::bounds`].
    OutOfBounds,
    /// It was still flying when its time was up.
    TimedOut,
}

/// How, where and when a flight ended.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Landing<V> {
    /// What ended it.
    pub outcome: Outcome,
    /// Its last position and velocity.
    pub state: State<V>,
    /// Seconds since the launch.
    pub time: f32,
    /// How many times the acceleration was computed.
    pub evaluations: u32,
}

/// A launch, and how to follow it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Flight<V> {
    air: Air<V>,
    start: State<V>,
    method: Method,
    step: Option<f32>,
    bounds: Bounds,
}

impl<V: Vector> Flight<V> {
    /// A flight by RK4, with steps that suit the air and the speed.
    ///
    /// # Errors
    /// [`Error::OutOfRange`] if the position or the velocity is not finite.
    pub fn new(air: Air<V>, position: V, velocity: V) -> Result<Self, Error> {
        let start = checked(State { position, velocity })?;
        Ok(Self { air, start, method: Method::Rk4, step: None, bounds: Bounds::DEFAULT })
    }

    /// The same flight by another method.
    ///
    /// # Errors
    /// [`Error::NoClosedForm`] for [`Method::Exact`] with quadratic drag.
    pub fn method(self, method: Method) -> Result<Self, Error> {
        match (method, self.air.drag) {
            (Method::Exact, Drag::Quadratic(_)) => Err(Error::NoClosedForm),
            _ => Ok(Self { method, ..self }),
        }
    }

    /// The same flight in steps of so many seconds.
    ///
    /// # Errors
    /// [`Error::OutOfRange`] unless the step is positive.
    pub fn step(self, seconds: f32) -> Result<Self, Error> {
        Ok(Self { step: Some(positive("the step", seconds)?), ..self })
    }

    /// The same flight, timed out after so many seconds, and not 120.
    ///
    /// # Errors
    /// [`Error::OutOfRange`] unless the time is from 0 to 3,600.
    pub fn until(self, seconds: f32) -> Result<Self, Error> {
        Ok(Self { bounds: self.bounds.with_time(seconds)?, ..self })
    }

    /// The same flight, out of bounds this far to a side of its start or below it, and not 20,000
    /// to a side or 5,000 below.
    ///
    /// # Errors
    /// [`Error::OutOfRange`] unless the distance is positive.
    pub fn bounds(self, distance: f32) -> Result<Self, Error> {
        Ok(Self { bounds: self.bounds.with_distance(distance)?, ..self })
    }

    /// Flies until `obstacle`, the bounds or the time limit ends it.
    ///
    /// # Errors
    /// [`Error::StartUnderground`], [`Error::StepTooLong`] or [`Error::TooManySteps`].
    pub fn land(&self, obstacle: &impl Obstacle<V>) -> Result<Landing<V>, Error> {
        self.trace(obstacle).finish()
    }

    /// The same as [`Self::land`], through gusts.
    ///
    /// # Errors
    /// As [`Self::land`], and [`Error::BadGust`] or [`Error::GustsNeedRk4`].
    pub fn land_in(
        &self,
        gusts: Gusts<'_, V>,
        obstacle: &impl Obstacle<V>,
    ) -> Result<Landing<V>, Error> {
        self.trace_in(gusts, obstacle).finish()
    }

    /// The same as [`Self::trace`], through gusts. A step that is given is still the length of each
    /// arc, so a buffer holds as much of the flight, but it is flown in parts if the gusts need that.
    pub fn trace_in<'a, O: Obstacle<V>>(
        &self,
        gusts: Gusts<'a, V>,
        obstacle: &'a O,
    ) -> Trace<'a, V, O> {
        Trace { gusts: Some(gusts), steady: None, ..self.trace(obstacle) }
    }

    /// The same flight as [`Self::land`], one arc at a time.
    pub fn trace<'a, O: Obstacle<V>>(&self, obstacle: &'a O) -> Trace<'a, V, O> {
        Trace {
            flight: *self,
            obstacle,
            gusts: None,
            steady: self.steady_step(),
            safe_size: self.bounds.safe_size(self.start.position),
            position: Sum::new(self.start.position, V::ZERO),
            velocity: Sum::new(self.start.velocity, V::ZERO),
            time: Sum::new(Real(0.0), Real(0.0)),
            adaptive: None,
            steps: 0,
            evaluations: 0,
            end: obstacle.buries(self.start.position).then_some(Err(Error::StartUnderground)),
        }
    }

    /// The RK4 step that was given, if it can be repeated with no further test.
    fn steady_step(&self) -> Option<Rk4<V>> {
        let step = self.step?;
        let is_steady = step * self.air.rate(self.start.velocity) <= STEADY_STEP;
        (self.method == Method::Rk4 && is_steady).then(|| Rk4::new(&self.air, step))
    }
}

/// A step that suits the air and the speed.
fn automatic_step<V: Vector>(air: &Air<V>, launch: V, velocity: V) -> f32 {
    // Without drag any step is exact; a part of the time to the top still makes a useful trace.
    let mut step = (0.25 * velocity.largest_part() / air.gravity).clamp(1.0 / 8.0, 1.0);
    // A tiny flight would be lost in the rounding of one long arc.
    let to_the_top = launch.largest_part().max(velocity.largest_part()) / air.gravity;
    if to_the_top > SMALLEST {
        step = step.min(0.5 * to_the_top);
    }
    step.min(AUTOMATIC_STEP / air.rate(velocity))
}

/// The arcs of a flight, in order. The last one stops where the flight does.
#[derive(Clone, Debug)]
pub struct Trace<'a, V, O> {
    flight: Flight<V>,
    obstacle: &'a O,
    gusts: Option<Gusts<'a, V>>,
    steady: Option<Rk4<V>>,
    /// See [`Bounds::safe_size`].
    safe_size: f32,
    position: Sum<V>,
    velocity: Sum<V>,
    time: Sum<Real>,
    /// Dormand-Prince's next step, and the acceleration at its start.
    adaptive: Option<(f32, V)>,
    steps: u32,
    evaluations: u32,
    end: Option<Result<Landing<V>, Error>>,
}

impl<V: Vector, O: Obstacle<V>> Trace<'_, V, O> {
    /// Flies whatever is left, and says how the flight ended.
    ///
    /// # Errors
    /// As [`Flight::land`].
    pub fn finish(mut self) -> Result<Landing<V>, Error> {
        loop {
            if let Some(end) = self.end {
                return end;
            }
            self.next();
        }
    }

    /// The next change and its duration, which is at most `remaining`.
    #[inline(never)]
    fn integrate(&mut self, remaining: f32) -> Result<(Change<V>, f32), Error> {
        let Flight { air, start, method, step: given, .. } = self.flight;
        let velocity = self.velocity.total;
        let automatic = || automatic_step(&air, start.velocity, velocity);
        let stable = |step: f32| match step.min(remaining) {
            step if (Real(step) * air.rate(velocity)).0 > UNSTABLE_STEP => Err(Error::StepTooLong),
            step => Ok(step),
        };
        match method {
            Method::Rk4 => {
                let step = stable(given.unwrap_or_else(automatic))?;
                self.evaluations += Rk4::<V>::EVALUATIONS;
                Ok((Rk4::new(&air, step).change(velocity), step))
            }
            Method::Euler => {
                let step = stable(given.unwrap_or_else(|| automatic() * EULER_SHORTENING))?;
                self.evaluations += 1;
                Ok((euler(&air, velocity, step), step))
            }
            Method::Exact => {
                // The contact is found on the arc, so a longer step would make it less than exact.
                let step = automatic().min(given.unwrap_or(remaining)).min(remaining);
                Ok((air.exact_change(velocity, step)?, step))
            }
            Method::Rk45 => self.adapt(automatic(), given.unwrap_or(remaining).min(remaining)),
        }
    }

    /// The same, through gusts.
    #[inline(never)]
    fn integrate_in(
        &mut self,
        gusts: Gusts<'_, V>,
        remaining: f32,
    ) -> Result<(Change<V>, f32), Error> {
        let Flight { air, start, method, step: given, .. } = self.flight;
        if method != Method::Rk4 {
            return Err(Error::GustsNeedRk4);
        }
        let state = State { position: self.position.total, velocity: self.velocity.total };
        let automatic = || {
            automatic_step(&air, start.velocity, state.velocity)
                .min(gusts.period / AUTOMATIC_STEPS_A_SWING)
        };
        let step = given.unwrap_or_else(automatic).min(remaining);
        let extra_parts = (step * FEWEST_STEPS_A_SWING / gusts.period) as u32;
        self.steps = self.steps.saturating_add(extra_parts);
        if self.steps > MAX_STEPS {
            return Err(Error::TooManySteps);
        }
        let parts = extra_parts + 1;
        if step * air.rate(state.velocity) > UNSTABLE_STEP * parts as f32 {
            return Err(Error::StepTooLong);
        }
        self.evaluations += parts * Rk4::<V>::EVALUATIONS;
        Ok((gusts.change(&air, state, self.time.total.0, step, parts)?, step))
    }

    fn adapt(&mut self, first_step: f32, longest: f32) -> Result<(Change<V>, f32), Error> {
        const MAX_TRIES: u32 = 32;
        let air = self.flight.air;
        let velocity = self.velocity.total;
        let (mut step, acceleration) = self.adaptive.unwrap_or_else(|| {
            self.evaluations += 1;
            (first_step, air.acceleration(velocity))
        });
        for _ in 0..MAX_TRIES {
            step = step.min(longest);
            let attempt = dormand_prince(&air, velocity, acceleration, step);
            self.evaluations += DORMAND_PRINCE_EVALUATIONS;
            let speed = velocity.length() + attempt.change.velocity.length();
            let excess = attempt.error / (ADAPTIVE_TOLERANCE * speed).max(f32::MIN_POSITIVE);
            let growth = (0.9 / libm::cbrtf(excess)).clamp(0.2, 2.0);
            if excess <= 1.0 {
                self.adaptive = Some((step * growth, attempt.acceleration));
                return Ok((attempt.change, step));
            }
            step *= if growth.is_nan() { 0.2 } else { growth };
        }
        Err(Error::TooManySteps)
    }

    /// The fraction of `arc` at which the flight ends, if it does, and why.
    fn ending(&self, arc: &Arc<V>) -> Option<(f32, Outcome)> {
        let Flight { bounds, start, .. } = &self.flight;
        if let Some(contact) = self.obstacle.first_contact(arc) {
            // A caller's obstacle may answer anything; NaN becomes the start.
            let contact = if contact > 0.0 { contact.min(1.0) } else { 0.0 };
            if !bounds.excludes(start.position, arc.position_at(contact)) {
                return Some((contact, Outcome::Landed));
            }
        }
        if rank(self.position.total.largest_part()) < rank(self.safe_size) {
            return None;
        }
        bounds.exit(start.position, arc).map(|fraction| (fraction, Outcome::OutOfBounds))
    }

    fn advance(&mut self) -> Result<Arc<V>, Error> {
        self.steps += 1;
        if self.steps > MAX_STEPS {
            return Err(Error::TooManySteps);
        }
        let mut remaining = (Real(self.flight.bounds.until) - self.time.total).0;
        if remaining.is_sign_negative() {
            remaining = 0.0;
        }
        let (change, step) = match (&self.steady, self.gusts) {
            (Some(rk4), _) if rank(rk4.step) <= rank(remaining) => {
                self.evaluations += Rk4::<V>::EVALUATIONS;
                (rk4.change(self.velocity.total), rk4.step)
            }
            (_, None) => self.integrate(remaining)?,
            (_, Some(gusts)) => self.integrate_in(gusts, remaining)?,
        };
        let start = State { position: self.position.total, velocity: self.velocity.total };
        let mut arc = Arc::new(start, change, self.time.total.0, step);
        self.position.add(change.position);
        self.velocity.add(change.velocity);
        self.time.add(Real(step));
        let (outcome, time) = match self.ending(&arc) {
            Some((fraction, outcome)) => {
                arc = arc.cut_at(fraction);
                (outcome, arc.time_at(1.0))
            }
            None if rank(step) >= rank(remaining) => (Outcome::TimedOut, self.flight.bounds.until),
            None => return Ok(arc),
        };
        self.end =
            Some(Ok(Landing { outcome, state: arc.end(), time, evaluations: self.evaluations }));
        Ok(arc)
    }
}

impl<V: Vector, O: Obstacle<V>> Iterator for Trace<'_, V, O> {
    type Item = Arc<V>;

    fn next(&mut self) -> Option<Arc<V>> {
        if self.end.is_some() {
            return None;
        }
        self.advance().map_err(|error| self.end = Some(Err(error))).ok()
    }
}
