//! A game's first menu: its modes, a line about each, and the CPU's level.

use serde::Serialize;

use super::Level;
use super::records::{RecordTable, Records};
use crate::graphics::character::{Face, Pose};
use crate::graphics::palette::GOLD;
use crate::graphics::widgets::{MENU_ROWS, ROW, TEXT};
use crate::graphics::{Canvas, MIDDLE, Pen, SIZE, at, label, wave};
use crate::menu::{Cursor, Io, LEFT_RIGHT, UP_DOWN};

/// What is shown under the menu for a mode.
#[derive(Clone, Copy, PartialEq)]
pub enum About {
    Line(&'static str),
    /// The CPU's level, which left and right change.
    Level,
}

/// An entry in a game's table of modes. `rules` is the game's own account of how it is played.
pub struct Mode<R> {
    pub id: &'static str,
    pub name: &'static str,
    pub about: About,
    pub record_table: Option<RecordTable>,
    pub rules: R,
}

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Lobby {
    pub cursor: Cursor,
    pub level: Level,
}

impl Lobby {
    pub const NEW: Self = Self { cursor: Cursor(0), level: Level::Rookie };

    /// Returns the place of the mode that is picked.
    pub fn tick<R>(&mut self, modes: &[Mode<R>], io: &mut Io<'_>) -> Option<usize> {
        if modes[self.cursor.0].about == About::Level {
            self.level = Level::ALL[io.cycle(self.level as usize, Level::ALL.len(), LEFT_RIGHT, 1)];
        }
        self.cursor.0 = io.cycle(self.cursor.0, modes.len(), UP_DOWN, 1);
        io.confirmed().then_some(self.cursor.0)
    }

    /// The console draws the hints.
    pub fn draw<R>(
        &self,
        canvas: &mut Canvas<'_>,
        modes: &[Mode<R>],
        records: &Records,
        ticks: i32,
    ) {
        const ABOUT_TOP: i32 = 191;
        const ABOUT_HEIGHT: i32 = 22;
        let top = 42 + MENU_ROWS.saturating_sub(modes.len()) as i32 * ROW / 2;
        for (team, facing) in [(0, 1), (1, -1)] {
            let hop = wave(ticks * 2 + 32 * team as i32, 7).max(0);
            Pose::standing(team, facing, if hop > 0 { Face::Glad } else { Face::Idle })
                .draw(canvas, at(MIDDLE - facing * 73, top - 2 - hop));
        }
        canvas.menu(modes, |mode| mode.name, self.cursor.0, top, ticks);
        if !canvas.shows(ABOUT_TOP..ABOUT_TOP + ABOUT_HEIGHT) {
            return;
        }
        canvas.plate(at(20, ABOUT_TOP), SIZE - 40, ABOUT_HEIGHT);
        let mode = &modes[self.cursor.0];
        let record = mode.record_table.and_then(|table| records.best_label(table));
        let (text, pen) = match (mode.about, record) {
            (About::Level, _) => (
                label!("◀  CPU {}: {}  ▶", self.level as u8 + 1, self.level.name()),
                Pen::new(GOLD),
            ),
            (About::Line(_), Some(record)) => (label!("★ Best: {record}"), Pen::new(GOLD)),
            (About::Line(line), None) => (label!("{line}"), TEXT),
        };
        canvas.text(&text, at(MIDDLE, ABOUT_TOP + 5), pen.centred());
    }
}
