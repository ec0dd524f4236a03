//! The cell's voltage, and whether it is charging.

use embassy_rp::adc::{Adc, Blocking, Channel};
use embassy_rp::gpio::Input;
use embassy_time::{Duration, Instant};
use lob_core::Battery;

const EVERY: Duration = Duration::from_millis(500);
const SAMPLES: u32 = 8;
/// A smaller change is noise or load, and would make the gauge flicker.
const NEWS_MILLIVOLTS: u16 = 40;

pub struct Wiring {
    pub adc: Adc<'static, Blocking>,
    pub cell: Channel<'static>,
    /// What the cell would be at a reading of 4096, through the board's divider.
    pub full_scale_millivolts: u32,
    /// High with USB plugged in.
    pub usb: Input<'static>,
    /// Low while charging, and meaningless with no USB.
    pub charger: Input<'static>,
}

pub struct Gauge {
    wiring: Wiring,
    due: Instant,
    told: Option<Battery>,
}

impl Gauge {
    pub fn new(wiring: Wiring) -> Self {
        Self { wiring, due: Instant::MIN, told: None }
    }

    /// A reading, if it is time for one and it differs from the last.
    pub fn news(&mut self) -> Option<Battery> {
        if Instant::now() < self.due {
            return None;
        }
        self.due = Instant::now() + EVERY;
        let Wiring { adc, cell, full_scale_millivolts, usb, charger } = &mut self.wiring;
        let sum = (0..SAMPLES)
            .map(|_| adc.blocking_read(cell).map(u32::from))
            .sum::<Result<u32, _>>()
            .ok()?;
        let battery = Battery {
            millivolts: (sum * *full_scale_millivolts / (4096 * SAMPLES)) as u16,
            is_charging: usb.is_high() && charger.is_low(),
        };
        let is_news = self.told.is_none_or(|told| {
            told.is_charging != battery.is_charging
                || told.millivolts.abs_diff(battery.millivolts) >= NEWS_MILLIVOLTS
        });
        is_news.then(|| *self.told.insert(battery))
    }
}
