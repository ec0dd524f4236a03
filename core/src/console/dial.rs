//! Spelling a few characters with the d-pad.

use core::ops::Range;

use serde::Serialize;

use crate::graphics::palette::*;
use crate::graphics::{Canvas, Pen, Point, at, wave};
use crate::input::Button;
use crate::menu::{Io, LEFT_RIGHT};

pub const CELL: i32 = 32;

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(bound = "[u8; N]: Serialize")]
pub struct Dial<const N: usize> {
    /// Each character's index in the alphabet.
    pub indices: [u8; N],
    chosen: usize,
}

impl<const N: usize> Dial<N> {
    pub const WIDTH: i32 = CELL * N as i32;

    pub const fn new(indices: [u8; N]) -> Self {
        Self { indices, chosen: 0 }
    }

    pub fn tick(&mut self, alphabet: &str, io: &mut Io<'_>) {
        self.chosen = io.cycle(self.chosen, N, LEFT_RIGHT, 1);
        let letter = &mut self.indices[self.chosen];
        *letter = io.cycle((*letter).into(), alphabet.len(), (Button::Down, Button::Up), 1) as u8;
    }

    /// Goes to the next character, and returns whether there was one.
    pub fn move_on(&mut self) -> bool {
        let has_next = self.chosen + 1 < N;
        self.chosen += usize::from(has_next);
        has_next
    }

    pub fn draw(&self, canvas: &mut Canvas<'_>, alphabet: &str, corner: Point, ticks: i32) {
        self.draw_cells(canvas, 0..N, alphabet, corner, ticks);
    }

    /// Draws some of the cells in a row. They are 32 pixels tall, with an arrow's 10 above and below.
    pub fn draw_cells(
        &self,
        canvas: &mut Canvas<'_>,
        cells: Range<usize>,
        alphabet: &str,
        corner: Point,
        ticks: i32,
    ) {
        if !canvas.shows(corner.y - 12..corner.y + CELL + 14) {
            return;
        }
        for (column, index) in (0..).zip(cells) {
            let letter = self.indices[index];
            let middle = corner + at(CELL * column + CELL / 2, 0);
            let is_chosen = index == self.chosen;
            canvas.rounded(middle - at(15, 0), 30, CELL, 4, if is_chosen { GOLD } else { INK });
            let pen = Pen::new(if is_chosen { INK } else { CREAM }).large().centred();
            canvas.text(&alphabet[letter.into()..][..1], middle + at(0, 5), pen);
            if is_chosen {
                let bob = wave(ticks * 2, 1).abs();
                let pen = Pen::new(GOLD).centred();
                canvas.text("▲", middle - at(0, 10 + bob), pen);
                canvas.text("▼", middle + at(0, CELL - 1 + bob), pen);
            }
        }
    }
}
