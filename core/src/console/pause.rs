//! The pause menu.

use crate::games::Code;
use crate::graphics::widgets::{HEADING, HINTS_TOP, QUIET};
use crate::graphics::{Canvas, MIDDLE, at, label};
use crate::menu::Cursor;

#[derive(Clone, Copy)]
pub enum Item {
    Resume,
    Restart,
    Help,
    Settings,
    Quit,
}

pub const MENU: [(&str, Item); 5] = [
    ("Resume", Item::Resume),
    ("Restart", Item::Restart),
    ("Help", Item::Help),
    ("Settings", Item::Settings),
    ("Quit", Item::Quit),
];

pub fn draw(canvas: &mut Canvas<'_>, cursor: Cursor, course: Option<Code>, ticks: i32) {
    const COURSE_TOP: i32 = HINTS_TOP - 19;
    canvas.veil();
    canvas.text("Paused", at(MIDDLE, 38), HEADING.outlined());
    canvas.menu(&MENU.map(|item| item.0), cursor.0, 68, ticks);
    if let Some(code) = course.filter(|_| canvas.shows(COURSE_TOP..HINTS_TOP)) {
        canvas.text(&label!("Course {code}"), at(MIDDLE, COURSE_TOP), QUIET.centred());
    }
    canvas.hints(&[("A", "Choose"), ("B", "Resume")], HINTS_TOP);
}
