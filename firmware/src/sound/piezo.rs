//! A piezo on a PWM pin: a square wave for the pitch, and the pulse's width for the volume.

use lob_board::Pin;
use lob_core::Tone;

use crate::SYSTEM_HZ;
use crate::pwm::Pwm;

/// The PWM clock's divider, which lets the 16-bit counter reach down to 30 Hz.
const DIVIDER: u8 = 64;
const COUNTS_PER_SECOND: u32 = SYSTEM_HZ / DIVIDER as u32;
/// In silence the counter runs on with no pulse, so that the pin always comes to rest low.
const SILENT_PERIOD: u16 = 1000;
/// The pulse's width at full volume. A wider pulse is no louder.
const WIDEST_PULSE_US: u32 = 100;

pub struct Piezo {
    pwm: Pwm,
    tone: Option<Tone>,
}

impl Piezo {
    pub fn new(pin: Pin) -> Self {
        Self { pwm: Pwm::start(pin, DIVIDER, SILENT_PERIOD, false), tone: None }
    }

    pub fn play(&mut self, tone: Option<Tone>) {
        if core::mem::replace(&mut self.tone, tone) == tone {
            return;
        }
        let (period, width) = tone.map_or((SILENT_PERIOD, 0), |tone| {
            let period = (COUNTS_PER_SECOND / u32::from(tone.hz.max(1))).clamp(2, u16::MAX.into());
            let width =
                COUNTS_PER_SECOND / 1000 * WIDEST_PULSE_US * u32::from(tone.volume) / (1000 * 255);
            (period as u16, width.min(period / 2) as u16)
        });
        self.pwm.set_width(width);
        self.pwm.set_period(period);
    }
}
