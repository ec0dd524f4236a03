//! One channel of a PWM slice.

use embassy_rp::gpio::Level;
use embassy_rp::pac;
use lob_board::Pin;

use crate::pins::{self, Function};

#[derive(Clone, Copy)]
pub struct Pwm(Pin);

impl Pwm {
    /// Starts a pin with no pulses. The period and the divider are the whole slice's.
    pub fn start(pin: Pin, divider: u8, period: u16, is_active_low: bool) -> Self {
        let pwm = Self(pin);
        pwm.slice().div().write(|register| register.set_int(divider));
        pwm.set_period(period);
        pwm.slice().csr().modify(|control| control.set_en(true));
        pins::hold(pin, Level::from(is_active_low));
        pins::set_function(pin, if is_active_low { Function::InvertedPwm } else { Function::Pwm });
        pwm
    }

    pub fn slice(self) -> pac::pwm::Channel {
        pac::PWM.ch(self.0.pwm_slice())
    }

    /// The DMA request that comes at the end of each period.
    pub fn request(self) -> pac::dma::vals::TreqSel {
        let first = pac::dma::vals::TreqSel::PWM_WRAP0.to_bits();
        (first + self.0.pwm_slice() as u8).into()
    }

    pub fn set_period(self, counts: u16) {
        self.slice().top().write(|register| register.set_top(counts - 1));
    }

    pub fn set_width(self, counts: u16) {
        self.slice().cc().modify(|compare| {
            if self.0.is_on_channel_b() { compare.set_b(counts) } else { compare.set_a(counts) }
        });
    }
}
