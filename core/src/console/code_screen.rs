//! Reading and entering a course code.

use super::dial::Dial;
use super::title::DUSK;
use crate::games::common::Code;
use crate::graphics::widgets::{HINTS_TOP, QUIET, TEXT};
use crate::graphics::{Canvas, MIDDLE, at};
use crate::input::Button;
use crate::menu::Io;
use crate::sound;

pub type CodeDial = Dial<{ Code::LENGTH }>;

/// Returns whether to leave.
pub fn tick(dial: &mut CodeDial, entered: &mut Option<Code>, io: &mut Io<'_>) -> bool {
    dial.tick(Code::ALPHABET, io);
    if io.confirmed() {
        *entered = Some(Code::from_places(dial.places));
    } else if io.take(Button::X, &sound::BACK) {
        *entered = None;
    } else {
        return io.backed_out();
    }
    true
}

pub fn draw(canvas: &mut Canvas<'_>, dial: &CodeDial, ticks: i32) {
    canvas.sheet("Course code", &DUSK, ticks);
    let about = "The same code and mode give\nthe same course to anybody.";
    canvas.lines(about, at(MIDDLE, 54), TEXT.centred());
    dial.draw(canvas, Code::ALPHABET, at(MIDDLE - CodeDial::WIDTH / 2, 110), ticks);
    canvas.lines("Pause in any round\nto read its code.", at(MIDDLE, 169), QUIET.centred());
    canvas.hints(&[("A", "Use"), ("X", "Random"), ("B", "Back")], HINTS_TOP);
}
