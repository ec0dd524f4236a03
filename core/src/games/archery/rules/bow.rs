//! The draw, and the sway that follows it.

use core::f32::consts::TAU;

use serde::Serialize;

use crate::ballistics::Vec2;
use crate::random::Random;

pub const FULL_SPEED: f32 = 50.0;
const SLACK_SPEED: f32 = 15.0;
pub const FULL_DRAW_MS: u32 = 800;
/// Long enough to see the sight turn green and react, and no longer.
pub const STEADY_UNTIL_MS: u32 = 1150;
/// A shorter press is a slip of the thumb, and wastes no arrow.
pub const MIN_DRAW_MS: u32 = 150;
/// In screen pixels, of which a ring is five.
const SWAY_A_MILLISECOND: f32 = 0.035;
const MAX_SWAY: f32 = 36.0;

/// The string slows as it comes back, so a moment early costs little and a snatch costs a lot.
pub fn speed(draw_ms: u32) -> f32 {
    let to_go = FULL_DRAW_MS.saturating_sub(draw_ms) as f32 * (1.0 / FULL_DRAW_MS as f32);
    FULL_SPEED - (FULL_SPEED - SLACK_SPEED) * to_go * to_go
}

/// Two wobbles whose periods never quite fit, so that the sight does not come back the same way.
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
            libm::sinf(TAU * ((late_ms % period_ms) as f32 / period_ms as f32 + phase))
        };
        Vec2::new(wobble(1310, self.phases[0]), wobble(970, self.phases[1]))
            * (late_ms as f32 * SWAY_A_MILLISECOND).min(MAX_SWAY)
    }
}
