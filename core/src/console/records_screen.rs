//! The tables of records, the stars and the perks that have been found, and entering the initials for a new one.

use serde::Serialize;

use super::dial::Dial;
use super::progress::Progress;
use super::progress::records::{MAX_RECORDS, RecordTable, Records};
use super::run::perk_view::{TILE, draw_card, draw_frame, draw_tile, family_ink};
use super::title::DUSK;
use crate::games::{GameId, stages};
use crate::graphics::character::{Face, Pose};
use crate::graphics::palette::*;
use crate::graphics::widgets::{HINTS_TOP, QUIET, TEXT, visible};
use crate::graphics::{Canvas, MIDDLE, Pen, SIZE, at, label, wave};
use crate::initials::LETTERS;
use crate::input::Button;
use crate::menu::{Io, LEFT_RIGHT, UP_DOWN};
use crate::sound;

const ORDINALS: [&str; MAX_RECORDS] = ["1st", "2nd", "3rd", "4th", "5th"];
const TOP: i32 = 76;

pub type InitialsDial = Dial<3>;

/// The tables to show. Each has a page. After them come each game's perks, and then the stars.
fn tables(records: &Records) -> impl Iterator<Item = RecordTable> {
    let is_shown = |&table: &RecordTable| !table.info().is_retired || records.best(table).is_some();
    RecordTable::ALL.into_iter().filter(is_shown)
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct RecordsScreen {
    page: usize,
    /// The chosen perk, on a page of perks.
    perk: usize,
}

impl RecordsScreen {
    /// Opens at the game's first table with a record in it, or else at the stars.
    pub fn new(game: GameId, records: &Records) -> Self {
        let has_record =
            |table: RecordTable| table.info().game == game && records.best(table).is_some();
        let page = tables(records).position(has_record).unwrap_or(Self::page_count(records) - 1);
        Self { page, perk: 0 }
    }

    pub fn page_count(records: &Records) -> usize {
        tables(records).count() + GameId::ALL.len() + 1
    }

    /// Handles the buttons, and returns whether to leave the screen.
    pub fn tick(&mut self, page_count: usize, io: &mut Io<'_>) -> bool {
        self.page = io.cycle(self.page, page_count, LEFT_RIGHT, 1);
        let past_tables = self.page.checked_sub(page_count - GameId::ALL.len() - 1);
        if let Some(game) = past_tables.and_then(|index| GameId::ALL.get(index)) {
            let count = game.perks().len();
            self.perk = io.cycle(self.perk.min(count - 1), count, UP_DOWN, 1);
        }
        io.backed_out() || io.take(Button::X, &sound::BACK)
    }

    pub fn draw(&self, canvas: &mut Canvas<'_>, progress: &Progress, ticks: i32) {
        let record_table = tables(&progress.records).nth(self.page);
        let past_tables = self.page.checked_sub(tables(&progress.records).count());
        let perks_game = past_tables.and_then(|index| GameId::ALL.get(index).copied());
        canvas.sheet("Records", &DUSK, ticks);

        if canvas.shows(46..TOP) {
            let pen = Pen::new(canvas.row(at(12, 46), SIZE - 24, true));
            let heading = match (record_table.map(RecordTable::info), perks_game) {
                (Some(table), _) => label!("{}: {}", table.game.title(), table.name),
                (_, Some(game)) => {
                    let found = progress.runs.found[game as usize].count_ones();
                    label!("{}: {found} of {} perks", game.title(), game.perks().len())
                }
                _ => label!("Stars"),
            };
            canvas.text(&heading, at(MIDDLE, 51), pen.centred());
            canvas.text("◀", at(19, 51), pen);
            canvas.text("▶", at(SIZE - 19, 51), pen.right());
        }
        match (record_table, perks_game) {
            (Some(record_table), _) => draw_table(canvas, record_table, &progress.records, ticks),
            (_, Some(game)) => draw_perks(canvas, game, self.perk as u8, progress),
            _ => draw_stars(canvas, progress),
        }
        let hints = [("▲▼", "Read"), ("◀ ▶", "More"), ("B", "Back")];
        canvas.hints(&hints[usize::from(perks_game.is_none())..], HINTS_TOP);
    }
}

/// Draws a game's perks, a family to a row, above the card of the chosen one.
fn draw_perks(canvas: &mut Canvas<'_>, game: GameId, chosen: u8, progress: &Progress) {
    const CARD_TOP: i32 = 163;
    const COLUMNS: usize = 6;
    for (family, name) in game.info().run.families.into_iter().enumerate() {
        let top = 72 + 22 * family as i32;
        if !canvas.shows(top - 2..top + TILE + 2) {
            continue;
        }
        canvas.text(name, at(12, top + 4), Pen::new(family_ink(family)));
        let members = game.perks().filter(|&index| usize::from(game.perk(index).family) == family);
        // A long row scrolls, to keep the chosen perk in view.
        let cursor = members.clone().position(|index| index == chosen).unwrap_or(0);
        let shown = visible(members.clone().count(), cursor, COLUMNS);
        for (column, index) in members.skip(shown.start).take(COLUMNS).enumerate() {
            let corner = at(90 + 24 * column as i32, top);
            if index == chosen {
                draw_frame(canvas, corner - at(2, 2), TILE + 4, TILE + 4, true);
            }
            if progress.runs.has_found(game, index) {
                draw_tile(canvas, game, index, corner, None);
            } else {
                canvas.text("?", corner + at(TILE / 2, 4), Pen::new(STONE).centred());
            }
        }
    }
    if progress.runs.has_found(game, chosen) {
        draw_card(canvas, game, chosen, "", CARD_TOP, false);
    } else {
        canvas.text("Take it in a run to find it.", at(MIDDLE, CARD_TOP + 18), QUIET.centred());
    }
}

fn draw_table(canvas: &mut Canvas<'_>, record_table: RecordTable, records: &Records, ticks: i32) {
    for (place, ordinal) in ORDINALS.iter().enumerate() {
        let top = TOP + 26 * place as i32;
        if !canvas.shows(top - 8..top + 24) {
            continue;
        }
        canvas.plate(at(14, top), SIZE - 28, 23);
        canvas.text(ordinal, at(22, top + 6), QUIET);
        let Some(record) = records.table(record_table).get(place) else {
            canvas.text("-", at(SIZE - 22, top + 6), Pen::new(SLATE).right());
            continue;
        };
        let pen = if place == 0 { Pen::new(GOLD) } else { TEXT };
        if place == 0 {
            Pose::standing(2, 1, Face::Glad)
                .draw(canvas, at(66, top + 20 - wave(ticks * 2, 4).max(0)));
        }
        for (x, letter) in (94..).step_by(12).zip(record.initials.0) {
            canvas.text(&LETTERS[letter.into()..][..1], at(x, top + 6), pen.centred());
        }
        canvas.text(&record_table.label(record.result), at(SIZE - 22, top + 6), pen.right());
    }
}

fn draw_stars(canvas: &mut Canvas<'_>, progress: &Progress) {
    let sets = GameId::ALL.iter().flat_map(|&game| stages::sets(game).map(move |set| (game, set)));
    for (top, (game, set)) in (TOP..).step_by(34).zip(sets) {
        if !canvas.shows(top..top + 31) {
            continue;
        }
        let stages = stages::of_set(game, set);
        let won = stages::stars(stages, &progress.goals) as i32;
        let all = 3 * stages.len() as i32;
        canvas.plate(at(14, top), SIZE - 28, 31);
        canvas.text(&label!("{}: {}", game.title(), set.name()), at(22, top + 5), TEXT);
        canvas.text(&label!("★ {won} / {all}"), at(SIZE - 22, top + 5), Pen::new(GOLD).right());
        canvas.meter(at(21, top + 21), SIZE - 44, 4, (SIZE - 44) * won / all, GOLD);
    }
}

/// The row from which the entry of initials takes the place of a game's results.
pub const INITIALS_TOP: i32 = 161;

/// Draws the panel for entering initials: for a record's `place`, or else for a friend to see.
pub fn draw_initials_entry(
    canvas: &mut Canvas<'_>,
    dial: &InitialsDial,
    place: Option<usize>,
    ticks: i32,
) {
    const TOP: i32 = INITIALS_TOP;
    canvas.rect(at(0, INITIALS_TOP), SIZE, SIZE, INK);
    canvas.panel(at(6, TOP), SIZE - 12, 57);
    let (heading, last_hint) = match place {
        Some(place) => (label!("★ {} place", ORDINALS[place]), ("X", "Again")),
        None => (label!("Who is it from?"), ("B", "Back")),
    };
    canvas.text(&heading, at(18, TOP + 13), Pen::new(GOLD));
    canvas.text("Your initials:", at(18, TOP + 31), TEXT);
    dial.draw(canvas, LETTERS, at(SIZE - 16 - InitialsDial::WIDTH, TOP + 12), ticks);
    canvas.hints(&[("▲▼", "Letter"), ("A", "Next"), last_hint], HINTS_TOP);
}
