//! A board's TOML file. `docs/boards.md` describes its keys.

mod pins;
mod section;

use std::fmt;

use self::pins::{Pins, Use};
use self::section::Section;
use crate::{Battery, Display, Lamp, LampKind, Pin, Sound, Wiring};

const MAX_FILE_BYTES: usize = 16 << 10;
const ADC_MILLIVOLTS: f64 = 3300.0;

/// The files in `firmware/boards`, in the order of the manual's table.
const BUILT_IN: [&str; 5] = [
    include_str!("../../boards/picosystem.toml"),
    include_str!("../../boards/pico-lcd13.toml"),
    include_str!("../../boards/pico2-lcd13.toml"),
    include_str!("../../boards/picopad.toml"),
    include_str!("../../boards/breadboard.toml"),
];

const TOP_KEYS: &str = "name chip about bootloader hold_high display buttons sound led battery";
const DISPLAY_KEYS: &str = "sck mosi dc reset cs backlight te size rotation offset mirrored \
    colour_order inverted backlight_active_low half_speed gate vcom";
/// In the order of [`Wiring::buttons`].
pub const BUTTON_KEYS: [&str; 8] = ["up", "down", "left", "right", "a", "b", "x", "y"];

/// A board's processor.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Chip {
    /// A Pico's.
    Rp2040,
    /// A Pico 2's.
    Rp2350,
}

impl Chip {
    /// Its name in a board file, which is also the firmware's feature for it.
    pub fn key(self) -> &'static str {
        match self {
            Self::Rp2040 => "rp2040",
            Self::Rp2350 => "rp2350",
        }
    }
}

impl fmt::Display for Chip {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.key().to_uppercase())
    }
}

/// Why a board file was refused.
#[derive(Debug, PartialEq)]
pub struct BoardError {
    /// The line, from 1.
    pub line: usize,
    /// What is wrong, and what would work.
    pub message: String,
}

impl fmt::Display for BoardError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}: {}", self.line, self.message)
    }
}

impl std::error::Error for BoardError {}

type Result<T> = std::result::Result<T, BoardError>;

/// All that a board file says.
#[derive(Clone, Debug, PartialEq)]
pub struct Board {
    /// Its processor.
    pub chip: Chip,
    /// What it is, in a few words.
    pub about: String,
    /// How to start it as a USB drive, as the end of a sentence.
    pub bootloader: String,
    /// What the firmware is told.
    pub wiring: Wiring,
}

impl Board {
    /// Lob's own boards.
    pub fn built_in() -> Vec<Self> {
        BUILT_IN.map(|text| Self::parse(text).expect("a built-in board is valid")).into()
    }

    /// The built-in board with this name.
    pub fn named(name: &str) -> Option<Self> {
        Self::built_in().into_iter().find(|board| board.name().eq_ignore_ascii_case(name))
    }

    /// Its name, which is in the names of its UF2 and ELF files.
    pub fn name(&self) -> &str {
        &self.wiring.name
    }

    /// Reads a board file.
    pub fn parse(text: &str) -> Result<Self> {
        if text.len() > MAX_FILE_BYTES {
            let message = format!("a board file may be {} KiB at most", MAX_FILE_BYTES >> 10);
            return Err(BoardError { line: 1, message });
        }
        let document = section::parse(text)?;
        let top = Section::top(text, &document, TOP_KEYS)?;
        let name = read_name(&top)?;
        let chips = [Chip::Rp2040, Chip::Rp2350].map(|chip| (chip.key(), chip));
        let chip = top.require("chip", top.choice("chip", &chips)?)?;

        let mut pins = Pins::default();
        let mut lamps = heapless::Vec::new();
        let display = top.require("display", top.section("display", DISPLAY_KEYS)?)?;
        let panel = read_display(&display, &mut pins)?;
        let is_active_low = display.flag("backlight_active_low")?.unwrap_or(false);
        let backlight = pins.optional(&display, "backlight", Use::Any)?;
        lamps.extend(backlight.map(|pin| lamp(LampKind::Backlight, pin, is_active_low)));

        let section = top.require("buttons", top.section("buttons", &BUTTON_KEYS.join(" "))?)?;
        let mut buttons = [Pin(0); 8];
        for (pin, key) in buttons.iter_mut().zip(BUTTON_KEYS) {
            *pin = pins.required(&section, key, Use::Any)?;
        }
        let sound = read_sound(&top, &mut pins)?;
        lamps.extend(read_led(&top, &mut pins)?);
        share_out_pwm(&mut lamps, sound);
        let battery = read_battery(&top, &mut pins)?;
        let held_high = pins.list(&top, "hold_high")?;
        pins.check()?;

        let bootloader = top.text("bootloader")?;
        Ok(Self {
            chip,
            about: top.text("about")?.unwrap_or(&name).into(),
            bootloader: bootloader.unwrap_or("hold BOOTSEL while you plug it in").into(),
            wiring: Wiring { name, display: panel, buttons, lamps, sound, battery, held_high },
        })
    }
}

fn read_name(top: &Section<'_>) -> Result<heapless::String<24>> {
    let name = top.require("name", top.text("name")?)?;
    let is_plain = |letter: char| letter.is_ascii_alphanumeric() || "-_".contains(letter);
    match name.try_into() {
        Ok(fitted) if !name.is_empty() && name.chars().all(is_plain) => Ok(fitted),
        _ => Err(top.error(
            "name",
            "`name` goes in a file's name, so it must be 1 to 24 letters, digits, `-` or `_`",
        )),
    }
}

fn read_display(section: &Section<'_>, pins: &mut Pins) -> Result<Display> {
    let sck = pins.required(section, "sck", Use::SpiClock)?;
    let sizes = [("240x240", (240, 0)), ("320x240", (320, 1)), ("240x320", (320, 0))];
    let (rows, usual_turns) = section.choice("size", &sizes)?.unwrap_or((240, 0));
    let turns = [("0", 0), ("90", 1), ("180", 2), ("270", 3)];
    let gate = section.integer("gate", 0..=0x77)?.unwrap_or(0x35) as u8;
    if gate & 0x08 != 0 {
        return Err(section.error("gate", "each hexadecimal digit of `gate` must be from 0 to 7"));
    }
    Ok(Display {
        sck,
        mosi: pins.required(section, "mosi", Use::SpiData { sck })?,
        dc: pins.required(section, "dc", Use::Any)?,
        cs: pins.optional(section, "cs", Use::Any)?,
        reset: pins.optional(section, "reset", Use::Any)?,
        te: pins.optional(section, "te", Use::Any)?,
        rows,
        offset: section.integer("offset", 0..=320 - rows)?.unwrap_or(0),
        quarter_turns: section.choice("rotation", &turns)?.unwrap_or(usual_turns),
        is_mirrored: section.flag("mirrored")?.unwrap_or(false),
        is_bgr: section.choice("colour_order", &[("rgb", false), ("bgr", true)])?.unwrap_or(false),
        is_inverted: section.flag("inverted")?.unwrap_or(true),
        is_half_speed: section.flag("half_speed")?.unwrap_or(false),
        gate,
        vcom: section.integer("vcom", 0..=0x3F)?.unwrap_or(0x19) as u8,
    })
}

fn read_sound(top: &Section<'_>, pins: &mut Pins) -> Result<Option<Sound>> {
    let Some(section) = top.section("sound", "piezo speaker")? else { return Ok(None) };
    let piezo = pins.optional(&section, "piezo", Use::Any)?;
    let speaker = pins.optional(&section, "speaker", Use::Any)?;
    if piezo.is_some() && speaker.is_some() {
        return Err(section.error("speaker", "a board has a `piezo` or a `speaker`, and not both"));
    }
    Ok(piezo.map(Sound::Piezo).or(speaker.map(Sound::Speaker)))
}

fn read_led(top: &Section<'_>, pins: &mut Pins) -> Result<Vec<Lamp>> {
    use LampKind::{Blue, Green, Red, Single};
    let Some(section) = top.section("led", "pin red green blue active_low")? else {
        return Ok(Vec::new());
    };
    let is_active_low = section.flag("active_low")?.unwrap_or(false);
    let mut lamps = Vec::new();
    for (key, kind) in [("pin", Single), ("red", Red), ("green", Green), ("blue", Blue)] {
        let pin = pins.optional(&section, key, Use::Any)?;
        lamps.extend(pin.map(|pin| lamp(kind, pin, is_active_low)));
    }
    if lamps.len() > 1 && lamps[0].kind == Single {
        return Err(section.error("pin", "an LED has one `pin`, or `red`, `green` and `blue`"));
    }
    Ok(lamps)
}

fn lamp(kind: LampKind, pin: Pin, is_active_low: bool) -> Lamp {
    Lamp { kind, pin, is_active_low, is_dimmed: false }
}

/// Dims each lamp whose PWM channel is still free. The sound comes first, so it can be on any pin.
fn share_out_pwm(lamps: &mut [Lamp], sound: Option<Sound>) {
    let mut is_taken = [[false; 2]; 8];
    if let Some(Sound::Piezo(pin) | Sound::Speaker(pin)) = sound {
        is_taken[pin.pwm_slice()] = [true; 2];
    }
    for lamp in lamps {
        let channel = &mut is_taken[lamp.pin.pwm_slice()][usize::from(lamp.pin.is_on_channel_b())];
        lamp.is_dimmed = !std::mem::replace(channel, true);
    }
}

fn read_battery(top: &Section<'_>, pins: &mut Pins) -> Result<Option<Battery>> {
    const KEYS: &str = "pin divider diode_millivolts connect usb charging";
    let Some(section) = top.section("battery", KEYS)? else { return Ok(None) };
    // A full cell is 4.2 V, which must come down to the ADC's range.
    let divider = section.number("divider", 1.3..=10.0)?.unwrap_or(3.0);
    Ok(Some(Battery {
        pin: pins.required(&section, "pin", Use::Adc)?,
        full_scale_millivolts: (divider * ADC_MILLIVOLTS).round() as u16,
        diode_millivolts: section.integer("diode_millivolts", 0..=1000)?.unwrap_or(0),
        connect: pins.optional(&section, "connect", Use::Any)?,
        usb: pins.optional(&section, "usb", Use::Any)?,
        charging: pins.optional(&section, "charging", Use::Any)?,
    }))
}
