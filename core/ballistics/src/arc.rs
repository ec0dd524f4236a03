//! The smooth path between two steps of an integrator.

use core::ops::{Mul, Sub};

use super::cubic::Cubic;
use super::integrate::Change;
use super::real::Real;
use super::{State, Vector};

/// One step of a flight, as the cubic Hermite curve that has both ends' positions and velocities.
///
/// It costs no evaluations and is as accurate as RK4 itself, where a straight chord is not.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Arc<V> {
    start: State<V>,
    travel: V,
    end_velocity: V,
    start_time: f32,
    duration: f32,
}

impl<V: Vector> Arc<V> {
    pub(super) fn new(start: State<V>, change: Change<V>, start_time: f32, duration: f32) -> Self {
        let end_velocity = start.velocity + change.velocity;
        Self { start, travel: change.position, end_velocity, start_time, duration }
    }

    /// The state at the start.
    pub fn start(&self) -> State<V> {
        self.start
    }

    /// The state at the end.
    pub fn end(&self) -> State<V> {
        State { position: self.start.position + self.travel, velocity: self.end_velocity }
    }

    /// The time since launch at a `fraction` of the way along, from 0 to 1.
    pub fn time_at(&self, fraction: f32) -> f32 {
        (Real(self.duration) * fraction + self.start_time).0
    }

    /// The state at a `fraction` of the way along, from 0 to 1.
    pub fn at(&self, fraction: f32) -> State<V> {
        let change = self.change_to(fraction);
        State {
            position: self.start.position + change.position,
            velocity: self.start.velocity + change.velocity,
        }
    }

    /// The position alone, at half the cost of [`Self::at`].
    pub(super) fn position_at(&self, fraction: f32) -> V {
        self.start.position + Self::travel_to(self.coefficients(), fraction)
    }

    fn travel_to([_, b, c, d]: [V; 4], fraction: f32) -> V {
        (b + (c + d * fraction) * fraction) * fraction
    }

    /// The position as `a + b s + c s^2 + d s^3`, where `s` is the fraction of the way along.
    pub(crate) fn coefficients(&self) -> [V; 4] {
        let [b, c, d] = self.hermite(self.start.velocity, self.travel, self.end_velocity);
        [self.start.position, b, c, d]
    }

    /// All but the constant, from the velocities at the ends and the travel between them.
    fn hermite<T>(&self, start: T, travel: T, end: T) -> [T; 3]
    where
        T: Copy + Sub<Output = T> + Mul<f32, Output = T>,
    {
        let linear = start * self.duration;
        let bend = travel - linear;
        let cubic = end * self.duration - travel - bend;
        [linear, bend - cubic, cubic]
    }

    fn change_to(&self, fraction: f32) -> Change<V> {
        let terms = self.coefficients();
        let [_, _, c, d] = terms;
        let velocity = if self.duration > 0.0 {
            (c * 2.0 + d * (3.0 * fraction)) * (fraction / self.duration)
        } else {
            V::ZERO
        };
        Change { position: Self::travel_to(terms, fraction), velocity }
    }

    /// The part of this arc before `fraction`.
    pub(super) fn cut_at(&self, fraction: f32) -> Self {
        Self::new(self.start, self.change_to(fraction), self.start_time, self.duration * fraction)
    }

    /// A straight continuation from the end, for `duration`.
    pub(super) fn coast(&self, duration: f32) -> Self {
        let change = Change { position: self.end_velocity * duration, velocity: V::ZERO };
        Self::new(self.end(), change, self.time_at(1.0), duration)
    }

    /// This arc with its ends moved.
    pub(super) fn shifted(&self, start_by: V, end_by: V) -> Self {
        let start = State { position: self.start.position + start_by, ..self.start };
        Self { start, travel: self.travel + (end_by - start_by), ..*self }
    }

    /// The height of the arc over the plane through `origin` that faces along `normal`.
    pub(super) fn height_over(&self, origin: V, normal: V) -> Cubic {
        // Projecting first leaves one part to work on, and not three.
        let along = |vector: V| Real(vector.dot(normal));
        let height = along(self.start.position - origin);
        let [b, c, d] =
            self.hermite(along(self.start.velocity), along(self.travel), along(self.end_velocity));
        Cubic([height.0, b.0, c.0, d.0])
    }

    /// The four points whose convex hull holds the arc.
    pub(super) fn hull(&self) -> [V; 4] {
        let start = self.start;
        let end = self.end();
        let reach = (Real(self.duration) * (1.0 / 3.0)).0;
        [
            start.position,
            start.position + start.velocity * reach,
            end.position - end.velocity * reach,
            end.position,
        ]
    }
}
