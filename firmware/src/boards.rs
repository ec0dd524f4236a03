//! What differs between handhelds. Each has one small file, chosen by a feature.

#[cfg(all(feature = "picosystem", feature = "pico-lcd13"))]
compile_error!("choose one board: add --no-default-features, or use `cargo xtask firmware`");

#[cfg_attr(feature = "picosystem", path = "boards/picosystem.rs")]
#[cfg_attr(feature = "pico-lcd13", path = "boards/pico_lcd13.rs")]
mod chosen;

pub use chosen::{NAME, PanelBus, wire};
use embassy_rp::Peri;
use embassy_rp::gpio::AnyPin;
use lob_core::Button;

use crate::panel::Wiring;
use crate::piezo::Piezo;

pub type ButtonPins = [(Button, Peri<'static, AnyPin>); Button::ALL.len()];

pub struct Board {
    pub panel: Wiring,
    /// Each reads low when pressed.
    pub buttons: ButtonPins,
    pub piezo: Option<Piezo>,
}
