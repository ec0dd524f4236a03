//! The backlight and the LED, dimmed by PWM.

use embassy_rp::gpio::{Level, Output};
use heapless::Vec;
use lob_board::{Lamp, LampKind};

use crate::pins;
use crate::pwm::Pwm;

/// The PWM period in clocks. It gives about 3.8 kHz, which neither flickers nor outruns the
/// backlight's driver.
const PERIOD: u16 = 1 << 15;

enum Driver {
    Dimmed(Pwm),
    OnOrOff(Output<'static>),
}

pub struct Lights {
    lamps: Vec<(Lamp, Driver), 4>,
    levels: (u8, [u8; 3]),
}

impl Lights {
    /// Starts with every lamp dark.
    pub fn new(lamps: &[Lamp]) -> Self {
        let driver = |lamp: Lamp| match lamp.is_dimmed {
            true => Driver::Dimmed(Pwm::start(lamp.pin, 1, PERIOD, lamp.is_active_low)),
            false => Driver::OnOrOff(pins::output(lamp.pin, Level::from(lamp.is_active_low))),
        };
        Self {
            lamps: lamps.iter().map(|&lamp| (lamp, driver(lamp))).collect(),
            levels: (0, [0; 3]),
        }
    }

    /// Sets the backlight and the LED. Levels are perceived brightness, out of 255.
    pub fn set(&mut self, backlight: u8, led: [u8; 3]) {
        if core::mem::replace(&mut self.levels, (backlight, led)) == (backlight, led) {
            return;
        }
        let [red, green, blue] = led;
        for (lamp, driver) in &mut self.lamps {
            let level = match lamp.kind {
                LampKind::Backlight => backlight,
                LampKind::Red => red,
                LampKind::Green => green,
                LampKind::Blue => blue,
                LampKind::Single => red.max(green).max(blue),
            };
            match driver {
                Driver::Dimmed(pwm) => pwm.set_width(pulse_width(level)),
                Driver::OnOrOff(pin) => pin.set_level(((level > 0) != lamp.is_active_low).into()),
            }
        }
    }
}

/// The pulse's width for a perceived brightness. The eye's response is close to a cube root.
fn pulse_width(level: u8) -> u16 {
    let level = u32::from(level) + u32::from(level > 0);
    (level.pow(3) / ((1 << 24) / u32::from(PERIOD))) as u16
}
