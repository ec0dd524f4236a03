//! A game's first menu: its modes, a line about each, and the CPU's level.

use serde::Serialize;

use super::Level;
use crate::graphics::character::{Face, Pose};
use crate::graphics::palette::GOLD;
use crate::graphics::widgets::{ROW, TEXT};
use crate::graphics::{Canvas, Label, MIDDLE, Pen, SIZE, at, label, wave};
use crate::menu::{Cursor, Io, LEFT_RIGHT};

/// What is shown under the menu for a mode.
#[derive(Clone, Copy, PartialEq)]
pub enum About {
    Line(&'static str),
    /// The CPU's level, which left and right change.
    Level,
}

pub type Entry<T> = (&'static str, T, About);

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Lobby {
    pub cursor: Cursor,
    pub level: Level,
}

impl Lobby {
    pub const NEW: Self = Self { cursor: Cursor(0), level: Level::Rookie };

    pub fn tick<T: Copy>(&mut self, menu: &[Entry<T>], io: &mut Io<'_>) -> Option<T> {
        if menu[self.cursor.0].2 == About::Level {
            self.level = Level::ALL[io.cycle(self.level as usize, Level::ALL.len(), LEFT_RIGHT, 1)];
        }
        self.cursor.pick(menu, io).map(|entry| entry.1)
    }

    /// `record` is the best result in the chosen mode, if it has one. The console draws the hints.
    pub fn draw<T: Copy, const N: usize>(
        &self,
        canvas: &mut Canvas<'_>,
        menu: &[Entry<T>; N],
        record: Option<Label>,
        ticks: i32,
    ) {
        const ABOUT_TOP: i32 = 191;
        let top = 42 + (6 - N as i32) * ROW / 2;
        for (team, facing) in [(0, 1), (1, -1)] {
            let hop = wave(ticks * 2 + 32 * team as i32, 7).max(0);
            Pose::standing(team, facing, if hop > 0 { Face::Glad } else { Face::Idle })
                .draw(canvas, at(MIDDLE - facing * 73, top - 2 - hop));
        }
        canvas.menu(&menu.map(|entry| entry.0), self.cursor.0, top, ticks);
        canvas.plate(at(20, ABOUT_TOP), SIZE - 40, 22);
        let (text, pen) = match (menu[self.cursor.0].2, record) {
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
