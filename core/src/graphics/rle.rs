//! Large pictures that are stored as runs of colour. The build makes one from each PNG in
//! `assets/landmarks`.

use super::palette::{COLOURS, mix};
use super::{Canvas, Colour, Point, fill};

const MAX_COLOURS: usize = 12;

pub(crate) struct RleSprite {
    pub width: i32,
    /// Indices into the palette.
    colours: &'static [u8],
    /// The index in `runs` at which each row starts, and then the number of runs.
    row_starts: &'static [u16],
    /// Each run's first column, the column after its last, and its index in `colours`.
    runs: &'static [[u8; 3]],
}

impl RleSprite {
    pub(super) const fn new(
        width: i32,
        colours: &'static [u8],
        row_starts: &'static [u16],
        runs: &'static [[u8; 3]],
    ) -> Self {
        Self { width, colours, row_starts, runs }
    }

    pub const fn height(&self) -> i32 {
        self.row_starts.len() as i32 - 1
    }

    /// Draws the picture, faded towards `haze` by so many sixteenths.
    #[inline(never)]
    pub fn draw(&self, canvas: &mut Canvas<'_>, corner: Point, haze: Colour, sixteenths: i32) {
        let rows = corner.y..corner.y + self.height();
        if !canvas.shows(rows.clone()) {
            return;
        }
        let mut colours = [haze; MAX_COLOURS];
        for (colour, &index) in colours.iter_mut().zip(self.colours) {
            *colour = mix(COLOURS[usize::from(index)], haze, sixteenths);
        }
        for (y, row) in canvas.rows(rows) {
            let starts = &self.row_starts[(y - corner.y) as usize..];
            for &[from, to, colour] in &self.runs[starts[0].into()..starts[1].into()] {
                let columns = corner.x + i32::from(from)..corner.x + i32::from(to);
                fill(row, columns, colours[usize::from(colour)]);
            }
        }
    }
}
