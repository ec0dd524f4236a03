//! Writing on the screen.

use embedded_graphics::pixelcolor::IntoStorage;

use super::font::{HEIGHT, glyph};
use super::{Canvas, Colour, Point, Row, SIZE, palette};

/// A short line of text in fixed memory.
pub(crate) type Label = heapless::String<40>;

/// Like `format!`, into a [`Label`]. What does not fit is left off.
macro_rules! label {
    ($($argument:tt)*) => {{
        let mut label = $crate::graphics::Label::new();
        _ = core::fmt::Write::write_fmt(&mut label, format_args!($($argument)*));
        label
    }};
}
pub(crate) use label;

/// How text looks, and which part of it is at the given x.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Pen {
    colour: Colour,
    outline: bool,
    large: bool,
    /// Halves of the width that lie to the left of x.
    halves_left: i32,
}

impl Pen {
    pub const LINE_HEIGHT: i32 = 17;

    pub const fn new(colour: Colour) -> Self {
        Self { colour, outline: false, large: false, halves_left: 0 }
    }

    /// With a dark edge, to be read over anything.
    pub const fn outlined(self) -> Self {
        Self { outline: true, ..self }
    }

    pub const fn large(self) -> Self {
        Self { large: true, ..self }
    }

    pub const fn centred(self) -> Self {
        Self { halves_left: 1, ..self }
    }

    pub const fn right(self) -> Self {
        Self { halves_left: 2, ..self }
    }

    fn gap(&self) -> i32 {
        1 + i32::from(self.large)
    }

    pub fn width(&self, text: &str) -> i32 {
        text.chars().map(|letter| glyph(letter, self.large).0 + self.gap()).sum::<i32>()
            - self.gap()
    }
}

impl Canvas<'_> {
    /// Writes one line, with the tops of its capitals at `place`.
    pub fn text(&mut self, text: &str, place: Point, pen: Pen) {
        let height = (HEIGHT as i32) << u32::from(pen.large);
        if !self.shows(place.y - 1..place.y + height + 1) {
            return;
        }
        let mut x = place.x;
        if pen.halves_left > 0 {
            x -= pen.width(text) * pen.halves_left / 2;
        }
        let (ink, edge) = (pen.colour.into_storage(), palette::INK.into_storage());
        for letter in text.chars() {
            let (width, rows) = glyph(letter, pen.large);
            let mask = |index: i32| rows.get(index as usize).map_or(0, |row| row << 1);
            for (y, row) in self.rows(place.y - 1..place.y + height + 1) {
                let index = y - place.y;
                if pen.outline {
                    let near = mask(index - 1) | mask(index) | mask(index + 1);
                    stamp(row, x - 1, (near | near << 1 | near >> 1) & !mask(index), edge);
                }
                stamp(row, x - 1, mask(index), ink);
            }
            x += width + pen.gap();
        }
    }

    /// Writes each of the lines of `text`, one under another.
    pub fn lines(&mut self, text: &str, mut place: Point, pen: Pen) {
        for line in text.split('\n') {
            self.text(line, place, pen);
            place.y += Pen::LINE_HEIGHT;
        }
    }
}

/// Colours the pixels whose bits are set, with the lowest bit at `x`.
#[inline]
fn stamp(row: &mut Row, x: i32, mut mask: u32, colour: u16) {
    if mask == 0 || x <= -32 || x >= SIZE {
        return;
    }
    mask >>= (-x).max(0);
    for pixel in &mut row[x.max(0) as usize..] {
        if mask & 1 == 1 {
            *pixel = colour;
        }
        mask >>= 1;
        if mask == 0 {
            break;
        }
    }
}
