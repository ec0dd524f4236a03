//! The piezo's square wave, as samples and as a WAV file.

use std::fs::File;
use std::io::BufWriter;

use anyhow::{Context, Result};
use hound::{SampleFormat, WavSpec, WavWriter};
use lob_core::Tone;

use crate::failure::bad_input;
use crate::files::Output;

const WAV: WavSpec = WavSpec {
    channels: 1,
    sample_rate: 48_000,
    bits_per_sample: 16,
    sample_format: SampleFormat::Int,
};
const SAMPLES_A_TICK: usize = WAV.sample_rate as usize / 60;
/// The format holds 4 GiB.
const MAX_WAV_HOURS: u64 = 12;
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

/// A WAV file, written as the game is played.
pub struct WavFile {
    output: Output,
    writer: WavWriter<BufWriter<File>>,
    wave: SquareWave,
}

impl WavFile {
    /// Call it before any output is opened, so that a refusal destroys nothing.
    pub fn check_length(length_ms: u64) -> Result<()> {
        if length_ms > MAX_WAV_HOURS * 3_600_000 {
            return Err(bad_input(format_args!(
                "a WAV file is limited to {MAX_WAV_HOURS} hours, and this would be {:.1} s",
                length_ms as f64 / 1000.0
            )));
        }
        Ok(())
    }

    pub fn new(mut output: Output) -> Result<Self> {
        let writer = WavWriter::new(output.open()?, WAV).with_context(|| output.complaint())?;
        Ok(Self { output, writer, wave: SquareWave::new(WAV.sample_rate as i32) })
    }

    /// Call it for every tick.
    pub fn add(&mut self, tone: Option<Tone>) -> Result<()> {
        let mut samples = [0.0; SAMPLES_A_TICK];
        self.wave.tone = tone;
        self.wave.fill(&mut samples);
        samples
            .into_iter()
            .try_for_each(|sample| self.writer.write_sample((sample * f32::from(i16::MAX)) as i16))
            .with_context(|| self.output.complaint())
    }

    pub fn finish(self) -> Result<()> {
        self.writer.finalize().with_context(|| self.output.complaint())?;
        self.output.finish()
    }
}
