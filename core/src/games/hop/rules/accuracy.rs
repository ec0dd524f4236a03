//! A thumb that means one press and makes another.

use serde::Serialize;

/// However long the press, a thumb is never worse than this.
const MAX_DEVIATION_MS: f32 = 80.0;

/// Its error is Gaussian, and grows with the press.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Accuracy {
    /// The deviation as a share of the press, for jumps along each axis.
    pub spreads: [f32; 2],
    /// On average it presses for `gain` times as long as it means to, plus `delay_ms`.
    pub gain: f32,
    pub delay_ms: f32,
}

impl Accuracy {
    /// With no bias, and the same both ways.
    pub const fn even(spread: f32) -> Self {
        Self { spreads: [spread; 2], gain: 1.0, delay_ms: 0.0 }
    }

    pub fn mean_ms(&self, meant_ms: f32) -> f32 {
        self.gain * meant_ms + self.delay_ms
    }

    pub fn deviation_ms(&self, meant_ms: f32, axis: usize) -> f32 {
        (self.spreads[axis] * meant_ms).min(MAX_DEVIATION_MS)
    }

    /// The press that it makes, given a draw from the standard normal distribution.
    pub fn press_ms(&self, meant_ms: f32, axis: usize, draw: f32) -> f32 {
        (self.mean_ms(meant_ms) + draw * self.deviation_ms(meant_ms, axis)).max(0.0)
    }
}
