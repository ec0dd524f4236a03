//! The curtain that opens on a new round. Behind it, the work of starting is spread over two ticks:
//! the first builds the rules, and the second the view.

use crate::graphics::palette::INK;
use crate::graphics::{Canvas, MIDDLE, SIZE, at};

const OPENING_TICKS: i32 = 8;

#[derive(Clone, Copy)]
pub struct Opening {
    ticks: i32,
}

impl Opening {
    pub const SHUT: Self = Self { ticks: 0 };
    pub const OPEN: Self = Self { ticks: OPENING_TICKS };

    /// Whether nothing of the game is seen, so that it needs no view.
    pub fn is_shut(self) -> bool {
        self.ticks == 0
    }

    pub fn tick(&mut self) {
        self.ticks = (self.ticks + 1).min(OPENING_TICKS);
    }

    /// Draws the game between the curtain's two halves. They start fast, so play is hardly hidden.
    pub fn draw(self, canvas: &mut Canvas<'_>, draw_game: &dyn Fn(&mut Canvas<'_>)) {
        if !self.is_shut() {
            draw_game(canvas);
        }
        if self.ticks < OPENING_TICKS {
            let height = MIDDLE * (OPENING_TICKS - self.ticks).pow(2) / OPENING_TICKS.pow(2);
            canvas.rect(at(0, 0), SIZE, height, INK);
            canvas.rect(at(0, SIZE - height), SIZE, height, INK);
        }
    }
}
