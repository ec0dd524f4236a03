//! The piezo, on the desktop.

use lob_core::Tone;
use sdl2::audio::{AudioCallback, AudioDevice, AudioSpecDesired};

/// A square wave is loud, and this is the level of a full-volume one.
const PEAK: f32 = 0.12;
/// The share of the way to the wave's level that each sample moves, which takes off its harshness.
const SMOOTHING: f32 = 0.35;

struct SquareWave {
    tone: Option<Tone>,
    sample_rate: f32,
    phase: f32,
    level: f32,
}

impl AudioCallback for SquareWave {
    type Channel = f32;

    fn callback(&mut self, samples: &mut [f32]) {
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

pub struct Speaker(AudioDevice<SquareWave>);

impl Speaker {
    pub fn open(sdl: &sdl2::Sdl) -> Result<Self, String> {
        // The buffer is shorter than a tick, so that no note is skipped.
        let wanted = AudioSpecDesired { freq: Some(48_000), channels: Some(1), samples: Some(512) };
        let device = sdl.audio()?.open_playback(None, &wanted, |given| SquareWave {
            tone: None,
            sample_rate: given.freq as f32,
            phase: 0.0,
            level: 0.0,
        })?;
        device.resume();
        Ok(Self(device))
    }

    pub fn play(&mut self, tone: Option<Tone>) {
        self.0.lock().tone = tone;
    }
}
