//! The game's sound, as samples and as a WAV file.

use std::fs::File;
use std::io::BufWriter;

use anyhow::{Context, Result};
use hound::{SampleFormat, WavSpec, WavWriter};
use lob_core::{Mixer, Tone};

use crate::failure::bad_input;
use crate::files::OutputFile;

const WAV: WavSpec = WavSpec {
    channels: 1,
    sample_rate: 48_000,
    bits_per_sample: 16,
    sample_format: SampleFormat::Int,
};
const SAMPLES_A_TICK: usize = WAV.sample_rate as usize / 60;
/// A WAV file holds at most 4 GiB.
const MAX_WAV_HOURS: u64 = 12;

/// The core's [`Mixer`], for a device that takes floats.
pub struct FloatMixer {
    /// The effect, or the lead of the music.
    pub tone: Option<Tone>,
    /// The music's harmony and bass.
    pub backing: [Option<Tone>; 2],
    mixer: Mixer,
}

impl FloatMixer {
    /// A mixer that is silent until it is given a tone.
    pub fn new(samples_a_second: i32) -> Self {
        Self { tone: None, backing: [None; 2], mixer: Mixer::new(samples_a_second.unsigned_abs()) }
    }

    /// Makes the next samples.
    pub fn fill(&mut self, samples: &mut [f32]) {
        self.mixer.play(self.tone, self.backing);
        samples.fill_with(|| f32::from(self.mixer.sample()) / f32::from(i16::MAX));
    }
}

/// A WAV file, written as the game is played.
pub struct WavFile {
    output: OutputFile,
    writer: WavWriter<BufWriter<File>>,
    mixer: Mixer,
}

impl WavFile {
    /// Refuses a sound that is too long for the format. Call it before any output is opened, so that
    /// a refusal destroys nothing.
    pub fn check_length(length_ms: u64) -> Result<()> {
        if length_ms > MAX_WAV_HOURS * 3_600_000 {
            return Err(bad_input(format_args!(
                "a WAV file is limited to {MAX_WAV_HOURS} hours, and this would be {:.1} s",
                length_ms as f64 / 1000.0
            )));
        }
        Ok(())
    }

    pub fn new(mut output: OutputFile) -> Result<Self> {
        let writer = WavWriter::new(output.open()?, WAV).with_context(|| output.cannot_write())?;
        Ok(Self { output, writer, mixer: Mixer::new(WAV.sample_rate) })
    }

    /// Writes one tick's sound.
    pub fn add(&mut self, tick: &lob_core::Output) -> Result<()> {
        self.mixer.play(tick.tone, tick.backing);
        (0..SAMPLES_A_TICK)
            .try_for_each(|_| self.writer.write_sample(self.mixer.sample()))
            .with_context(|| self.output.cannot_write())
    }

    pub fn finish(self) -> Result<()> {
        self.writer.finalize().with_context(|| self.output.cannot_write())?;
        self.output.finish()
    }
}
