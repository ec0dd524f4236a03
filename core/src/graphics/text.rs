//! Writing on the screen.

use embedded_graphics::pixelcolor::IntoStorage;

use super::font::{self, HEIGHT};
use super::lettering::{Stencil, stencil};
use super::{Canvas, Colour, Point, SIZE, palette};
use crate::clock::TICKS_PER_SECOND;

/// A short line of text in fixed memory.
pub(crate) type Label = heapless::String<40>;

/// Like `format!`, into a [`Label`]. What does not fit is left off.
macro_rules! label {
    ($($argument:tt)*) => {
        $crate::graphics::format_label(format_args!($($argument)*))
    };
}
pub(crate) use label;

/// Formats ticks as seconds, to a tenth.
pub(crate) fn seconds(ticks: u32) -> Label {
    label!("{}.{} s", ticks / TICKS_PER_SECOND, ticks % TICKS_PER_SECOND * 10 / TICKS_PER_SECOND)
}

#[inline(never)]
pub(crate) fn format_label(text: core::fmt::Arguments<'_>) -> Label {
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
    /// How many halves of the text's width lie to the left of x: 0, 1 or 2.
    halves_left: i32,
}

impl Pen {
    pub const LINE_HEIGHT: i32 = 17;

    pub const fn new(colour: Colour) -> Self {
        Self { colour, outline: false, large: false, halves_left: 0 }
    }

    /// Adds a dark outline, so that the text can be read over anything.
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

    /// The pixels from this letter to the next: its width and a gap.
    #[inline(always)]
    fn advance(&self, index: usize) -> i32 {
        (font::width(index) + 1) << u32::from(self.large)
    }

    /// The pixels from one line's top to the next's, with room for outlines.
    pub fn line_height(self) -> i32 {
        ((HEIGHT as i32) << u32::from(self.large)) + 1
    }

    pub fn width(&self, text: &str) -> i32 {
        // `Iterator::sum` would be a library function, which a firmware leaves in its slow flash.
        let mut width = -1 - i32::from(self.large);
        for letter in text.chars() {
            width += self.advance(font::index(letter));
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

    /// Like `text`, for text that moves with the world or on a banner, and so may leave the screen.
    pub fn world_text(&mut self, text: &str, place: Point, pen: Pen) {
        let height = (HEIGHT as i32) << u32::from(pen.large);
        if !self.shows(place.y - 1..place.y + height + 1) {
            return;
        }
        let mut x = place.x;
        if pen.halves_left > 0 {
            x -= pen.width(text) * pen.halves_left / 2;
        }
        #[cfg(test)]
        {
            // The rows of a capital. Lines may be close enough to share those of a descender.
            let area = super::Area::new(Point::new(x, place.y), pen.width(text), height * 11 / 14);
            self.note(|| super::draw_log::Drawn::Text(text.into()), area);
        }
        let rows = place.y - 1..place.y + height + 1;
        let hidden = (self.clip(rows.clone()).start - rows.start) * SIZE;
        let pixels = self.held(rows).as_flattened_mut();
        for letter in text.chars() {
            let index = font::index(letter);
            let left = x - 1;
            x += pen.advance(index);
            if letter == ' ' || x <= 0 || left >= SIZE {
                continue;
            }
            let is_whole = left >= 0 && x <= SIZE;
            // Letters are a pixel apart, so one's outline never covers another's ink.
            if pen.outline {
                paint(
                    pixels,
                    left,
                    hidden,
                    is_whole,
                    stencil(index, pen.large, true),
                    palette::INK,
                );
            }
            paint(pixels, left, hidden, is_whole, stencil(index, pen.large, false), pen.colour);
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

/// Paints a stencil. `hidden` is how many pixels of the screen lie between the letter's first row
/// and the strip's.
#[inline(always)]
fn paint(
    pixels: &mut [u16],
    left: i32,
    hidden: i32,
    is_whole: bool,
    stencil: Stencil,
    colour: Colour,
) {
    let colour = colour.into_storage();
    if is_whole {
        paint_pairs(pixels, left - hidden, colour, stencil.pairs);
    } else {
        paint_clipped(pixels, left, hidden, stencil.pairs, 2, colour);
    }
    if !stencil.singles.is_empty() {
        paint_clipped(pixels, left, hidden, stencil.singles, 1, colour);
    }
}

/// Paints two pixels at each offset from `origin`. What is above or below the strip is outside
/// `pixels`, and so is clipped.
#[inline(never)]
fn paint_pairs(pixels: &mut [u16], origin: i32, colour: u16, offsets: &[u16]) {
    let Some(last) = pixels.len().checked_sub(1) else { return };
    for &offset in offsets {
        let index = (origin + i32::from(offset)) as usize;
        if index < last {
            pixels[index] = colour;
            pixels[index + 1] = colour;
        }
    }
}

/// Paints with clipping at the sides. This slower path is for lone pixels, and for a letter that is
/// partly off the screen.
#[inline(never)]
fn paint_clipped(
    pixels: &mut [u16],
    left: i32,
    hidden: i32,
    offsets: &[u16],
    width: i32,
    colour: u16,
) {
    for &offset in offsets {
        // A 16-bit remainder by a constant compiles to a multiplication.
        let across = i32::from(offset % SIZE as u16);
        let row = i32::from(offset) - across - hidden;
        for x in (left + across).max(0)..(left + across + width).min(SIZE) {
            if let Some(pixel) = pixels.get_mut((row + x) as usize) {
                *pixel = colour;
            }
        }
    }
}
