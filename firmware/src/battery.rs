//! The cell's voltage, and whether it is charging.

use embassy_rp::Peri;
use embassy_rp::adc::{self, Adc, Blocking, Channel};
use embassy_rp::gpio::{Input, Level, Output, Pull};
use embassy_rp::peripherals::{ADC, PIN_26, PIN_27, PIN_28, PIN_29};
use embassy_time::{Duration, Instant, block_for};
use lob_board::Pin;
use lob_core::Battery;

use crate::pins;

const SAMPLE_INTERVAL: Duration = Duration::from_millis(500);
const SAMPLES: u32 = 8;
/// The least change that is reported. A smaller one is noise or load, and would make the gauge
/// flicker.
const MIN_CHANGE_MILLIVOLTS: u16 = 40;
/// Charging is reported for this long after the charger last said so. Near full charge its pin
/// pulses, which would make the bolt blink.
const CHARGING_HOLD: Duration = Duration::from_secs(3);
/// A reading this high is the USB cable's, since no lithium cell gives so much.
const CABLE_MILLIVOLTS: u16 = 4450;

/// Samples the battery, and reports when the reading changes.
pub struct Gauge {
    wiring: lob_board::Battery,
    adc: Adc<'static, Blocking>,
    cell: Channel<'static>,
    connect: Option<Output<'static>>,
    usb: Option<Input<'static>>,
    /// The charger's status, which is meaningless with no USB.
    charging: Option<Input<'static>>,
    due: Instant,
    charging_until: Instant,
    reported: Option<Battery>,
}

impl Gauge {
    pub fn new(wiring: lob_board::Battery, adc: Peri<'static, ADC>) -> Self {
        Self {
            wiring,
            adc: Adc::new_blocking(adc, adc::Config::default()),
            cell: adc_channel(wiring.pin),
            connect: wiring.connect.map(|pin| pins::output(pin, Level::Low)),
            usb: wiring.usb.map(|pin| pins::input(pin, Pull::Down)),
            charging: wiring.charging.map(|pin| pins::input(pin, Pull::Up)),
            due: Instant::MIN,
            charging_until: Instant::MIN,
            reported: None,
        }
    }

    /// A reading, if it is time for one and it differs from the last. Call it for every frame.
    pub fn poll(&mut self) -> Option<Battery> {
        let now = Instant::now();
        // With only one of the two pins, that one says whether it is charging.
        if self.usb.as_ref().is_some_and(Input::is_low) {
            self.charging_until = Instant::MIN;
        } else if self.charging.as_ref().map_or(self.usb.is_some(), Input::is_low) {
            self.charging_until = now + CHARGING_HOLD;
        }
        if now < self.due {
            return None;
        }
        self.due = now + SAMPLE_INTERVAL;
        let battery = self.read(now)?;
        let has_changed = self.reported.is_none_or(|reported| {
            reported.is_charging != battery.is_charging
                || reported.millivolts.abs_diff(battery.millivolts) >= MIN_CHANGE_MILLIVOLTS
        });
        has_changed.then(|| *self.reported.insert(battery))
    }

    fn read(&mut self, now: Instant) -> Option<Battery> {
        if let Some(connect) = &mut self.connect {
            connect.set_high();
            block_for(Duration::from_micros(20));
        }
        let sum: Result<u32, _> =
            (0..SAMPLES).map(|_| self.adc.blocking_read(&mut self.cell).map(u32::from)).sum();
        self.connect.iter_mut().for_each(Output::set_low);
        let measured = sum.ok()? * u32::from(self.wiring.full_scale_millivolts) / (4096 * SAMPLES);
        let millivolts = measured as u16 + self.wiring.diode_millivolts;
        if millivolts < CABLE_MILLIVOLTS {
            return Some(Battery { millivolts, is_charging: now < self.charging_until });
        }
        // The cell cannot be seen, so the gauge stays where it was.
        Some(Battery {
            millivolts: self.reported.map_or(millivolts, |reported| reported.millivolts),
            is_charging: true,
        })
    }
}

fn adc_channel(pin: Pin) -> Channel<'static> {
    // SAFETY: a board file is refused if it names a pin twice.
    unsafe {
        match pin.0 {
            26 => Channel::new_pin(PIN_26::steal(), Pull::None),
            27 => Channel::new_pin(PIN_27::steal(), Pull::None),
            28 => Channel::new_pin(PIN_28::steal(), Pull::None),
            _ => Channel::new_pin(PIN_29::steal(), Pull::None),
        }
    }
}
