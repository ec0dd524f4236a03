//! What a host has to tell the player: the battery, the frame rate, and announcements. None of it affects the game.

use super::FrameReport;
use crate::clock::TICKS_PER_SECOND;
use crate::graphics::palette::*;
use crate::graphics::sprites::console::BOLT;
use crate::graphics::widgets::TEXT;
use crate::graphics::{Canvas, MARGIN, MIDDLE, Pen, SIZE, at};

/// The voltage at which each of the gauge's bars lights, for a lithium cell under a light load.
const BARS_MILLIVOLTS: [u16; 4] = [3500, 3700, 3800, 3950];
/// A low cell must recover this far before it can warn again, since its voltage follows its load.
const RECOVERED_MILLIVOLTS: u16 = 3650;
/// A press cannot dismiss an announcement sooner than this, since it was meant for the game.
const READING_TICKS: u32 = 2 * TICKS_PER_SECOND;

/// A reading of a handheld's battery.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Battery {
    /// The voltage across one lithium cell.
    pub millivolts: u16,
    /// Whether the battery is being charged.
    pub is_charging: bool,
}

impl Battery {
    fn bars(self) -> usize {
        BARS_MILLIVOLTS.partition_point(|&level| level <= self.millivolts)
    }

    fn is_low(self) -> bool {
        self.bars() == 0 && !self.is_charging
    }
}

/// The battery gauge and the current announcement.
pub struct Status {
    pub frame_report: Option<FrameReport>,
    battery: Option<Battery>,
    has_warned: bool,
    announcement: heapless::String<96>,
    shown_ticks: u32,
    duration_ticks: u32,
}

impl Status {
    pub const NEW: Self = Self {
        frame_report: None,
        battery: None,
        has_warned: false,
        announcement: heapless::String::new(),
        shown_ticks: 0,
        duration_ticks: 0,
    };

    pub fn announce(&mut self, text: &str, seconds: u8) {
        self.announcement.clear();
        _ = text.chars().try_for_each(|letter| self.announcement.push(letter));
        self.shown_ticks = 0;
        self.duration_ticks = u32::from(seconds) * TICKS_PER_SECOND;
    }

    pub fn set_battery(&mut self, battery: Battery) {
        self.has_warned &= !battery.is_charging && battery.millivolts < RECOVERED_MILLIVOLTS;
        if battery.is_low() && !core::mem::replace(&mut self.has_warned, true) {
            self.announce("Battery low. Charge it soon.", 5);
        }
        self.battery = Some(battery);
    }

    pub fn tick(&mut self, is_pressed: bool) {
        self.shown_ticks = self.shown_ticks.saturating_add(1);
        if is_pressed && self.shown_ticks > READING_TICKS {
            self.duration_ticks = 0;
        }
    }

    /// The LED's colour, which blinks red every two seconds while the cell is low.
    pub fn light(&self, ticks: i32) -> Option<[u8; 3]> {
        (self.battery?.is_low() && ticks & 127 < 8).then_some([160, 0, 0])
    }

    pub fn draw_battery(&self, canvas: &mut Canvas<'_>, top: i32, ticks: i32) {
        let corner = at(MARGIN + 2, top);
        let Some(battery) = self.battery else { return };
        if !canvas.shows(top - 1..top + 14) {
            return;
        }
        let is_flashing = battery.is_low() && ticks & 32 == 0;
        canvas.rounded(corner - at(1, 1), 31, 15, 2, INK);
        canvas.rect(corner + at(29, 3), 4, 7, INK);
        let rim = if is_flashing { RED } else { CREAM };
        canvas.rounded(corner, 29, 13, 1, rim);
        canvas.rect(corner + at(29, 4), 3, 5, rim);
        canvas.rect(corner + at(1, 1), 27, 11, INK);
        for bar in 0..battery.bars() as i32 {
            canvas.rect(
                corner + at(3 + 6 * bar, 3),
                5,
                7,
                if battery.bars() > 1 { LIME } else { ORANGE },
            );
        }
        if battery.is_charging {
            canvas.sprite(&BOLT, corner + at(36, 1), false, &[GOLD; 3]);
        }
    }

    /// Draws the announcement, which slides down to the row `rest`.
    pub fn draw_announcement(&self, canvas: &mut Canvas<'_>, rest: i32) {
        if self.shown_ticks < self.duration_ticks {
            let height = Pen::LINE_HEIGHT * self.announcement.split('\n').count() as i32 + 11;
            let top = rest - (8 - self.shown_ticks.min(8) as i32).pow(2);
            canvas.rounded(at(MARGIN, top), SIZE - 2 * MARGIN, height, 6, GOLD);
            canvas.rounded(at(MARGIN + 2, top + 2), SIZE - 2 * MARGIN - 4, height - 4, 4, INK);
            canvas.lines(&self.announcement, at(MIDDLE, top + 8), TEXT.centred());
        }
    }
}
