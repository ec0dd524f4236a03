//! The offer to continue a match, over a view of it.

use crate::games::artillery::rules::Battle;
use crate::graphics::palette::INK;
use crate::graphics::widgets::{HEADING, HINTS_TOP, TEXT};
use crate::graphics::{Canvas, MIDDLE, SIZE, at, label};
use crate::menu::Cursor;

#[derive(Clone, Copy)]
pub enum Choice {
    Continue,
    Menu,
    Abandon,
}

pub const MENU: [(&str, Choice); 3] = [
    ("Continue", Choice::Continue),
    ("Something else", Choice::Menu),
    ("Abandon it", Choice::Abandon),
];

pub fn draw(canvas: &mut Canvas<'_>, battle: &Battle, cursor: Cursor, ticks: i32) {
    canvas.dim(0..SIZE, INK);
    canvas.rect(at(0, HINTS_TOP - 25), SIZE, SIZE, INK);
    canvas.text("Welcome back", at(MIDDLE, 58), HEADING.outlined());
    let line = label!("Your match is at turn {}.", battle.turn);
    canvas.plate(at(36, 90), SIZE - 72, 22);
    canvas.text(&line, at(MIDDLE, 95), TEXT.centred());
    canvas.menu(&MENU.map(|item| item.0), cursor.0, 116, ticks);
    canvas.hints(&[("A", "Choose"), ("B", "Back")], HINTS_TOP);
}
