//! What the tools call each chip.

use lob_board::Chip;

pub const CHIPS: [Chip; 2] = [Chip::Rp2040, Chip::Rp2350];

pub struct ChipNames {
    /// Rust's.
    pub target: &'static str,
    /// Its bootloader silently ignores a UF2 of any other.
    pub family: u32,
    /// The label of its bootloader's drive, which is also the `Board-ID` in `INFO_UF2.TXT`.
    pub drive: &'static str,
    /// probe-rs's name for it.
    pub probe: &'static str,
}

pub fn names(chip: Chip) -> ChipNames {
    match chip {
        Chip::Rp2040 => ChipNames {
            target: "thumbv6m-none-eabi",
            family: 0xE48B_FF56,
            drive: "RPI-RP2",
            probe: "RP2040",
        },
        Chip::Rp2350 => ChipNames {
            target: "thumbv8m.main-none-eabihf",
            family: 0xE48B_FF59,
            drive: "RP2350",
            probe: "RP235x",
        },
    }
}
