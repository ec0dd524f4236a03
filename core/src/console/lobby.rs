//! A game's first menu: its tour, its run, its daily, and its other modes in groups, with a line about each.

use heapless::Vec;
use serde::Serialize;

use super::progress::Progress;
use super::progress::records::RecordTable;
use super::round::Playable;
use crate::games::GameId;
use crate::games::common::modes::ModeGroup;
use crate::games::common::stages::Set;
use crate::games::common::{Choices, CourseCode, Level};
use crate::games::stages::{self, StageId};
use crate::graphics::character::{Face, Pose};
use crate::graphics::palette::{CREAM, GOLD};
use crate::graphics::widgets::{HINTS_TOP, MENU_ROWS, ROW};
use crate::graphics::{Canvas, Label, MIDDLE, Pen, SIZE, at, label, wave};
use crate::menu::{Cursor, Io, LEFT_RIGHT};

const ABOUT_TOP: i32 = 191;
const MAX_ROWS: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum LobbyRow {
    Stages(Set),
    /// A mode, by its index in the game's table.
    Mode(usize),
    Group(&'static ModeGroup),
}

type Rows = Vec<LobbyRow, MAX_ROWS>;

/// The rows of the game's own menu.
fn top_rows(game: GameId) -> Rows {
    let mut rows: Rows = stages::sets(game).map(LobbyRow::Stages).collect();
    _ = rows.insert(1, LobbyRow::Mode(game.run_mode()));
    _ = rows.insert(2, LobbyRow::Mode(game.daily_mode()));
    for index in 0..game.run_mode() {
        let row = game.mode(index).group.map_or(LobbyRow::Mode(index), LobbyRow::Group);
        if !rows.contains(&row) {
            _ = rows.push(row);
        }
    }
    rows
}

fn group_rows(game: GameId, group: &ModeGroup) -> Rows {
    let is_in_it = |&index: &usize| game.mode(index).group == Some(group);
    (0..game.mode_count()).filter(is_in_it).map(LobbyRow::Mode).collect()
}

impl LobbyRow {
    fn name(self, game: GameId) -> &'static str {
        match self {
            Self::Stages(set) => set.name(),
            Self::Mode(index) => game.mode(index).name,
            Self::Group(group) => group.name,
        }
    }
}

/// The chosen row of a game's menu, and of that row's group if it is open.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct LobbyCursor {
    row: Cursor,
    in_group: Option<Cursor>,
}

impl LobbyCursor {
    pub const TOP: Self = Self { row: Cursor(0), in_group: None };

    /// The cursor on which A leads to `playable`.
    pub fn at(game: GameId, playable: Playable) -> Self {
        let find =
            |rows: Rows, wanted| Cursor(rows.iter().position(|&row| row == wanted).unwrap_or(0));
        let (row, in_group) = match playable {
            Playable::HostStage => return Self::TOP,
            Playable::Stage(stage) => (LobbyRow::Stages(stage.info().set), None),
            Playable::Mode(index) => match game.mode(index).group {
                Some(group) => (
                    LobbyRow::Group(group),
                    Some(find(group_rows(game, group), LobbyRow::Mode(index))),
                ),
                None => (LobbyRow::Mode(index), None),
            },
        };
        Self { row: find(top_rows(game), row), in_group }
    }

    pub fn is_in_group(self) -> bool {
        self.in_group.is_some()
    }

    /// The rows that are shown, and the chosen one's index.
    fn shown(self, game: GameId) -> (Rows, usize) {
        let rows = top_rows(game);
        match (rows.get(self.row.0), self.in_group) {
            (Some(LobbyRow::Group(group)), Some(cursor)) => (group_rows(game, group), cursor.0),
            _ => (rows, self.row.0),
        }
    }

    /// Handles the buttons, and returns the row that A picks. A group opens and closes here.
    pub fn tick(
        &mut self,
        game: GameId,
        choices: &mut Choices,
        io: &mut Io<'_>,
    ) -> Option<LobbyRow> {
        let (rows, chosen) = self.shown(game);
        if matches!(rows[chosen], LobbyRow::Mode(index) if game.mode(index).has_level) {
            let level = io.cycle(choices.level() as usize, Level::ALL.len(), LEFT_RIGHT, 1);
            *choices = choices.with_level(Level::ALL[level]);
        }
        let picked = self.in_group.as_mut().unwrap_or(&mut self.row).pick(&rows, io);
        if let Some(LobbyRow::Group(_)) = picked {
            self.in_group = Some(Cursor(0));
        } else if self.is_in_group() && io.backed_out() {
            self.in_group = None;
        }
        picked
    }
}

/// The mode or stage that the player was last at in a game, which three presses of A start. In a
/// game that has not been played, it is the top of the menu.
pub fn bookmark(game: GameId, progress: &Progress) -> Playable {
    let bookmark = progress.preferences.values.bookmarks[game as usize];
    bookmark.unwrap_or_else(|| Playable::Stage(stage_in(game, Set::Tour, progress)))
}

/// The stage that a set's map opens at.
pub fn stage_in(game: GameId, set: Set, progress: &Progress) -> StageId {
    let bookmark = progress.preferences.values.bookmarks[game as usize].and_then(Playable::stage);
    (bookmark.filter(|stage| stage.info().set == set))
        .unwrap_or_else(|| stages::suggested(stages::of_set(game, set), &progress.goals))
}

/// All that the menu shows.
pub struct Menu<'a> {
    pub game: GameId,
    pub level: Level,
    pub entered: Option<CourseCode>,
    pub progress: &'a Progress,
}

impl Menu<'_> {
    pub fn draw(&self, canvas: &mut Canvas<'_>, cursor: LobbyCursor, ticks: i32) {
        let game = self.game;
        canvas.page(game.title(), game.info().backdrop, ticks);
        let (rows, chosen) = cursor.shown(game);
        // A group's modes have a second line, for a level or a record.
        let lines = if cursor.is_in_group() { 2 } else { 1 };
        let about_top = ABOUT_TOP - Pen::LINE_HEIGHT * (lines - 1);
        if canvas.shows(about_top..SIZE) {
            self.draw_foot(canvas, rows[chosen], about_top);
        }
        let top = 42 + (MENU_ROWS as i32 + 1 - lines - rows.len() as i32).max(0) * ROW / 2;
        if canvas.shows(0..top) {
            draw_hoppers(canvas, top - 2, ticks);
        }
        if canvas.shows(top..about_top) {
            canvas.list(rows.len(), &|index| rows[index].name(game), chosen, top, ticks);
        }
    }

    fn draw_foot(&self, canvas: &mut Canvas<'_>, row: LobbyRow, top: i32) {
        if canvas.shows(top..ABOUT_TOP + 22) {
            canvas.plate(at(12, top), SIZE - 24, ABOUT_TOP + 22 - top);
            let (line, figures) = self.about(row);
            // With room for only one, the figures take the place of the line.
            if top < ABOUT_TOP || figures.is_none() {
                let y = if figures.is_some() { top } else { (top + ABOUT_TOP) / 2 };
                canvas.text(line, at(MIDDLE, y + 5), Pen::new(CREAM).centred());
            }
            if let Some(figures) = figures {
                canvas.text(&figures, at(MIDDLE, ABOUT_TOP + 5), Pen::new(GOLD).centred());
            }
        }
        if canvas.shows(HINTS_TOP..SIZE) {
            let code = match self.entered {
                // The whole of a long code would not fit.
                Some(code) => label!("{}", CourseCode { choices: Choices::DEFAULT, ..code }),
                None => label!("Code"),
            };
            let is_saved = matches!(row, LobbyRow::Mode(mode) if self.progress.unfinished.holds(self.game, Playable::Mode(mode)));
            let play = match row {
                LobbyRow::Group(_) => "Open",
                _ if is_saved => "Go on",
                _ => "Play",
            };
            canvas.hints(&[("A", play), ("X", &code), ("B", "Back")], HINTS_TOP);
        }
    }

    /// A row's line, and its stars, level or record if it has any.
    fn about(&self, row: LobbyRow) -> (&'static str, Option<Label>) {
        let mode = match row {
            LobbyRow::Mode(index) => self.game.mode(index),
            LobbyRow::Group(group) => return (group.line, None),
            LobbyRow::Stages(set) => {
                let set = stages::of_set(self.game, set);
                let stars = stages::stars(set, &self.progress.goals);
                return ("", Some(label!("{} stages    ★ {stars} / {}", set.len(), 3 * set.len())));
            }
        };
        if mode.has_level {
            let level = self.level;
            return (mode.line, Some(label!("◀  CPU {}: {}  ▶", level as u8 + 1, level.name())));
        }
        let table = mode.record_table.and_then(RecordTable::from_id);
        let record = table.and_then(|table| Some(table.label(self.progress.records.best(table)?)));
        (mode.line, record.map(|record| label!("★ Best: {record}")))
    }
}

fn draw_hoppers(canvas: &mut Canvas<'_>, floor: i32, ticks: i32) {
    for (team, facing) in [(0, 1), (1, -1)] {
        let hop = wave(ticks * 2 + 32 * team as i32, 7).max(0);
        Pose::standing(team, facing, if hop > 0 { Face::Glad } else { Face::Idle })
            .draw(canvas, at(MIDDLE - facing * 73, floor - hop));
    }
}
