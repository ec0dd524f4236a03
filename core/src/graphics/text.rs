//! Writing on the screen.

use embedded_graphics::pixelcolor::IntoStorage;

use super::canvas::stamp_rows;
use super::font::{HEIGHT, glyph};
use super::{Canvas, Colour, Point, SCREEN_SIZE, SIZE, palette, stamp};
use crate::clock::TICKS_PER_SECOND;

/// A short line of text in fixed memory.
pub(crate) type Label = heapless::String<40>;

/// Like `format!`, into a [`Label`]. What does not fit is left off.
macro_rules! label {
    ($($argument:tt)*) => {
        $crate::graphics::written(format_args!($($argument)*))
    };
}
pub(crate) use label;

/// So many ticks, to a tenth of a second.
pub(crate) fn seconds(ticks: u32) -> Label {
    label!("{}.{} s", ticks / TICKS_PER_SECOND, ticks % TICKS_PER_SECOND * 10 / TICKS_PER_SECOND)
}

#[inline(never)]
pub(crate) fn written(text: core::fmt::Arguments<'_>) -> Label {
    let mut label = Label::new();
    _ = core::fmt::Write::write_fmt(&mut label, text);
    label
}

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
        // A sum would be a function of the library's, which a firmware leaves in its slow flash.
        let mut width = -self.gap();
        for letter in text.chars() {
            width += glyph(letter, self.large).0 + self.gap();
        }
        width
    }
}

impl Canvas<'_> {
    /// Writes one line, with the tops of its capitals at `place`. It must fit across the screen.
    pub fn text(&mut self, text: &str, place: Point, pen: Pen) {
        #[cfg(test)]
        {
            let left = place.x - pen.width(text) * pen.halves_left / 2;
            assert!(left >= 0 && left + pen.width(text) <= SIZE, "`{text}` runs off the screen");
        }
        self.world_text(text, place, pen);
    }

    /// The same for text that moves, with the world or on a banner, and so may leave the screen.
    pub fn world_text(&mut self, text: &str, place: Point, pen: Pen) {
        let height = (HEIGHT as i32) << u32::from(pen.large);
        if !self.shows(place.y - 1..place.y + height + 1) {
            return;
        }
        let mut x = place.x;
        if pen.halves_left > 0 {
            x -= pen.width(text) * pen.halves_left / 2;
        }
        for letter in text.chars() {
            let (width, rows) = glyph(letter, pen.large);
            if pen.outline {
                // Letters are a pixel apart, so one's edge never covers another's ink.
                let mut edges = [0; 2 * HEIGHT + 2];
                let wanted = self.clip(place.y - 2..place.y + height + 2);
                for index in
                    (wanted.start - place.y - 1).max(0)..(wanted.end - place.y + 1).min(height)
                {
                    let row = rows[index as usize];
                    edges[index as usize..][..3]
                        .iter_mut()
                        .for_each(|edge| *edge |= row | row << 1 | row << 2);
                }
                self.bitmap(&edges[..rows.len() + 2], Point::new(x - 1, place.y - 1), palette::INK);
            }
            self.bitmap(rows, Point::new(x, place.y), pen.colour);
            x += width + pen.gap();
        }
    }

    /// Each row is a mask, with its leftmost pixel in the lowest bit.
    #[inline(never)]
    fn bitmap(&mut self, masks: &[u32], corner: Point, colour: Colour) {
        if !(-31..SIZE).contains(&corner.x) {
            return;
        }
        let rows = self.clip(corner.y..corner.y + masks.len() as i32);
        let masks = masks.get((rows.start - corner.y) as usize..).unwrap_or_default();
        let left = corner.x.max(0) as usize;
        let hidden = (-corner.x).max(0);
        let colour = colour.into_storage();
        let rows = self.held(rows);
        if hidden == 0 && left + 32 <= SCREEN_SIZE {
            return stamp_rows(rows, left, masks, colour);
        }
        for (row, mask) in rows.iter_mut().zip(masks) {
            stamp(&mut row[left..], mask >> hidden, |_| colour);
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
