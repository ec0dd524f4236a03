//! Pins by number. embassy gives each pin a type of its own, but a board's are not known until start-up.

use embassy_rp::gpio::{AnyPin, Drive, Input, Level, Output, Pull};
use embassy_rp::{Peri, pac};
use lob_board::Pin;

/// What drives a pin.
#[derive(Clone, Copy, PartialEq)]
pub enum Function {
    Spi,
    Pwm,
    InvertedPwm,
    Software,
}

fn take(pin: Pin) -> Peri<'static, AnyPin> {
    // SAFETY: a board file is refused if it names a pin twice, or one that the chip does not have.
    unsafe { AnyPin::steal(pin.0) }
}

pub fn input(pin: Pin, pull: Pull) -> Input<'static> {
    Input::new(take(pin), pull)
}

pub fn output(pin: Pin, level: Level) -> Output<'static> {
    let mut output = Output::new(take(pin), level);
    // embassy leaves a pin at 2 mA. The boards' makers use the chip's default, which is 4.
    output.set_drive_strength(Drive::_4mA);
    output
}

/// Drives a pin at this level for good, or until it is given another function.
pub fn hold(pin: Pin, level: Level) {
    // Dropping it would let the pin go.
    core::mem::forget(output(pin, level));
}

pub fn set_function(pin: Pin, function: Function) {
    pac::IO_BANK0.gpio(pin.0.into()).ctrl().write(|control| {
        // The numbers are the same on both chips.
        control.set_funcsel(match function {
            Function::Spi => 1,
            Function::Pwm | Function::InvertedPwm => 4,
            Function::Software => 5,
        });
        if function == Function::InvertedPwm {
            control.set_outover(pac::io::vals::Outover::INVERT);
        }
    });
}
