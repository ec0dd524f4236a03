//! The grid of challenges, with the stars won so far.

use crate::games::artillery::rules::CHALLENGES;
use crate::games::common::progress::Progress;
use crate::graphics::palette::GOLD;
use crate::graphics::widgets::{HINTS_TOP, STAR_COLUMNS, TEXT};
use crate::graphics::{Canvas, MIDDLE, Pen, at};
use crate::menu::{Io, LEFT_RIGHT, UP_DOWN};

/// Returns the challenge to start.
pub fn tick(chosen: &mut usize, io: &mut Io<'_>) -> Option<usize> {
    *chosen = io.cycle(*chosen, CHALLENGES.len(), LEFT_RIGHT, 1);
    *chosen = io.cycle(*chosen, CHALLENGES.len(), UP_DOWN, STAR_COLUMNS);
    io.confirmed().then_some(*chosen)
}

pub fn draw(canvas: &mut Canvas<'_>, chosen: usize, progress: &Progress, ticks: i32) {
    let challenge = &CHALLENGES[chosen];
    canvas.sheet("Challenges", &challenge.landscape.info().theme.backdrop, ticks);
    canvas.star_grid(CHALLENGES.len(), |index| progress.goals[index].stars(), Some(chosen), 46);
    canvas.text(challenge.name, at(MIDDLE, 161), Pen::new(GOLD).centred());
    canvas.lines(challenge.hint, at(MIDDLE, 178), TEXT.centred());
    canvas.hints(&[("A", "Play"), ("B", "Back")], HINTS_TOP);
}
