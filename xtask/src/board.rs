//! The boards, and their chips.

use clap::ValueEnum;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Chip {
    pub name: &'static str,
    /// Rust's.
    pub target: &'static str,
    /// Its bootloader silently ignores a UF2 of any other.
    pub family: u32,
    /// The label of its bootloader's drive, which is also the `Board-ID` in `INFO_UF2.TXT`.
    pub drive: &'static str,
    /// probe-rs's name for it.
    pub probe_name: &'static str,
}

pub const RP2040: Chip = Chip {
    name: "RP2040",
    target: "thumbv6m-none-eabi",
    family: 0xE48B_FF56,
    drive: "RPI-RP2",
    probe_name: "RP2040",
};
pub const RP2350: Chip = Chip {
    name: "RP2350",
    target: "thumbv8m.main-none-eabihf",
    family: 0xE48B_FF59,
    drive: "RP2350",
    probe_name: "RP235x",
};

#[derive(Clone, Copy, ValueEnum)]
pub enum Board {
    /// Pimoroni's PicoSystem
    Picosystem,
    /// A Pico with Waveshare's Pico-LCD-1.3
    PicoLcd13,
    /// A Pico 2 with the same
    Pico2Lcd13,
    /// Pajenicko's Picopad, with a Pico or a Pico W
    Picopad,
}

impl Board {
    /// Also the firmware's feature for it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Picosystem => "picosystem",
            Self::PicoLcd13 => "pico-lcd13",
            Self::Pico2Lcd13 => "pico2-lcd13",
            Self::Picopad => "picopad",
        }
    }

    pub fn chip(self) -> Chip {
        match self {
            Self::Picosystem | Self::PicoLcd13 | Self::Picopad => RP2040,
            Self::Pico2Lcd13 => RP2350,
        }
    }

    pub fn way_into_bootloader(self) -> &'static str {
        match self {
            Self::Picosystem => "plug it in, switch it off, and hold X while you switch it on",
            Self::Picopad => {
                "switch it off, and hold the Pico's BOOTSEL button while you plug it in and switch it on"
            }
            Self::PicoLcd13 | Self::Pico2Lcd13 => {
                "hold the Pico's BOOTSEL button while you plug it in"
            }
        }
    }
}
