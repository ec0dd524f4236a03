//! One square-wave voice, which is all that a piezo has, and the light that goes with it.

use embedded_graphics::pixelcolor::{Rgb565 as Colour, Rgb888, RgbColor};

use crate::random::scatter;

/// What the speaker should play until the next tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Tone {
    /// The pitch of a square wave.
    pub hz: u16,
    /// From 1 to 255.
    pub volume: u8,
}

impl Tone {
    /// For a host that has its tones from somewhere other than a console.
    pub const fn new(hz: u16, volume: u8) -> Self {
        Self { hz, volume }
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Note {
    /// A pitch, for so many ticks.
    Beep(u16, u8),
    /// From one pitch to another.
    Slide(u16, u16, u8),
    /// Pitches scattered under this one, dying away.
    Rumble(u16, u8),
    Rest(u8),
    /// Lights the LED, which then fades. It takes no time.
    Glow(Colour),
}

/// A sound. It cuts off one of the same or a lower rank, and gives way to a higher one.
#[derive(Debug)]
pub(crate) struct Effect {
    pub rank: u8,
    pub notes: &'static [Note],
}

use Note::{Beep, Glow, Rest, Slide};

pub(crate) const TICK: Effect = Effect { rank: 0, notes: &[Beep(1568, 1)] };
pub(crate) const MOVE: Effect = Effect { rank: 1, notes: &[Beep(1047, 2)] };
pub(crate) const CONFIRM: Effect = Effect { rank: 2, notes: &[Beep(1047, 3), Beep(1568, 5)] };
pub(crate) const BACK: Effect = Effect { rank: 2, notes: &[Beep(784, 3), Beep(523, 5)] };
pub(crate) const REFUSE: Effect = Effect { rank: 2, notes: &[Beep(196, 4), Rest(2), Beep(196, 4)] };

const LOUD: u32 = 200;
const GLOW_TICKS: u8 = 32;

#[derive(Clone, Debug)]
pub(crate) struct Sequencer {
    notes: &'static [Note],
    rank: u8,
    /// Ticks into the first of the notes.
    elapsed: u8,
    drone_hz: Option<u16>,
    glow: Colour,
    glow_ticks: u8,
}

impl Sequencer {
    pub const fn new() -> Self {
        Self { notes: &[], rank: 0, elapsed: 0, drone_hz: None, glow: Colour::BLACK, glow_ticks: 0 }
    }

    pub fn play(&mut self, effect: &Effect) {
        if self.notes.is_empty() || effect.rank >= self.rank {
            self.notes = effect.notes;
            self.rank = effect.rank;
            self.elapsed = 0;
        }
    }

    /// Sounds a pitch for this tick only, unless an effect is playing.
    pub fn drone(&mut self, hz: u16) {
        self.drone_hz = Some(hz);
    }

    /// The LED's red, green and blue.
    pub fn light(&self) -> [u8; 3] {
        let colour = Rgb888::from(self.glow);
        [colour.r(), colour.g(), colour.b()].map(|part| {
            (u16::from(part) * u16::from(self.glow_ticks) / u16::from(GLOW_TICKS)) as u8
        })
    }

    pub fn tick(&mut self) -> Option<Tone> {
        self.glow_ticks = self.glow_ticks.saturating_sub(1);
        if let [Glow(colour), rest @ ..] = self.notes {
            self.glow = *colour;
            self.glow_ticks = GLOW_TICKS;
            self.notes = rest;
        }
        let drone = self.drone_hz.take().map(|hz| Tone { hz, volume: (LOUD / 2) as u8 });
        let Some((&note, rest)) = self.notes.split_first() else { return drone };
        let (Beep(_, ticks) | Slide(_, _, ticks) | Note::Rumble(_, ticks) | Rest(ticks)) = note
        else {
            return None;
        };
        let done = u32::from(self.elapsed);
        let left = u32::from(ticks - self.elapsed);
        self.elapsed += 1;
        if self.elapsed == ticks {
            self.notes = rest;
            self.elapsed = 0;
        }
        let (hz, volume) = match note {
            Beep(hz, _) => (hz.into(), LOUD),
            Slide(from, to, _) => {
                ((u32::from(from) * left + u32::from(to) * done) / u32::from(ticks), LOUD)
            }
            Note::Rumble(hz, _) => (
                (u32::from(hz) * (96 + (scatter(done) & 159))) >> 8,
                55 + LOUD * left / u32::from(ticks),
            ),
            Rest(_) | Glow(_) => return None,
        };
        Some(Tone { hz: hz as u16, volume: volume as u8 })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn pitches(sequencer: &mut Sequencer, ticks: usize) -> Vec<u16> {
        (0..ticks).map(|_| sequencer.tick().map_or(0, |tone| tone.hz)).collect()
    }

    #[test]
    fn an_effect_plays_its_notes_for_their_lengths_and_stops() {
        let mut sequencer = Sequencer::new();
        sequencer.play(&Effect { rank: 1, notes: &[Beep(440, 2), Rest(1), Slide(100, 500, 4)] });
        assert_eq!(pitches(&mut sequencer, 8), [440, 440, 0, 100, 200, 300, 400, 0]);
    }

    #[test]
    fn a_glow_takes_no_time_and_fades_out() {
        let mut sequencer = Sequencer::new();
        sequencer.play(&Effect { rank: 1, notes: &[Glow(Colour::RED), Beep(440, 1)] });
        assert_eq!((pitches(&mut sequencer, 1), sequencer.light()), (vec![440], [255, 0, 0]));
        pitches(&mut sequencer, 16);
        assert_eq!(sequencer.light(), [127, 0, 0]);
        pitches(&mut sequencer, 16);
        assert_eq!(sequencer.light(), [0; 3]);
    }

    #[test]
    fn a_click_or_a_drone_does_not_cut_off_a_jingle() {
        let mut sequencer = Sequencer::new();
        sequencer.play(&Effect { rank: 9, notes: &[Beep(523, 7)] });
        sequencer.play(&TICK);
        sequencer.drone(300);
        assert_eq!(pitches(&mut sequencer, 1), [523]);
    }
}
