//! What the firmware needs to know of a board.

use heapless::{String, Vec};
use serde::{Deserialize, Serialize};

/// The size of the firmware's block for a wiring.
pub const WIRING_BYTES: usize = 96;

/// A GPIO's number.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Pin(pub u8);

impl Pin {
    /// Which of the two SPI blocks can use this pin.
    pub fn spi(self) -> usize {
        usize::from(self.0 / 8 % 2)
    }

    /// The PWM slice that can drive this pin. A slice has one frequency, and two channels.
    pub fn pwm_slice(self) -> usize {
        usize::from(self.0 / 2 % 8)
    }

    /// Whether it is on its slice's channel B, and not A.
    pub fn is_on_channel_b(self) -> bool {
        self.0 % 2 == 1
    }
}

/// A board's pins and parts.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Wiring {
    /// The board's name, for the log.
    pub name: String<24>,
    /// The ST7789.
    pub display: Display,
    /// Up, down, left, right, A, B, X and Y. Each reads low when pressed.
    pub buttons: [Pin; 8],
    /// The backlight and the LED.
    pub lamps: Vec<Lamp, 4>,
    /// What makes the sound, if anything does.
    pub sound: Option<Sound>,
    /// How the battery is measured, if it is.
    pub battery: Option<Battery>,
    /// Pins that are driven high and left so, such as an SD card's chip select.
    pub held_high: Vec<Pin, 4>,
}

impl Wiring {
    /// The bytes for the firmware's block.
    pub fn to_block(&self) -> [u8; WIRING_BYTES] {
        let mut block = [0; _];
        postcard::to_slice(self, &mut block).expect("the largest wiring fits");
        block
    }

    /// Reads the firmware's block. It is `None` if no board has been written there.
    pub fn from_block(block: &[u8; WIRING_BYTES]) -> Option<Self> {
        postcard::from_bytes(block).ok()
    }
}

/// An ST7789, and the glass that it drives. The controller's memory is 240 columns by 320 rows.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Display {
    /// The SPI clock.
    pub sck: Pin,
    /// The SPI data.
    pub mosi: Pin,
    /// Low for a command, and high for data.
    pub dc: Pin,
    /// Chip select. With none, the controller hears every edge of the clock.
    pub cs: Option<Pin>,
    /// With none, the controller is reset by a command.
    pub reset: Option<Pin>,
    /// The tearing-effect signal, which marks each refresh.
    pub te: Option<Pin>,
    /// How many of the controller's rows have glass: 240 or 320.
    pub rows: u16,
    /// The first of those rows.
    pub offset: u16,
    /// How far the picture is turned clockwise on the glass.
    pub quarter_turns: u8,
    /// Whether the glass shows left and right swapped.
    pub is_mirrored: bool,
    /// Whether the glass has red and blue swapped.
    pub is_bgr: bool,
    /// Whether the glass shows a negative unless the controller inverts it.
    pub is_inverted: bool,
    /// Whether the clock is 31.25 MHz, and not 62.5.
    pub is_half_speed: bool,
    /// The GCTRL register: the gate voltages.
    pub gate: u8,
    /// The VCOMS register: the common voltage.
    pub vcom: u8,
}

/// A light on a pin.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Lamp {
    /// What it is.
    pub kind: LampKind,
    /// Its pin.
    pub pin: Pin,
    /// Whether it is lit when the pin is low.
    pub is_active_low: bool,
    /// Whether it has a PWM channel. If not, it is only on or off.
    pub is_dimmed: bool,
}

/// What a lamp shows.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum LampKind {
    /// The display's backlight.
    Backlight,
    /// The red of an RGB LED.
    Red,
    /// Its green.
    Green,
    /// Its blue.
    Blue,
    /// An LED of one colour, which stands in for all three.
    Single,
}

/// What makes the sound. It has its pin's whole PWM slice.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Sound {
    /// A piezo, which plays one voice.
    Piezo(Pin),
    /// A speaker that a transistor switches, which plays all three.
    Speaker(Pin),
}

/// How a board measures its lithium cell.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Battery {
    /// The ADC's pin.
    pub pin: Pin,
    /// What the ADC's full scale means, through the board's divider.
    pub full_scale_millivolts: u16,
    /// What is lost in a diode between the cell and the divider.
    pub diode_millivolts: u16,
    /// Driven high while measuring, to connect the divider.
    pub connect: Option<Pin>,
    /// High with USB plugged in.
    pub usb: Option<Pin>,
    /// Low while charging.
    pub charging: Option<Pin>,
}
