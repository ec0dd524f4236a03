//! The test page, for people who have wired their own: the buttons, the frame rate and a colour chart.

use serde::Serialize;

use super::title::DUSK;
use crate::graphics::palette::*;
use crate::graphics::widgets::{HINTS_TOP, QUIET, TEXT};
use crate::graphics::{Canvas, MIDDLE, Pen, at, label};
use crate::input::{Button, Pad};
use crate::menu::Io;
use crate::sound;

/// B must be held for this long to leave, since a tap of B is a test like any other.
const HOLD_TO_LEAVE_MS: u32 = 1000;
/// The test ends after this long with no press, since B itself may be the button that does not
/// work.
const IDLE_TIMEOUT_TICKS: u16 = 600;
/// Each button's symbol, and the x and y of its middle.
const LAYOUT: [(&str, i32, i32); Button::ALL.len()] = [
    ("▲", 52, 64),
    ("▼", 52, 104),
    ("◀", 30, 84),
    ("▶", 74, 84),
    ("A", 210, 84),
    ("B", 188, 104),
    ("X", 188, 64),
    ("Y", 166, 84),
];
/// Pure colours with their names, so that a photograph shows any two that are swapped.
const CHART: [(&str, u32); 4] =
    [("Red", 0xFF0000), ("Green", 0x00FF00), ("Blue", 0x0000FF), ("White", 0xFFFFFF)];
const CHART_LEFT: i32 = 16;
const CHART_WIDTH: i32 = 208;
const GREYS: i32 = 16;

/// How a host's frames have run.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct FrameStats {
    /// Frames a second, in tenths.
    pub rate_tenths: u16,
    /// The longest time between the ends of two frames, in tenths of a millisecond.
    pub gap_tenths_ms: u16,
    /// How much of the time the processor was awake.
    pub busy_percent: u16,
}

/// What the test page shows of a host's frames.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct FrameReport {
    /// In the last two seconds.
    pub now: FrameStats,
    /// The worst of each figure since the start.
    pub worst: FrameStats,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct TestPage {
    /// A bit for each button that has been pressed.
    seen: u8,
    /// The index of the last button held, and for how many milliseconds.
    last: Option<(usize, u32)>,
    idle_ticks: u16,
}

impl TestPage {
    /// Returns whether to leave.
    pub fn tick(&mut self, io: &mut Io<'_>) -> bool {
        self.idle_ticks += 1;
        for (index, button) in Button::ALL.into_iter().enumerate() {
            if io.pad.pressed(button) {
                self.seen |= 1 << index;
                self.idle_ticks = 0;
                io.sound.play(&sound::MOVE);
            }
            let held_ms = io.pad.held_ms(button).or(io.pad.released(button));
            self.last = held_ms.map(|held_ms| (index, held_ms)).or(self.last);
        }
        let is_over = io.pad.held_ms(Button::B) >= Some(HOLD_TO_LEAVE_MS)
            || self.idle_ticks >= IDLE_TIMEOUT_TICKS;
        if is_over {
            io.pad.spend_all();
            io.sound.play(&sound::BACK);
        }
        is_over
    }

    pub fn draw(
        &self,
        canvas: &mut Canvas<'_>,
        pad: &Pad,
        frame_report: Option<FrameReport>,
        ticks: i32,
    ) {
        canvas.sheet("Test page", &DUSK, ticks);
        if canvas.shows(48..134) {
            self.draw_buttons(canvas, pad);
        }
        if let Some(report) = frame_report.filter(|_| canvas.shows(138..184)) {
            draw_report(canvas, report, 139);
        }
        draw_chart(canvas, if frame_report.is_some() { 186 } else { 164 });
        canvas.hints(&[("B", "Hold to leave, or wait")], HINTS_TOP);
    }

    fn draw_buttons(&self, canvas: &mut Canvas<'_>, pad: &Pad) {
        for (index, (mark, x, y)) in LAYOUT.into_iter().enumerate() {
            // One that has worked stays ringed, so the state is in its shape as well as its colour.
            let is_down = pad.is_down(Button::ALL[index]);
            let was_seen = self.seen >> index & 1 == 1;
            if was_seen {
                canvas.disc(at(x, y), 13, GRASS);
            }
            canvas.disc(at(x, y), 11, if is_down { GOLD } else { INK });
            canvas.text(
                mark,
                at(x + 1, y - 5),
                Pen::new(if is_down { INK } else { CREAM }).centred(),
            );
        }
        let last = self.last.map_or(label!("Press each button."), |(index, held_ms)| {
            label!("{}  held for {held_ms} ms", LAYOUT[index].0)
        });
        canvas.text(&last, at(MIDDLE, 121), TEXT.centred());
        let count = label!("{} of {}", self.seen.count_ones(), LAYOUT.len());
        canvas.text(&count, at(MIDDLE, 71), QUIET.centred());
        canvas.text("work", at(MIDDLE, 86), QUIET.centred());
    }
}

fn draw_report(canvas: &mut Canvas<'_>, report: FrameReport, top: i32) {
    const COLUMNS: [i32; 3] = [100, 172, 224];
    for (heading, right) in ["fps", "Gap, ms", "Busy"].into_iter().zip(COLUMNS) {
        canvas.text(heading, at(right, top), QUIET.right());
    }
    let tenths = |value: u16| label!("{}.{}", value / 10, value % 10);
    for (name, stats, y) in [("Now", report.now, top + 15), ("Worst", report.worst, top + 30)] {
        canvas.text(name, at(CHART_LEFT, y), QUIET);
        let busy = label!("{}%", stats.busy_percent);
        let figures = [tenths(stats.rate_tenths), tenths(stats.gap_tenths_ms), busy];
        for (figure, right) in figures.iter().zip(COLUMNS) {
            canvas.text(figure, at(right, y), TEXT.right());
        }
    }
}

fn draw_chart(canvas: &mut Canvas<'_>, top: i32) {
    if !canvas.shows(top..top + 26) {
        return;
    }
    let width = CHART_WIDTH / CHART.len() as i32;
    for (left, (name, hex)) in (CHART_LEFT..).step_by(width as usize).zip(CHART) {
        canvas.rect(at(left, top), width, 17, rgb(hex));
        let is_bright = hex & 0x00FF00 != 0;
        let pen = Pen::new(if is_bright { INK } else { CREAM });
        canvas.text(name, at(left + width / 2, top + 3), pen.centred());
    }
    let width = CHART_WIDTH / GREYS;
    for step in 0..GREYS {
        canvas.rect(at(CHART_LEFT + width * step, top + 17), width, 9, rgb(0x111111 * step as u32));
    }
}
