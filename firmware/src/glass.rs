//! Setting the ST7789 up for a board's glass: its voltages, its rotation and the game's place on it.

use core::ops::Range;

use lob_board::Display;
use lob_core::SCREEN_SIZE;

use crate::bus::Bus;

pub const WRITE: u8 = 0x2C;
const NORMAL_MODE: u8 = 0x13;
const INVERT: u8 = 0x21;
const COLUMNS: u8 = 0x2A;
const ROWS: u8 = 0x2B;
const MARK_REFRESH: u8 = 0x35;
const ORIENTATION: u8 = 0x36;
const PIXEL_FORMAT: u8 = 0x3A;
const MARK_ROW: u8 = 0x44;
const GATE: u8 = 0xB7;
const VCOM: u8 = 0xBB;
const RGB565: u8 = 0x55;

/// The bits of the orientation register, MADCTL.
const MIRROR_ROWS: u8 = 0x80;
const MIRROR_COLUMNS: u8 = 0x40;
const SWAP_AXES: u8 = 0x20;
const BGR: u8 = 0x08;

const SIDE: u16 = SCREEN_SIZE as u16;
/// The controller has this many rows, whatever the glass shows.
const MEMORY_ROWS: u16 = 320;

/// Each command that is the same on every board, with its parameters.
const SETTINGS: [(u8, &[u8]); 10] = [
    // RAMCTRL. By default a colour's missing low bit is filled in, which greys dark colours.
    (0xB0, &[0x00, 0xC0]),
    // PORCTRL and FRCTRL2: 10 MHz / (340 lines x 490 clocks) is 60.02 Hz. The default porches give 59.3.
    (0xB2, &[10, 10, 0x00, 0x33, 0x33]),
    (0xC6, &[0x0F]),
    // LCMCTRL, VDVVRHEN, VRHS, VDVS and PWCTRL1.
    (0xC0, &[0x2C]),
    (0xC2, &[0x01]),
    (0xC3, &[0x12]),
    (0xC4, &[0x20]),
    (0xD0, &[0xA4, 0xA1]),
    // The positive and the negative gamma curve.
    (0xE0, &[0xD0, 0x04, 0x0D, 0x11, 0x13, 0x2B, 0x3F, 0x54, 0x4C, 0x18, 0x0D, 0x0B, 0x1F, 0x23]),
    (0xE1, &[0xD0, 0x04, 0x0C, 0x11, 0x13, 0x2C, 0x3F, 0x44, 0x51, 0x2F, 0x1F, 0x1F, 0x20, 0x23]),
];

/// Sends every setting, draws the border of a long glass, and leaves the window on the game's square.
#[inline(never)]
pub fn configure(bus: &mut Bus, display: &Display) {
    let orientation = orientation(display);
    bus.command(PIXEL_FORMAT, &[RGB565]);
    bus.command(ORIENTATION, &[orientation]);
    bus.command(GATE, &[display.gate]);
    bus.command(VCOM, &[display.vcom]);
    for (command, parameters) in &SETTINGS {
        bus.command(*command, parameters);
    }
    if display.is_inverted {
        bus.command(INVERT, &[]);
    }
    bus.command(NORMAL_MODE, &[]);
    let margin = (display.rows - SIDE) / 2;
    let first_row = display.offset + margin;
    if display.te.is_some() {
        bus.command(MARK_REFRESH, &[0]);
        // The refresh runs on through 80 rows that have no game. Marking the first of them
        // gives a frame the head start that it needs, being slower than the refresh.
        bus.command(MARK_ROW, &((first_row + SIDE) % MEMORY_ROWS).to_be_bytes());
    }

    let is_swapped = orientation & SWAP_AXES != 0;
    let (long_axis, short_axis) = if is_swapped { (COLUMNS, ROWS) } else { (ROWS, COLUMNS) };
    let start =
        if orientation & MIRROR_ROWS != 0 { MEMORY_ROWS - SIDE - first_row } else { first_row };
    set_window(bus, short_axis, 0..SIDE);
    // The border is drawn once. The panel keeps it, even while asleep.
    for distance in 0..margin {
        for line in [start - 1 - distance, start + SIDE + distance] {
            set_window(bus, long_axis, line..line + 1);
            bus.command(WRITE, &[]);
            (0..SIDE).flat_map(|_| border(distance).to_be_bytes()).for_each(|byte| bus.write(byte));
        }
    }
    set_window(bus, long_axis, start..start + SIDE);
}

fn orientation(display: &Display) -> u8 {
    const TURNS: [u8; 4] =
        [0, SWAP_AXES | MIRROR_COLUMNS, MIRROR_COLUMNS | MIRROR_ROWS, SWAP_AXES | MIRROR_ROWS];
    let turn = TURNS[usize::from(display.quarter_turns % 4)];
    let left_to_right = if turn & SWAP_AXES != 0 { MIRROR_ROWS } else { MIRROR_COLUMNS };
    let mirror = if display.is_mirrored { left_to_right } else { 0 };
    (turn ^ mirror) | if display.is_bgr { BGR } else { 0 }
}

fn set_window(bus: &mut Bus, axis: u8, range: Range<u16>) {
    bus.command(axis, [range.start, range.end - 1].map(u16::to_be_bytes).as_flattened());
}

/// The border's colour at this distance from the game, as RGB565: dark, with two rules.
fn border(distance: u16) -> u16 {
    const INK: u16 = 0x18A4;
    const NIGHT: u16 = 0x2908;
    const PLUM: u16 = 0x49AC;
    match distance {
        2..4 => PLUM,
        6..8 => NIGHT,
        _ => INK,
    }
}
