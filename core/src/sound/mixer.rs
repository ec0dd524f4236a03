//! Samples, for a host that can play more than one square wave. It uses whole numbers only.

use super::Tone;

/// The amplitude for each step of volume. A square wave is loud, so one at full volume reaches only
/// an eighth of a sample's range.
const LEVEL_PER_VOLUME: i32 = 15;
/// A voice fades in or out over about 2^this samples, which is too slow to click.
const RAMP_BITS: u32 = 6;

#[derive(Clone, Copy, Debug, Default)]
struct Voice {
    /// The position in the wave. A whole cycle is 2^32.
    phase: u32,
    /// The phase added per sample. It is kept through a silence, while the level falls.
    step: u32,
    /// The amplitude in 256ths, which eases towards `wanted_level`.
    level: i32,
    wanted_level: i32,
}

impl Voice {
    /// Adds the voice to some samples. `wave` takes the phase as 0 to 255, and the amplitude.
    #[inline(never)]
    fn add_to(&mut self, samples: &mut [i16], wave: impl Fn(i32, i32) -> i32) {
        let Self { mut phase, step, mut level, wanted_level } = *self;
        for sample in samples {
            phase = phase.wrapping_add(step);
            level += (wanted_level - level) >> RAMP_BITS;
            *sample += wave((phase >> 24) as i32, level >> 8) as i16;
        }
        (self.phase, self.level) = (phase, level);
    }
}

/// Mixes a tick's [`tone`](crate::Output::tone) and [`backing`](crate::Output::backing).
///
/// ```
/// use lob_core::{Console, Mixer};
///
/// let mut mixer = Mixer::new(48_000);
/// let output = Console::new(0).tick();
/// mixer.play(output.tone, output.backing);
/// let samples: Vec<i16> = (0..48_000 / 60).map(|_| mixer.sample()).collect();
/// assert!(samples.iter().any(|&sample| sample != 0));
/// ```
#[derive(Clone, Debug)]
pub struct Mixer {
    step_per_hertz: u32,
    voices: [Voice; 3],
    smoothed: i32,
}

impl Mixer {
    /// A silent mixer with this sample rate.
    pub fn new(sample_rate: u32) -> Self {
        let step_per_hertz = u32::MAX / sample_rate.max(1);
        Self { step_per_hertz, voices: Default::default(), smoothed: 0 }
    }

    /// Changes the notes. Each voice keeps its phase.
    pub fn play(&mut self, tone: Option<Tone>, [harmony, bass]: [Option<Tone>; 2]) {
        for (voice, tone) in self.voices.iter_mut().zip([tone, harmony, bass]) {
            voice.wanted_level = 0;
            if let Some(tone) = tone {
                voice.step = self.step_per_hertz.wrapping_mul(tone.hz.into());
                voice.wanted_level = (i32::from(tone.volume) * LEVEL_PER_VOLUME) << 8;
            }
        }
    }

    /// The next sample.
    pub fn sample(&mut self) -> i16 {
        let mut sample = [0];
        self.fill(&mut sample);
        sample[0]
    }

    /// The next samples: a square wave, a narrow pulse for the harmony and a triangle for the bass.
    /// On a microcontroller this is much quicker than one at a time.
    pub fn fill(&mut self, samples: &mut [i16]) {
        let [lead, harmony, bass] = &mut self.voices;
        samples.fill(0);
        lead.add_to(samples, |phase, level| if phase < 128 { level } else { -level });
        harmony.add_to(
            samples,
            |phase, level| if phase < 64 { (3 * level) >> 1 } else { -(level >> 1) },
        );
        bass.add_to(samples, |phase, level| (((2 * phase - 255).abs() - 128) * level) >> 6);
        // A low-pass filter takes the harshness off the edges.
        let mut smoothed = self.smoothed;
        for sample in samples {
            smoothed += (i32::from(*sample) - smoothed) * 3 / 8;
            *sample = smoothed as i16;
        }
        self.smoothed = smoothed;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn samples(mixer: &mut Mixer, count: usize) -> Vec<i32> {
        (0..count).map(|_| mixer.sample().into()).collect()
    }

    #[test]
    fn three_voices_at_their_loudest_are_far_from_clipping_and_centred_on_zero() {
        let mut mixer = Mixer::new(48_000);
        let loud = |hz| Some(Tone { hz, volume: 255 });
        mixer.play(loud(441), [loud(330), loud(110)]);
        let samples = samples(&mut mixer, 48_000);
        assert!(
            (12_000..24_000).contains(&samples.iter().map(|sample| sample.abs()).max().unwrap())
        );
        assert!((samples.iter().sum::<i32>() / 48_000).abs() < 30);
    }

    /// The bass is a smooth wave, so any click would be its steepest step.
    #[test]
    fn a_note_starts_changes_and_stops_at_any_phase_without_a_click() {
        let mut mixer = Mixer::new(48_000);
        let mut played = Vec::new();
        for (index, hz) in [110, 0, 147, 98, 0, 0, 220, 0].into_iter().cycle().take(80).enumerate()
        {
            mixer.play(None, [None, (hz > 0).then_some(Tone { hz, volume: 255 })]);
            played.extend(samples(&mut mixer, 800 + 37 * index));
        }
        let peak = played.iter().max().unwrap();
        let steepest = played.windows(2).map(|pair| (pair[1] - pair[0]).abs()).max().unwrap();
        assert!(steepest < peak / 25, "{steepest} against {peak}");
        assert!(played.last().unwrap().abs() < 4);
    }
}
