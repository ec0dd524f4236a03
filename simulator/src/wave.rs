//! The piezo's square wave, as samples.

use lob_core::Tone;

/// A square wave is loud, and this is the level of a full-volume one.
const PEAK: f32 = 0.12;
/// The share of the way to the wave's level that each sample moves, which takes off its harshness.
const SMOOTHING: f32 = 0.35;

/// It keeps its phase from one note to the next, so that a change does not click.
pub struct SquareWave {
    /// What to play.
    pub tone: Option<Tone>,
    sample_rate: f32,
    phase: f32,
    level: f32,
}

impl SquareWave {
    /// Silent.
    pub fn new(samples_a_second: i32) -> Self {
        Self { tone: None, sample_rate: samples_a_second as f32, phase: 0.0, level: 0.0 }
    }

    /// Makes the next samples.
    pub fn fill(&mut self, samples: &mut [f32]) {
        let (hz, volume) = self
            .tone
            .map_or((0.0, 0.0), |tone| (f32::from(tone.hz), f32::from(tone.volume) / 255.0));
        for sample in samples {
            self.phase = (self.phase + hz / self.sample_rate).fract();
            self.level += ((PEAK * volume).copysign(0.5 - self.phase) - self.level) * SMOOTHING;
            *sample = self.level;
        }
    }
}
