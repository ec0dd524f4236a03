//! A game's first menu: its sets of stages and its modes, with a line about each.

use heapless::Vec;

use crate::games::common::modes::About;
use crate::games::common::stages::Set;
use crate::games::common::{GameId, Level, Shared};
use crate::games::stages;
use crate::graphics::character::{Face, Pose};
use crate::graphics::palette::{CREAM, GOLD};
use crate::graphics::scenery::Backdrop;
use crate::graphics::widgets::{HINTS_TOP, MENU_ROWS, ROW};
use crate::graphics::{Canvas, Colour, Label, MIDDLE, Pen, SIZE, at, label, wave};
use crate::menu::{Cursor, Io, LEFT_RIGHT};

const ABOUT_TOP: i32 = 191;
const MAX_ROWS: usize = 16;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Row {
    Stages(Set),
    /// By its place in the game's table.
    Mode(usize),
}

pub fn rows(game: GameId) -> Vec<Row, MAX_ROWS> {
    (0..row_count(game)).map(|index| row(game, index)).take(MAX_ROWS).collect()
}

fn row_count(game: GameId) -> usize {
    stages::sets(game).count() + game.mode_count()
}

/// Drawing asks for these one at a time, since a strip shows only two or three.
pub fn row(game: GameId, mut index: usize) -> Row {
    for set in stages::sets(game) {
        if index == 0 {
            return Row::Stages(set);
        }
        index -= 1;
    }
    Row::Mode(index)
}

impl Row {
    pub fn name(self, game: GameId) -> &'static str {
        match self {
            Self::Stages(set) => set.name(),
            Self::Mode(index) => game.mode(index).map_or("", |mode| mode.name),
        }
    }

    pub fn cursor(self, game: GameId) -> Cursor {
        Cursor(rows(game).iter().position(|&row| row == self).unwrap_or(0))
    }
}

pub fn tick(
    cursor: &mut Cursor,
    game: GameId,
    shared: &mut Shared,
    io: &mut Io<'_>,
) -> Option<Row> {
    let rows = rows(game);
    if let Row::Mode(index) = rows[cursor.0]
        && game.mode(index)?.about == About::Level
    {
        let level = &mut shared.levels[game as usize];
        *level = Level::ALL[io.cycle(*level as usize, Level::ALL.len(), LEFT_RIGHT, 1)];
    }
    cursor.pick(&rows, io)
}

pub fn draw(
    canvas: &mut Canvas<'_>,
    cursor: Cursor,
    game: GameId,
    backdrop: &Backdrop,
    shared: &Shared,
    ticks: i32,
) {
    canvas.page(game.title(), backdrop, ticks);
    if canvas.shows(ABOUT_TOP..SIZE) {
        draw_foot(canvas, cursor, game, shared);
    }
    if !canvas.shows(0..ABOUT_TOP) {
        return;
    }
    let count = row_count(game);
    let top = 42 + MENU_ROWS.saturating_sub(count) as i32 * ROW / 2;
    if canvas.shows(0..top) {
        draw_hoppers(canvas, top - 2, ticks);
    }
    canvas.list(count, &|index| row(game, index).name(game), cursor.0, top, ticks);
}

fn draw_hoppers(canvas: &mut Canvas<'_>, floor: i32, ticks: i32) {
    for (team, facing) in [(0, 1), (1, -1)] {
        let hop = wave(ticks * 2 + 32 * team as i32, 7).max(0);
        Pose::standing(team, facing, if hop > 0 { Face::Glad } else { Face::Idle })
            .draw(canvas, at(MIDDLE - facing * 73, floor - hop));
    }
}

fn draw_foot(canvas: &mut Canvas<'_>, cursor: Cursor, game: GameId, shared: &Shared) {
    if canvas.shows(ABOUT_TOP..ABOUT_TOP + 22) {
        canvas.plate(at(20, ABOUT_TOP), SIZE - 40, 22);
        let (text, colour) = about(row(game, cursor.0), game, shared).unwrap_or_default();
        canvas.text(&text, at(MIDDLE, ABOUT_TOP + 5), Pen::new(colour).centred());
    }
    if canvas.shows(HINTS_TOP..SIZE) {
        let code = shared.seeds.entered.map_or(label!("Code"), |code| label!("{code}"));
        canvas.hints(&[("A", "Play"), ("X", &code), ("B", "Back")], HINTS_TOP);
    }
}

fn about(row: Row, game: GameId, shared: &Shared) -> Option<(Label, Colour)> {
    let mode = match row {
        Row::Mode(index) => game.mode(index)?,
        Row::Stages(set) => {
            let set = stages::of_set(game, set);
            let stars = stages::stars(set, &shared.progress);
            return Some((label!("{} stages    ★ {stars} / {}", set.len(), 3 * set.len()), GOLD));
        }
    };
    let level = shared.level(game);
    let record = mode.record_table.and_then(|table| shared.progress.records.best_label(table));
    Some(match (mode.about, record) {
        (About::Level, _) => (label!("◀  CPU {}: {}  ▶", level as u8 + 1, level.name()), GOLD),
        (About::Line(_), Some(record)) => (label!("★ Best: {record}"), GOLD),
        (About::Line(line), None) => (label!("{line}"), CREAM),
    })
}
