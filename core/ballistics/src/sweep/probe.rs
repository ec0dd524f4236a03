//! What is wrong with one launch through the target, and whether a good one can lie between two.

use super::newton::Passage;
use crate::Vector;

/// A rough passage is surely within this share of its size.
const ROUGH_ERROR: f32 = 0.02;
/// A fine one is about this good.
const FINE_ERROR: f32 = 1e-7;

/// The speeds, and the elevations in radians, that a launch must keep to.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Allowed {
    pub slowest: f32,
    pub fastest: f32,
    pub lowest: f32,
    pub highest: f32,
    /// The sign that x must have, if only one will do.
    pub facing: Option<f32>,
}

/// How far a launch is past one limit: negative if it keeps to it.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Excess {
    pub value: f32,
    /// Its rate of change with the time of flight.
    pub slope: f32,
    /// The value of an error as large as the passage's size.
    pub unit: f32,
}

impl Excess {
    pub fn is_clear(&self) -> bool {
        self.value > ROUGH_ERROR * self.unit
    }

    /// How near to zero is on the limit, given that the time is rounded too.
    fn slack(&self, time: f32) -> f32 {
        FINE_ERROR * self.unit.max(self.slope.abs() * time)
    }

    pub fn is_over(&self, time: f32) -> bool {
        self.value > self.slack(time)
    }

    fn is_under(&self, time: f32) -> bool {
        self.value < -self.slack(time)
    }

    /// The excess over a greatest value, and under a least one.
    fn pair(value: f32, slope: f32, unit: f32, least: f32, greatest: f32) -> [Self; 2] {
        [
            Self { value: value - greatest, slope, unit },
            Self { value: least - value, slope: -slope, unit },
        ]
    }

    /// Too fast, and too slow.
    pub fn of_speed(passage: &Passage, allowed: &Allowed) -> [Self; 2] {
        let speed = passage.launch.length().max(f32::MIN_POSITIVE);
        let slope = passage.launch.dot(passage.slope) / speed;
        Self::pair(speed, slope, passage.size, allowed.slowest, allowed.fastest)
    }

    /// Too steep, and too flat, for a launch in the plane of x and y.
    pub fn of_angle(passage: &Passage, allowed: &Allowed) -> [Self; 2] {
        let Passage { launch, slope, size, .. } = *passage;
        let facing = allowed.facing.unwrap_or(1.0_f32.copysign(launch.x));
        let speed = launch.length().max(1e-6 * size);
        let angle = libm::atan2f(launch.y, launch.x * facing);
        let turning = facing * (launch.x * slope.y - launch.y * slope.x) / (speed * speed);
        Self::pair(angle, turning, size / speed, allowed.lowest, allowed.highest)
    }
}

/// What became of a launch, apart from the gun's limits.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Verdict {
    Hit,
    /// Stopped on the far side of the gun from the target.
    BlockedBehind,
    BlockedShort,
    BlockedBeyond,
    /// It grazed the target's surface, and landed further on.
    Overshot,
    /// A moving target is inside the obstacle by then.
    Buried,
    OutOfBounds,
    TooLate,
    WrongArc,
}

/// A passage, judged.
#[derive(Clone, Copy, Debug)]
pub(super) struct Probe {
    pub passage: Passage,
    /// Too fast, too slow, too steep and too flat, for those that the sweep is steering by.
    pub limits: [Option<Excess>; 4],
    pub verdict: Option<Verdict>,
    /// Whether a later launch is faster, which marks the high arcs.
    pub is_rising: bool,
}

impl Probe {
    pub fn time(&self) -> f32 {
        self.passage.time
    }

    pub fn is_hit(&self) -> bool {
        self.verdict == Some(Verdict::Hit)
    }

    pub fn is_clearly_bad(&self) -> bool {
        self.verdict.is_some() || self.limits.iter().flatten().any(Excess::is_clear)
    }

    pub fn is_on_a_limit(&self) -> bool {
        let is_on = |limit: &Excess| !limit.is_over(self.time()) && !limit.is_under(self.time());
        self.limits.iter().flatten().any(is_on)
    }

    pub fn fits(&self) -> bool {
        !self.limits.iter().flatten().any(|limit| limit.is_over(self.time()))
    }

    /// Whether nothing new lies between this probe and a later one: both have the same verdict, or
    /// both are past one limit, which does not turn back far enough between them.
    pub fn is_like(&self, later: &Self) -> bool {
        let width = later.time() - self.time();
        let shares_limit = self.pairs(later).any(|(early, late)| {
            let dips = early.slope < 0.0 && late.slope > 0.0;
            let lowest = (early.value + early.slope * width).min(late.value - late.slope * width);
            let is_shallow = Excess { value: lowest, ..early }.is_clear();
            !early.is_under(self.time()) && !late.is_under(later.time()) && (!dips || is_shallow)
        });
        let passes_least_speed = self.is_hit() && !self.is_rising && later.is_rising;
        shares_limit
            || (self.verdict.is_some() && self.verdict == later.verdict && !passes_least_speed)
    }

    /// The time at which a limit is crossed between this probe and a later one, by Newton's method.
    pub fn crossing(&self, later: &Self) -> Option<f32> {
        let (early, late) = self.pairs(later).find(|(early, late)| {
            (early.is_over(self.time()) && late.is_under(later.time()))
                || (early.is_under(self.time()) && late.is_over(later.time()))
        })?;
        if early.value.abs() < late.value.abs() {
            Some(self.time() - early.value / early.slope)
        } else {
            Some(later.time() - late.value / late.slope)
        }
    }

    fn pairs(&self, later: &Self) -> impl Iterator<Item = (Excess, Excess)> {
        self.limits.iter().zip(&later.limits).filter_map(|(early, late)| early.zip(*late))
    }
}
