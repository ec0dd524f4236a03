//! The board's piezo or speaker.

mod piezo;
mod speaker;

use embassy_executor::SendSpawner;
use embassy_rp::Peri;
use embassy_rp::peripherals::DMA_CH1;
use lob_core::Tone;

use self::piezo::Piezo;
use self::speaker::Speaker;
pub use self::speaker::while_hushed;

pub enum Sound {
    None,
    Piezo(Piezo),
    Speaker(Speaker),
}

impl Sound {
    /// A speaker's mixer runs on `spawner`, which must be above the game, so that a slow frame leaves no gap.
    pub fn start(
        wiring: Option<lob_board::Sound>,
        dma: Peri<'static, DMA_CH1>,
        spawner: SendSpawner,
    ) -> Self {
        match wiring {
            None => Self::None,
            Some(lob_board::Sound::Piezo(pin)) => Self::Piezo(Piezo::new(pin)),
            Some(lob_board::Sound::Speaker(pin)) => {
                Self::Speaker(Speaker::start(pin, dma, spawner))
            }
        }
    }

    pub fn play(&mut self, tone: Option<Tone>, backing: [Option<Tone>; 2]) {
        match self {
            Self::None => {}
            Self::Piezo(piezo) => piezo.play(tone),
            Self::Speaker(speaker) => speaker.play(tone, backing),
        }
    }
}
