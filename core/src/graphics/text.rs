//! Writing on the screen.

use embedded_graphics::pixelcolor::IntoStorage;

use super::canvas::stamp_rows;
use super::font::{HEIGHT, glyph};
use super::{Canvas, Colour, Point, Row, SIZE, palette, stamp};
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
        let rows = self.clip(place.y..place.y + height);
        let first = (rows.start - place.y) as usize;
        for letter in text.chars() {
            let (width, masks) = glyph(letter, pen.large);
            if letter != ' ' {
                if pen.outline {
                    // Letters are a pixel apart, so one's edge never covers another's ink.
                    self.outline(masks, Point::new(x - 1, place.y - 1), width + 2);
                }
                let masks = masks.get(first..).unwrap_or_default();
                bitmap(self.held(rows.clone()), masks, x, width, pen.colour);
            }
            x += width + pen.gap();
        }
    }

    /// A letter grown by a pixel on every side.
    #[inline(never)]
    fn outline(&mut self, masks: &[u32], corner: Point, width: i32) {
        let mut edges = [0; 2 * HEIGHT + 2];
        let mut two_up = 0;
        let mut one_up = 0;
        for (edge, mask) in edges.iter_mut().zip(masks) {
            let wide = mask | mask << 1 | mask << 2;
            *edge = two_up | one_up | wide;
            two_up = one_up;
            one_up = wide;
        }
        edges[masks.len()] = two_up | one_up;
        edges[masks.len() + 1] = one_up;
        let rows = self.clip(corner.y..corner.y + masks.len() as i32 + 2);
        let edges = edges.get((rows.start - corner.y) as usize..).unwrap_or_default();
        bitmap(self.held(rows), edges, corner.x, width, palette::INK);
    }

    /// Writes each of the lines of `text`, one under another.
    pub fn lines(&mut self, text: &str, mut place: Point, pen: Pen) {
        for line in text.split('\n') {
            self.text(line, place, pen);
            place.y += Pen::LINE_HEIGHT;
        }
    }
}

/// Each row is a mask, with its leftmost pixel in the lowest bit.
#[inline(always)]
fn bitmap(rows: &mut [Row], masks: &[u32], x: i32, width: i32, colour: Colour) {
    let colour = colour.into_storage();
    if x < 0 || x + width + 7 > SIZE {
        return clipped_bitmap(rows, masks, x, colour);
    }
    let mut shift = 0;
    while shift < width {
        let pixels = rows.as_flattened_mut().get_mut((x + shift) as usize..).unwrap_or_default();
        stamp_rows(pixels, masks, shift as u32, colour);
        shift += 8;
    }
}

#[inline(never)]
fn clipped_bitmap(rows: &mut [Row], masks: &[u32], x: i32, colour: u16) {
    if (-31..SIZE).contains(&x) {
        for (row, mask) in rows.iter_mut().zip(masks) {
            stamp(&mut row[x.max(0) as usize..], mask >> (-x).max(0), |_| colour);
        }
    }
}
