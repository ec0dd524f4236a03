//! The grid of challenges, with the stars won so far.

use crate::games::artillery::rules::CHALLENGES;
use crate::graphics::palette::*;
use crate::graphics::widgets::{HINTS_TOP, TEXT};
use crate::graphics::{Canvas, MIDDLE, Pen, SIZE, at, label};
use crate::menu::{Io, LEFT_RIGHT, UP_DOWN};

const COLUMNS: usize = 5;

/// Returns the challenge to start.
pub fn tick(chosen: &mut usize, io: &mut Io<'_>) -> Option<usize> {
    *chosen = io.cycle(*chosen, CHALLENGES.len(), LEFT_RIGHT, 1);
    *chosen = io.cycle(*chosen, CHALLENGES.len(), UP_DOWN, COLUMNS);
    io.confirmed().then_some(*chosen)
}

pub fn draw(canvas: &mut Canvas<'_>, chosen: usize, stars: &[u8], ticks: i32) {
    let challenge = &CHALLENGES[chosen];
    super::draw_page(canvas, "Challenges", challenge.landscape, ticks);
    for (index, &won) in stars.iter().enumerate() {
        let corner = at(8 + 45 * (index % COLUMNS) as i32, 40 + 38 * (index / COLUMNS) as i32);
        if !canvas.shows(corner.y - 1..corner.y + 37) {
            continue;
        }
        canvas.rounded(corner, 44, 36, 5, if index == chosen { GOLD } else { INK });
        canvas.rounded(corner + at(2, 2), 40, 32, 4, if index == chosen { PLUM } else { NIGHT });
        canvas.text(
            &label!("{}", index + 1),
            corner + at(22, 5),
            Pen::new(if index == chosen { WHITE } else { MIST }).centred(),
        );
        canvas.stars(won, corner + at(22, 19), false);
    }
    canvas.panel(at(8, 155), SIZE - 16, 60);
    canvas.text(challenge.name, at(MIDDLE, 161), Pen::new(GOLD).centred());
    canvas.lines(challenge.hint, at(MIDDLE, 178), TEXT.centred());
    canvas.hints(&[("A", "Play"), ("B", "Back")], HINTS_TOP);
}
