//! The sight, the draw and its release, and the sway of a bow that is held too long.

use serde::Serialize;

use super::sine;
use crate::ballistics::Vec2;
use crate::clamp::clamp;
use crate::random::Random;

/// The arrow's speed at full draw, in metres a second.
pub const FULL_SPEED: f32 = 50.0;
/// A full draw is released cleanly after this long.
pub const FULL_DRAW_MS: u32 = 900;
/// A release within this many milliseconds of the right moment is clean.
pub const CLEAN_MS: u32 = 45;
/// The sight starts to sway after this long a draw.
pub const STEADY_UNTIL_MS: u32 = 1300;
/// A shorter press is a slip of the thumb, and wastes no arrow.
pub const MIN_DRAW_MS: u32 = 280;
/// How fast the sway grows, in screen pixels a millisecond.
const SWAY_PER_MS: f32 = 0.035;
const MAX_SWAY: f32 = 36.0;

/// How far the string is meant to be drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub enum Draw {
    /// A slow arrow that is lobbed over a fence. It is possible only in a wave that needs it.
    Half,
    #[default]
    Full,
}

impl Draw {
    /// The length of the press that releases this draw perfectly.
    pub fn ms(self) -> u32 {
        if self == Self::Half { FULL_DRAW_MS / 2 } else { FULL_DRAW_MS }
    }

    /// The draw that a press of this length is nearer to.
    pub fn nearest(draw_ms: u32) -> Self {
        if draw_ms < FULL_DRAW_MS * 3 / 4 { Self::Half } else { Self::Full }
    }
}

/// How well a release was timed. An early arrow is slow and falls low, and a late one flies high.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Release {
    pub draw: Draw,
    /// The milliseconds by which it missed being clean. It is negative if it was early.
    pub error_ms: i32,
}

impl Release {
    pub fn of(draw: Draw, draw_ms: u32) -> Self {
        let late_ms = draw_ms.min(10_000) as i32 - draw.ms() as i32;
        Self { draw, error_ms: late_ms - late_ms.clamp(-(CLEAN_MS as i32), CLEAN_MS as i32) }
    }
}

/// The sway of a bow that is held too long: two sine waves whose periods never quite fit, so that
/// its path does not repeat.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Sway {
    phases: [f32; 2],
}

impl Sway {
    pub fn new(random: &mut Random) -> Self {
        Self { phases: [random.unit(), random.unit()] }
    }

    /// How far the sight has strayed, in screen pixels.
    pub fn at(&self, draw_ms: u32) -> Vec2 {
        let Some(late_ms @ 1..) = draw_ms.checked_sub(STEADY_UNTIL_MS) else {
            return Vec2::default();
        };
        let wobble = |period_ms: u32, phase: f32| {
            sine((late_ms % period_ms) as f32 / period_ms as f32 + phase)
        };
        Vec2::new(wobble(1310, self.phases[0]), wobble(970, self.phases[1]))
            * (late_ms as f32 * SWAY_PER_MS).min(MAX_SWAY)
    }
}

/// The sight's position is kept in this many parts of a pixel. Every zoom divides the number.
pub const SIGHT_PARTS: i32 = 12;

/// The aiming point that the archer moves with the buttons.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Sight {
    /// Where the buttons have sent the sight, in parts of a pixel: right, and up.
    pub goal: [i32; 2],
    /// Where the sight is. It eases towards the goal, and settles in a few ticks.
    position: [i32; 2],
}

impl Sight {
    /// The limits of the sight's travel, in pixels right and up.
    pub const LEAST: [i32; 2] = [-114, -96];
    pub const MOST: [i32; 2] = [114, 78];
    /// The sight's top speed, in pixels a tick.
    pub const FASTEST: i32 = 3;

    pub fn at(pixels: [i32; 2]) -> Self {
        let goal = pixels.map(|pixels| pixels * SIGHT_PARTS);
        Self { goal, position: goal }
    }

    /// The sight at rest on a goal, or as near to it as the sight can go.
    pub fn at_goal(goal: [i32; 2]) -> Self {
        let limit = |axis: usize| {
            goal[axis].clamp(Self::LEAST[axis] * SIGHT_PARTS, Self::MOST[axis] * SIGHT_PARTS)
        };
        let goal = [0, 1].map(limit);
        Self { goal, position: goal }
    }

    /// Moves the sight for one tick. `nudge` is in pixels of a view with this `zoom`.
    pub fn tick(&mut self, nudge: [i32; 2], zoom: i32) {
        for (axis, nudge) in nudge.into_iter().enumerate() {
            let moved =
                self.goal[axis] + nudge.clamp(-Self::FASTEST, Self::FASTEST) * SIGHT_PARTS / zoom;
            self.goal[axis] =
                moved.clamp(Self::LEAST[axis] * SIGHT_PARTS, Self::MOST[axis] * SIGHT_PARTS);
            self.position[axis] = self.goal[axis] - (self.goal[axis] - self.position[axis]) / 2;
        }
    }

    pub fn pixels(&self) -> Vec2 {
        Vec2::new(self.position[0] as f32, self.position[1] as f32) * (1.0 / SIGHT_PARTS as f32)
    }

    /// The nudges, in pixels of a view with this `zoom`, that would bring the goal to `sight`.
    pub fn steps_to(&self, sight: Vec2, zoom: i32) -> [i32; 2] {
        let wanted = [sight.x, sight.y];
        [0, 1].map(|axis| {
            let pixels = clamp(wanted[axis], Self::LEAST[axis] as f32, Self::MOST[axis] as f32);
            libm::roundf((pixels - self.goal[axis] as f32 / SIGHT_PARTS as f32) * zoom as f32)
                as i32
        })
    }
}
