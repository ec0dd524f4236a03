//! The pause menu.

use super::attempt::Attempt;
use super::question::Question;
use super::round::Round;
use super::run::state::finishing_pay;
use crate::games::common::scorer::Scorer;
use crate::graphics::character::{Face, Pose};
use crate::graphics::palette::{GOLD, INK, MIST, PEACH, PLUM};
use crate::graphics::widgets::{HEADING, HINTS_TOP, MENU_ROWS, QUIET};
use crate::graphics::{Canvas, MIDDLE, Pen, SIZE, at, label, wave};
use crate::menu::Cursor;

#[derive(Clone, Copy)]
pub enum PauseItem {
    Resume,
    Finish,
    Restart,
    Goals,
    Perks,
    Help,
    Settings,
    Quit,
}

const MENU: [(&str, PauseItem); 8] = [
    ("Resume", PauseItem::Resume),
    ("Finish the round", PauseItem::Finish),
    ("Restart", PauseItem::Restart),
    ("Goals", PauseItem::Goals),
    ("Perks", PauseItem::Perks),
    ("Help", PauseItem::Help),
    ("Settings", PauseItem::Settings),
    ("Quit", PauseItem::Quit),
];

pub const RESTART: Question = Question {
    heading: "Restart?",
    about: "This match will begin again\nfrom its first turn. What has\nbeen played will be lost.",
    answers: ["Keep playing", "Restart"],
};

/// A run has no restart: it is long, and can be abandoned from the page that Quit leads to.
/// Its round can be finished once the `scorer` has met the target. A turn by link has no second try.
pub fn menu(
    round: &Round,
    scorer: Option<&Scorer>,
) -> heapless::Vec<(&'static str, PauseItem), { MENU.len() }> {
    let is_shown = |(_, item): &(&str, PauseItem)| match item {
        PauseItem::Finish => scorer.is_some_and(Scorer::has_met_target),
        PauseItem::Goals => round.mode().is_none(),
        PauseItem::Perks => round.is_run(),
        PauseItem::Restart => !round.is_run() && !round.is_by_link(),
        _ => true,
    };
    MENU.into_iter().filter(is_shown).collect()
}

/// The pause menu covers the screen from this row down, leaving the game's HUD. Hiding the rest
/// saves most of the battery that a pause would use, and gives no free look at a course that is
/// against the clock.
pub const COVER_TOP: i32 = 38;
const MENU_TOP: i32 = 72;

pub fn draw(
    canvas: &mut Canvas<'_>,
    cursor: Cursor,
    attempt: &Attempt,
    scorer: Option<&Scorer>,
    ticks: i32,
) {
    const CODE_TOP: i32 = HINTS_TOP - 17;
    canvas.dim(0..COVER_TOP, INK);
    canvas.rect(at(0, COVER_TOP), SIZE, 2, INK);
    canvas.rect(at(0, COVER_TOP + 2), SIZE, SIZE, PLUM);
    let menu = menu(&attempt.round, scorer);
    canvas.menu(&menu, |item| item.0, cursor.0, MENU_TOP, ticks);
    let remark = match (menu[cursor.0].1, scorer) {
        (PauseItem::Restart, _) if attempt.can_set_record() => {
            Some((label!("A second try sets no record"), PEACH))
        }
        (PauseItem::Finish, Some(scorer)) => {
            Some((label!("Coins for the rest: {}", finishing_pay(scorer)), GOLD))
        }
        _ => None,
    };
    // A full menu reaches the row for the code, so a remark takes the heading's place.
    let is_full = menu.len() == MENU_ROWS;
    match (&remark, is_full) {
        (Some((words, colour)), true) => {
            canvas.text(words, at(MIDDLE, 52), Pen::new(*colour).centred())
        }
        _ => draw_heading(canvas, ticks),
    }
    let code = || Some((label!("Course {}", attempt.round.code()?), MIST));
    if !is_full
        && canvas.shows(CODE_TOP..HINTS_TOP)
        && let Some((words, colour)) = remark.or_else(code)
    {
        canvas.text(&words, at(MIDDLE, CODE_TOP), Pen::new(colour).centred());
    }
    canvas.hints(&[("A", "Choose"), ("B", "Resume")], HINTS_TOP);
}

fn draw_heading(canvas: &mut Canvas<'_>, ticks: i32) {
    canvas.text("Paused", at(MIDDLE, 45), HEADING);
    if canvas.shows(COVER_TOP..MENU_TOP) {
        let breath = wave(ticks >> 1, 2).max(0);
        Pose { squash: breath, ..Pose::standing(0, 1, Face::Blinking) }
            .draw(canvas, at(MIDDLE + 62, MENU_TOP - 2));
        canvas.text("z", at(MIDDLE + 74, 54 - (ticks >> 4 & 7)), QUIET);
    }
}
