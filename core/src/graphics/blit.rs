//! Drawing sprites.

use core::ops::Range;

use embedded_graphics::pixelcolor::IntoStorage;
use heapless::Vec;

use super::canvas::fill_rows;
use super::palette::{COLOURS, WHITE};
use super::sprite::{CLEAR, FIRST_COLOUR, FIRST_TINT};
use super::{Canvas, Colour, PixelRow, Point, SIZE, Sprite, Tint};

impl Canvas<'_> {
    /// Draws a sprite that has no tinted pixels.
    pub fn icon(&mut self, sprite: &Sprite, centre: Point) {
        self.sprite(sprite, centre - sprite.size() / 2, false, &[WHITE; 3]);
    }

    pub fn sprite(&mut self, sprite: &Sprite, corner: Point, mirrored: bool, tint: &Tint) {
        self.stretched(sprite, corner, sprite.size(), mirrored, tint);
    }

    /// Draws a sprite at any size, by repeating or dropping rows and columns.
    pub fn stretched(
        &mut self,
        sprite: &Sprite,
        corner: Point,
        size: Point,
        mirrored: bool,
        tint: &Tint,
    ) {
        let left = corner.x.max(0);
        let right = (corner.x + size.x).min(SIZE);
        if left >= right || !self.shows(corner.y..corner.y + size.y) {
            return;
        }
        // Source pixels for each screen pixel, in 256ths.
        let stride =
            |source: i32, drawn: i32| if source == drawn { 256 } else { (source << 8) / drawn };
        let across = stride(sprite.size().x, size.x);
        let down = stride(sprite.size().y, size.y);
        let first = (left - corner.x) * across + across / 2;
        let (first, across) =
            if mirrored { ((sprite.size().x << 8) - 1 - first, -across) } else { (first, across) };

        let rows = self.clip(corner.y..corner.y + size.y);
        let source_y = (rows.start - corner.y) * down + down / 2;
        let blit = Blit {
            sprite,
            columns: left as usize..right as usize,
            first,
            across,
            source_y,
            down,
            tint,
        };
        if across.abs() < LARGE_STRIDE && sprite.size().x <= MAX_RUNS as i32 {
            blit.draw_rectangles(self.held(rows));
        } else if down < 256 {
            blit.draw_pixels_in_pairs_of_rows(self.held(rows));
        } else {
            blit.draw_pixels(self.held(rows));
        }
    }
}

/// A stride below this enlarges a sprite three times or more. It is then quicker to draw as
/// rectangles.
const LARGE_STRIDE: i32 = 86;
const MAX_RUNS: usize = 64;

/// The part of a sprite that a strip shows. Positions in the sprite are in 256ths of a pixel.
struct Blit<'a> {
    sprite: &'a Sprite,
    columns: Range<usize>,
    /// The sprite's x for the first column, its step per column, and then the same two for rows.
    first: i32,
    across: i32,
    source_y: i32,
    down: i32,
    tint: &'a Tint,
}

impl Blit<'_> {
    #[inline(always)]
    fn indices(&self, source_y: i32) -> &[u8] {
        &self.sprite.pixels[(source_y >> 8) as usize * usize::from(self.sprite.width)..]
    }

    #[inline(always)]
    fn draw_pixels(&self, rows: &mut [PixelRow]) {
        let start = (self.first >> 8) as usize;
        let mut source_y = self.source_y;
        for row in rows {
            let pixels = &mut row[self.columns.clone()];
            let indices = self.indices(source_y);
            match self.across {
                256 => copy_row(pixels, indices[start..].iter(), self.tint),
                -256 => copy_row(pixels, indices[..=start].iter().rev(), self.tint),
                _ => draw_row(pixels, indices, self.first, self.across, self.tint),
            }
            source_y += self.down;
        }
    }

    /// For a sprite that is enlarged, so that two rows are often alike.
    #[inline(never)]
    fn draw_pixels_in_pairs_of_rows(&self, mut rows: &mut [PixelRow]) {
        let mut source_y = self.source_y;
        while let Some((row, rest)) = rows.split_first_mut() {
            let pixels = &mut row[self.columns.clone()];
            let indices = self.indices(source_y);
            let is_repeated = (source_y + self.down) >> 8 == source_y >> 8;
            source_y += self.down;
            rows = rest;
            if is_repeated && let Some(next) = rows.split_off_first_mut() {
                let below = &mut next[self.columns.clone()];
                draw_two_rows([pixels, below], indices, self.first, self.across, self.tint);
                source_y += self.down;
            } else {
                draw_row(pixels, indices, self.first, self.across, self.tint);
            }
        }
    }

    /// Draws one rectangle for each run of a colour in a row of the sprite.
    #[inline(never)]
    fn draw_rectangles(&self, mut rows: &mut [PixelRow]) {
        // Each column of the sprite that is seen, and the screen's column after its last.
        let mut ends = Vec::<(u8, u8), MAX_RUNS>::new();
        let mut source = self.first;
        for x in self.columns.clone() {
            let column = source >> 8;
            source += self.across;
            if source >> 8 != column || x + 1 == self.columns.end {
                _ = ends.push((column as u8, x as u8 + 1));
            }
        }
        let mut source_y = self.source_y;
        while !rows.is_empty() {
            let indices = self.indices(source_y);
            let source_row = source_y >> 8;
            let mut repeats = 0;
            while repeats < rows.len() && source_y >> 8 == source_row {
                repeats += 1;
                source_y += self.down;
            }
            let (alike, rest) = rows.split_at_mut(repeats);
            rows = rest;
            let mut run = self.columns.start..self.columns.start;
            let mut run_index = CLEAR;
            for &(column, end) in &ends {
                let index = indices[usize::from(column)];
                if index != run_index {
                    if let Some(colour) = colour(run_index, self.tint) {
                        fill_rows(alike, run.clone(), colour);
                    }
                    run.start = run.end;
                    run_index = index;
                }
                run.end = end.into();
            }
            if let Some(colour) = colour(run_index, self.tint) {
                fill_rows(alike, run, colour);
            }
        }
    }
}

/// The colour of a sprite's byte, or `None` if it is transparent. The palette is tried first, since
/// most pixels are from it.
#[inline(always)]
fn colour(index: u8, tint: &Tint) -> Option<Colour> {
    let index = usize::from(index);
    if let Some(&colour) = COLOURS.get(index.wrapping_sub(FIRST_COLOUR.into())) {
        return Some(colour);
    }
    tint.get(index.wrapping_sub(FIRST_TINT.into())).copied()
}

// Draws one scaled row. It is not inlined, because a Cortex-M0+ has too few registers to share.
#[inline(never)]
pub(super) fn draw_row(
    pixels: &mut [u16],
    indices: &[u8],
    mut source: i32,
    across: i32,
    tint: &Tint,
) {
    for pixel in pixels {
        let Some(&index) = indices.get((source >> 8) as usize) else { return };
        source += across;
        if let Some(colour) = colour(index, tint) {
            *pixel = colour.into_storage();
        }
    }
}

/// Like `draw_row`, for two rows that are alike.
#[inline(never)]
fn draw_two_rows(
    [upper, lower]: [&mut [u16]; 2],
    indices: &[u8],
    mut source: i32,
    across: i32,
    tint: &Tint,
) {
    for (one, other) in upper.iter_mut().zip(lower) {
        let Some(&index) = indices.get((source >> 8) as usize) else { return };
        source += across;
        if let Some(colour) = colour(index, tint) {
            *one = colour.into_storage();
            *other = colour.into_storage();
        }
    }
}

/// Like `draw_row`, for a sprite at its own size.
#[inline(never)]
fn copy_row<'a>(pixels: &mut [u16], indices: impl Iterator<Item = &'a u8>, tint: &Tint) {
    for (pixel, &index) in pixels.iter_mut().zip(indices) {
        if let Some(colour) = colour(index, tint) {
            *pixel = colour.into_storage();
        }
    }
}
