//! The wind: a steady part, which can differ near and far, and gusts that cross the range.

use serde::Serialize;

use crate::ballistics::Vec3;
use crate::clamp::clamp;
use crate::random::Random;

/// How fast a gust's edge crosses the range, in metres a second. It is slow, so that it can be watched.
pub const FRONT_SPEED: f32 = 2.5;
/// A gust is on the screen for so many seconds before it reaches the middle.
const WARNING: f32 = 2.2;
/// Seconds that a gust takes to rise, and to drop.
const RAMP: f32 = 0.5;
/// A gust has left the range this many seconds after its `until`.
const GONE: f32 = 2.0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Gust {
    /// When the gust reaches the middle of the range, in seconds.
    pub from: f32,
    /// When the gust has passed the middle.
    pub until: f32,
    /// Metres a second to the right.
    pub speed: f32,
}

impl Gust {
    /// The gust's speed at a time, `right` metres from the middle of the range.
    fn at(&self, right: f32, time: f32) -> f32 {
        let time = time - right * (1.0 / FRONT_SPEED).copysign(self.speed);
        if time <= self.from || time >= self.until {
            return 0.0;
        }
        let share = ((time - self.from).min(self.until - time) * (1.0 / RAMP)).min(1.0);
        self.speed * share * share * (3.0 - 2.0 * share)
    }

    pub fn is_in_view(&self, time: f32) -> bool {
        self.speed != 0.0 && time >= self.from - WARNING && time < self.until + GONE
    }
}

#[derive(Clone, Debug, Serialize)]
pub struct ArcheryWind {
    /// The steady crosswind in metres a second to the right: at the archer, and at the targets.
    pub across: [f32; 2],
    /// The tailwind, in metres a second.
    pub along: f32,
    /// The present or next gust, and the one after it.
    pub gusts: [Gust; 2],
    strongest: f32,
    per_metre: f32,
    random: Random,
}

impl ArcheryWind {
    pub fn new(across: [f32; 2], strongest: f32, distance: f32, random: Random) -> Self {
        let gusts = [Gust { until: -1.0, ..Gust::default() }; 2];
        let mut wind =
            Self { across, along: 0.0, gusts, strongest, per_metre: 1.0 / distance, random };
        wind.add_gust();
        wind.add_gust();
        wind
    }

    fn add_gust(&mut self) {
        let from = self.gusts[1].until + 2.9 + 1.4 * self.random.unit();
        let until = from + 3.0 + 1.2 * self.random.unit();
        let speed =
            self.strongest * (0.7 + 0.3 * self.random.unit()) * self.random.pick(&[-1.0, 1.0]);
        self.gusts = [self.gusts[1], Gust { from, until, speed }];
    }

    /// Adds to the steady wind, in the direction that it blows at the targets, up to `most`.
    pub fn strengthen(&mut self, speed: f32, most: f32) {
        let more = speed.copysign(self.across[1]);
        self.across = self.across.map(|across| clamp(across + more, -most, most));
    }

    /// How far the steady wind at the targets is under this speed.
    pub fn lack(&self, speed: f32) -> f32 {
        (speed - self.across[1].abs()).max(0.0)
    }

    pub fn advance(&mut self, time: f32) {
        while time >= self.gusts[0].until + GONE {
            self.add_gust();
        }
    }

    pub fn at(&self, position: Vec3, time: f32) -> Vec3 {
        let [near, far] = self.across;
        let mut right = near;
        if near != far {
            // The archer's shelter ends about a third of the way out, so that the two count about equally.
            let share = (position.x * self.per_metre * 2.5 - 0.25).clamp(0.0, 1.0);
            right += (far - near) * share * share * (3.0 - 2.0 * share);
        }
        if self.strongest > 0.0 {
            right += self.gusts[0].at(position.z, time) + self.gusts[1].at(position.z, time);
        }
        Vec3::new(self.along, 0.0, right)
    }

    /// Whether the crosswind is the same all the way down the range, with no gust about.
    pub fn is_even(&self, time: f32) -> bool {
        self.across[0] == self.across[1] && !self.gusts.iter().any(|gust| gust.is_in_view(time))
    }

    /// The gust that can be seen coming.
    pub fn coming(&self, time: f32) -> Option<&Gust> {
        self.gusts.iter().find(|gust| time < gust.from && gust.is_in_view(time))
    }

    /// A copy whose steady crosswind is off by `error` metres a second.
    pub fn misjudged(&self, error: f32) -> Self {
        Self { across: self.across.map(|speed| speed + error), ..self.clone() }
    }
}
