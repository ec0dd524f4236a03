//! The settings screen, and the pages behind it.

use serde::Serialize;

use super::question::{self, Question};
use super::test_page::{FrameReport, TestPage};
use super::title::DUSK;
use crate::graphics::palette::*;
use crate::graphics::widgets::{HINTS_TOP, ROW, VALUE_X, visible};
use crate::graphics::{Canvas, Pen, SIZE, at};
use crate::input::{Button, Pad};
use crate::menu::{Cursor, Io, LEFT_RIGHT, UP_DOWN};
use crate::settings::Settings;
use crate::sound;

/// Something that the player has confirmed, for the console to do.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub enum Action {
    Update,
    Erase,
}

#[derive(Clone, Copy, PartialEq)]
enum OptionsRow {
    Volume,
    Music,
    Brightness,
    Shake,
    CpuSpeed,
    Test,
    Ask(Action),
}

const ROWS: [(&str, OptionsRow); 8] = [
    ("Volume", OptionsRow::Volume),
    ("Music", OptionsRow::Music),
    ("Brightness", OptionsRow::Brightness),
    ("Shake", OptionsRow::Shake),
    ("CPU speed", OptionsRow::CpuSpeed),
    ("Test page", OptionsRow::Test),
    ("Update the firmware", OptionsRow::Ask(Action::Update)),
    ("Erase everything", OptionsRow::Ask(Action::Erase)),
];
const ROWS_WITHOUT_FIRMWARE: [(&str, OptionsRow); 7] =
    [ROWS[0], ROWS[1], ROWS[2], ROWS[3], ROWS[4], ROWS[5], ROWS[7]];
/// How many rows, from the top, have a value. They are all that is offered in the middle of a
/// round.
const VALUE_ROWS: usize = 5;
const SHOWN_ROWS: usize = 7;

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
enum Page {
    List,
    Test(TestPage),
    Question(Action, Cursor),
}

pub enum Exit {
    Left,
    Confirmed(Action),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Options {
    cursor: Cursor,
    page: Page,
    /// The pause menu to go back to, if it was called up from there.
    pub pause: Option<Cursor>,
}

impl Options {
    pub fn new(pause: Option<Cursor>) -> Self {
        Self { cursor: Cursor(0), page: Page::List, pause }
    }

    fn rows(&self, has_firmware: bool) -> &'static [(&'static str, OptionsRow)] {
        match self.pause {
            Some(_) => &ROWS[..VALUE_ROWS],
            None if has_firmware => &ROWS,
            None => &ROWS_WITHOUT_FIRMWARE,
        }
    }

    pub fn screen(&self) -> &'static str {
        match self.page {
            Page::List => "settings",
            Page::Test(_) => "button-test",
            Page::Question(Action::Update, _) => "update",
            Page::Question(Action::Erase, _) => "erase",
        }
    }

    pub fn tick(&mut self, io: &mut Io<'_>, has_firmware: bool) -> Option<Exit> {
        let exit = match &mut self.page {
            Page::List => return self.tick_list(io, has_firmware),
            Page::Test(test) => test.tick(io).then_some(None)?,
            Page::Question(action, cursor) => question::tick(cursor, io)?.then_some(*action),
        };
        self.page = Page::List;
        exit.map(Exit::Confirmed)
    }

    fn tick_list(&mut self, io: &mut Io<'_>, has_firmware: bool) -> Option<Exit> {
        if io.backed_out() || io.take(Button::Y, &sound::BACK) {
            return Some(Exit::Left);
        }
        let rows = self.rows(has_firmware);
        self.cursor.0 = io.cycle(self.cursor.0, rows.len(), UP_DOWN, 1);
        let mut settings = *io.settings;
        match rows[self.cursor.0].1 {
            OptionsRow::Volume => settings.volume = slide(settings.volume, Settings::VOLUMES, io),
            OptionsRow::Music => settings.music = slide(settings.music, Settings::VOLUMES, io),
            OptionsRow::Brightness => {
                settings.brightness = slide(settings.brightness, Settings::BRIGHTNESSES, io)
            }
            OptionsRow::Shake => {
                settings.shakes = io.cycle(settings.shakes.into(), 2, LEFT_RIGHT, 1) == 1
            }
            OptionsRow::CpuSpeed => {
                settings.cpu_speed =
                    io.cycle(settings.cpu_speed, Settings::CPU_SPEEDS.len(), LEFT_RIGHT, 1)
            }
            OptionsRow::Test if io.confirmed() => self.page = Page::Test(TestPage::default()),
            OptionsRow::Ask(action) if io.confirmed() => {
                self.page = Page::Question(action, Cursor(0))
            }
            OptionsRow::Test | OptionsRow::Ask(_) => {}
        }
        *io.settings = settings;
        None
    }

    pub fn draw(
        &self,
        canvas: &mut Canvas<'_>,
        settings: &Settings,
        pad: &Pad,
        frame_report: Option<FrameReport>,
        has_firmware: bool,
        ticks: i32,
    ) {
        match self.page {
            Page::List => self.draw_list(canvas, settings, has_firmware, ticks),
            Page::Test(test) => test.draw(canvas, pad, frame_report, ticks),
            Page::Question(action, cursor) => action.question().draw(canvas, cursor, ticks),
        }
    }

    fn draw_list(
        &self,
        canvas: &mut Canvas<'_>,
        settings: &Settings,
        has_firmware: bool,
        ticks: i32,
    ) {
        let rows = self.rows(has_firmware);
        let shown = visible(rows.len(), self.cursor.0, SHOWN_ROWS);
        let first = 50 + (SHOWN_ROWS - shown.len()) as i32 * ROW / 2;
        canvas.sheet("Settings", &DUSK, ticks);
        canvas.scroll_bar(&shown, rows.len(), at(SIZE - 10, first), ROW * SHOWN_ROWS as i32);
        for index in shown.clone() {
            let (name, row) = rows[index];
            let top = first + ROW * (index - shown.start) as i32;
            let is_chosen = index == self.cursor.0;
            if !canvas.shows(top..top + ROW) {
                continue;
            }
            let (value, bars) = match row {
                OptionsRow::Volume if settings.volume == 0 => ("Off", 0),
                OptionsRow::Volume => ("", settings.volume),
                OptionsRow::Music if settings.music == 0 => ("Off", 0),
                OptionsRow::Music => ("", settings.music),
                OptionsRow::Brightness => ("", settings.brightness + 1),
                OptionsRow::Shake => (if settings.shakes { "On" } else { "Off" }, 0),
                OptionsRow::CpuSpeed => (Settings::CPU_SPEEDS[settings.cpu_speed], 0),
                OptionsRow::Test | OptionsRow::Ask(_) => ("", 0),
            };
            let pen = if index < VALUE_ROWS {
                canvas.choice_row(top, value, is_chosen)
            } else {
                Pen::new(canvas.row(at(12, top), SIZE - 24, is_chosen))
            };
            canvas.text(name, at(18, top + 5), pen);
            if bars > 0 {
                draw_bars(canvas, top + 17, bars as i32, is_chosen);
            }
        }
        let action =
            if self.cursor.0 < VALUE_ROWS { ("◀ ▶", "Change") } else { ("A", "Choose") };
        canvas.hints(&[action, ("B", "Back")], HINTS_TOP);
    }
}

/// Steps a level with left and right. It stops at its ends, so that turning the sound down never
/// makes it loud.
fn slide(level: usize, count: usize, io: &mut Io<'_>) -> usize {
    let turned = io.cycle(level, count, LEFT_RIGHT, 1);
    if turned.abs_diff(level) > 1 { level } else { turned }
}

fn draw_bars(canvas: &mut Canvas<'_>, foot: i32, lit: i32, is_chosen: bool) {
    let (on, off) = if is_chosen { (INK, ORANGE) } else { (CREAM, SLATE) };
    for bar in 0..4 {
        let height = if bar < lit { 5 + 3 * bar } else { 2 };
        canvas.rect(
            at(VALUE_X - 29 + 15 * bar, foot - height),
            12,
            height,
            if bar < lit { on } else { off },
        );
    }
}

impl Action {
    fn question(self) -> Question {
        match self {
            Self::Update => Question {
                heading: "Update",
                about: "The handheld will restart as a\nUSB drive. Copy a new UF2 to it.\nYour records are kept.",
                answers: ["Not now", "Restart"],
            },
            Self::Erase => Question {
                heading: "Erase it all?",
                about: "Records, stars, hats, settings\nand any unfinished match\nwill be gone for good.",
                answers: ["Keep them", "Erase"],
            },
        }
    }
}
