//! The tables of records, and entering the initials for a new one.

use super::dial::Dial;
use super::progress::Progress;
use super::progress::records::{LETTERS, MAX_RECORDS, RecordTable, Records};
use super::title::DUSK;
use crate::games::{GameId, stages};
use crate::graphics::character::{Face, Pose};
use crate::graphics::palette::*;
use crate::graphics::widgets::{HINTS_TOP, QUIET, TEXT};
use crate::graphics::{Canvas, MIDDLE, Pen, SIZE, at, label, wave};

const ORDINALS: [&str; MAX_RECORDS] = ["1st", "2nd", "3rd", "4th", "5th"];
const TOP: i32 = 76;

pub type InitialsDial = Dial<3>;

/// The tables to show. Each has a page, and the page of stars comes after them.
fn tables(records: &Records) -> impl Iterator<Item = RecordTable> {
    let is_shown = |&table: &RecordTable| !table.info().is_retired || records.best(table).is_some();
    RecordTable::ALL.into_iter().filter(is_shown)
}

pub fn pages(records: &Records) -> usize {
    tables(records).count() + 1
}

/// The game's first table with a record in it, or else the stars.
pub fn first_page(game: GameId, records: &Records) -> usize {
    let has_record =
        |table: RecordTable| table.info().game == game && records.best(table).is_some();
    tables(records).position(has_record).unwrap_or(pages(records) - 1)
}

pub fn draw(canvas: &mut Canvas<'_>, page: usize, progress: &Progress, ticks: i32) {
    let record_table = tables(&progress.records).nth(page);
    canvas.sheet("Records", &DUSK, ticks);
    let pen = Pen::new(canvas.row(at(12, 46), SIZE - 24, true));
    let heading = match record_table.map(RecordTable::info) {
        Some(table) => label!("{}: {}", table.game.title(), table.name),
        None => label!("Stars"),
    };
    canvas.text(&heading, at(MIDDLE, 51), pen.centred());
    canvas.text("◀", at(19, 51), pen);
    canvas.text("▶", at(SIZE - 19, 51), pen.right());
    match record_table {
        Some(record_table) => draw_table(canvas, record_table, &progress.records, ticks),
        None => draw_stars(canvas, progress),
    }
    canvas.hints(&[("◀ ▶", "More"), ("B", "Back")], HINTS_TOP);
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

/// Draws the panel for entering initials.
pub fn draw_initials_entry(canvas: &mut Canvas<'_>, dial: &InitialsDial, place: usize, ticks: i32) {
    const TOP: i32 = INITIALS_TOP;
    canvas.rect(at(0, INITIALS_TOP), SIZE, SIZE, INK);
    canvas.panel(at(6, TOP), SIZE - 12, 57);
    canvas.text(&label!("★ {} place", ORDINALS[place]), at(18, TOP + 13), Pen::new(GOLD));
    canvas.text("Your initials:", at(18, TOP + 31), TEXT);
    dial.draw(canvas, LETTERS, at(SIZE - 16 - InitialsDial::WIDTH, TOP + 12), ticks);
    canvas.hints(&[("▲▼", "Letter"), ("A", "Next"), ("X", "Again")], HINTS_TOP);
}
