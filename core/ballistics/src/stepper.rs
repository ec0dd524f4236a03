//! The solvers' careful flight: RK4 in steps that follow the air and the speed, at any scale.

use super::error::SMALLEST;
use super::integrate::Change;
use super::real::{Real, Term};
use super::{Air, Arc, Error, Gusts, Rk4, State, Vector};

/// A step's share of the time in which the flight changes, for an error of a part in a thousand.
pub(super) const ROUGH: f32 = 0.25;
/// The same for an error under that of rounding.
pub(super) const FINE: f32 = 0.03;
/// A fine flight's error, as a share of its length. The tests hold it at every scale.
const FINE_ERROR: f32 = 3e-7;

/// Kahan's compensated sum. Without it, thousands of short steps lose more than they gain.
#[derive(Clone, Copy, Debug)]
pub(super) struct Sum<T> {
    pub total: T,
    lost: T,
}

impl<T: Term> Sum<T> {
    pub fn new(total: T, lost: T) -> Self {
        Self { total, lost }
    }

    pub fn add(&mut self, term: T) {
        let (total, lost) = self.total.add_with_loss(term + self.lost);
        *self = Self { total, lost };
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Stepper<V> {
    position: Sum<V>,
    velocity: Sum<V>,
    time: Sum<Real>,
    share: f32,
    until: f32,
    top_speed: f32,
    /// About how far it has flown, over the ground or through the air.
    length: f32,
    pub longest_step: f32,
    pub steps: u32,
    pub timed_out: bool,
}

impl<V: Vector> Stepper<V> {
    pub fn new(from: V, launch: V, share: f32, until: f32) -> Self {
        Self {
            position: Sum::new(from, V::ZERO),
            velocity: Sum::new(launch, V::ZERO),
            time: Sum::new(Real(0.0), Real(0.0)),
            share,
            until,
            top_speed: SMALLEST,
            length: 0.0,
            longest_step: f32::INFINITY,
            steps: 0,
            timed_out: false,
        }
    }

    pub fn state(&self) -> State<V> {
        State { position: self.position.total, velocity: self.velocity.total }
    }

    /// How far a fine flight may be from the true one by now.
    pub fn error(&self) -> f32 {
        FINE_ERROR * self.length + f32::EPSILON * self.position.total.largest_part()
    }

    pub fn step(&mut self, air: &Air<V>) -> Arc<V> {
        let step = self.begin(air, self.longest_step);
        self.end(Rk4::new(air, step).change(self.velocity.total), step)
    }

    #[inline(never)]
    pub fn step_in(&mut self, air: &Air<V>, gusts: Option<Gusts<'_, V>>) -> Result<Arc<V>, Error> {
        let Some(gusts) = gusts else { return Ok(self.step(air)) };
        let step = self.begin(air, self.longest_step.min(self.share * gusts.period));
        let change = gusts.change(air, self.state(), self.time.total.0, step, 1)?;
        Ok(self.end(change, step))
    }

    /// Chooses the next step's length, and counts it.
    #[inline(never)]
    fn begin(&mut self, air: &Air<V>, longest: f32) -> f32 {
        let velocity = self.velocity.total;
        let speed = velocity.largest_part().max((velocity - air.wind).largest_part());
        self.top_speed = self.top_speed.max(speed);
        // In thin air it is gravity that changes a flight soonest.
        let rate = air.rate(velocity).max(0.25 * air.gravity / self.top_speed);
        let remaining = (self.until - self.time.total.0 - self.time.lost.0).max(0.0);
        let step = (self.share / rate).min(longest).min(remaining);
        self.length += speed * step;
        self.steps += 1;
        self.timed_out = step >= remaining;
        step
    }

    #[inline(never)]
    fn end(&mut self, change: Change<V>, step: f32) -> Arc<V> {
        let arc = Arc::new(self.state(), change, self.time.total.0, step);
        self.position.add(change.position);
        self.velocity.add(change.velocity);
        self.time.add(Real(step));
        arc
    }
}
