//! A strip of the screen in memory.
//!
//! Hot functions here and in `shapes` are never inlined, so that each has one copy, which a
//! firmware can run from RAM.

use core::ops::Range;

use embedded_graphics::pixelcolor::raw::RawU16;
use embedded_graphics::prelude::*;

#[cfg(test)]
use super::draw_log::{self, Drawn};
use super::{Area, Colour, Keyboard, Outfit, SCREEN_SIZE, SIZE};

pub(crate) type PixelRow = [u16; SCREEN_SIZE];

/// A `for` loop, written out. The firmware is optimised for size, so its compiler unrolls none.
macro_rules! unrolled {
    (for $index:ident in [$($value:literal),*] $body:block) => {
        $({
            let $index: usize = $value;
            $body
        })*
    };
}

/// Some whole rows of the screen, addressed in screen coordinates. The rest is clipped away.
pub(crate) struct Canvas<'a> {
    rows: &'a mut [PixelRow],
    top: i32,
    /// What the player has chosen to wear. The first team is drawn in it, in every game.
    pub outfit: Option<Outfit>,
    /// With one, prompts name its keys in the place of buttons.
    pub keyboard: Option<Keyboard>,
    /// The round is only being watched, so the prompts over it are left out.
    pub hides_prompts: bool,
}

impl<'a> Canvas<'a> {
    /// Takes as many whole rows as `pixels` holds and the screen has from `top` down.
    pub fn new(top: usize, pixels: &'a mut [u16]) -> Self {
        let top = top.min(SCREEN_SIZE);
        let (rows, _) = pixels.as_chunks_mut();
        let count = rows.len().min(SCREEN_SIZE - top);
        Self {
            rows: &mut rows[..count],
            top: top as i32,
            outfit: None,
            keyboard: None,
            hides_prompts: false,
        }
    }

    /// The part of `rows` that this strip holds.
    pub fn clip(&self, rows: Range<i32>) -> Range<i32> {
        rows.start.max(self.top)..rows.end.min(self.top + self.rows.len() as i32)
    }

    /// Whether any of `rows` is in this strip. Check it before any costly work.
    pub fn shows(&self, rows: Range<i32>) -> bool {
        !self.clip(rows).is_empty()
    }

    /// Each of `rows` that is in this strip, with its y.
    pub fn rows(&mut self, rows: Range<i32>) -> impl Iterator<Item = (i32, &mut PixelRow)> {
        (rows.start.max(self.top)..).zip(self.held(rows))
    }

    /// The pixels of those `rows` that are in this strip.
    pub fn held(&mut self, rows: Range<i32>) -> &mut [PixelRow] {
        let from = (rows.start - self.top).max(0) as usize;
        let to = ((rows.end - self.top).max(0) as usize).min(self.rows.len());
        if from < to { &mut self.rows[from..to] } else { &mut [] }
    }

    /// A canvas clipped to the rows above `bottom`, for drawing something whose rest will be
    /// covered.
    pub fn above(&mut self, bottom: i32) -> Canvas<'_> {
        let top = self.top;
        Canvas {
            outfit: self.outfit,
            keyboard: self.keyboard,
            hides_prompts: self.hides_prompts,
            rows: self.held(top..bottom),
            top,
        }
    }

    /// A canvas clipped to the rows from `top` down.
    pub fn below(&mut self, top: i32) -> Canvas<'_> {
        let top = top.max(self.top);
        Canvas {
            outfit: self.outfit,
            keyboard: self.keyboard,
            hides_prompts: self.hides_prompts,
            rows: self.held(top..SIZE),
            top,
        }
    }

    /// A canvas of the same rows, on which everything is drawn `pixels` higher.
    pub fn raised(&mut self, pixels: i32) -> Canvas<'_> {
        Canvas {
            outfit: self.outfit,
            keyboard: self.keyboard,
            hides_prompts: self.hides_prompts,
            rows: self.rows,
            top: self.top + pixels,
        }
    }

    /// Tells the tests that the player, the sight or a target has just been drawn here.
    #[inline(always)]
    #[cfg_attr(not(test), expect(unused_variables))]
    pub fn note_subject(&self, name: &'static str, area: Area) {
        #[cfg(test)]
        self.note(|| Drawn::Subject(name), area);
    }

    #[cfg(test)]
    pub(super) fn note(&self, drawn: impl FnOnce() -> Drawn, area: Area) {
        let Range { start: top, end: bottom } = self.clip(area.top..area.bottom);
        let (left, right) = (area.left.max(0), area.right.min(SIZE));
        draw_log::note(drawn, Area { left, top, right, bottom });
    }

    /// The row at `y`, if it is in this strip.
    pub fn row_at(&mut self, y: i32) -> Option<&mut PixelRow> {
        self.rows.get_mut((y - self.top) as usize)
    }

    pub fn pixel(&mut self, point: Point, colour: Colour) {
        if let Some(pixel) = self.row_at(point.y).and_then(|row| row.get_mut(point.x as usize)) {
            *pixel = colour.into_storage();
        }
    }

    #[inline(never)]
    pub fn rect(&mut self, corner: Point, width: i32, height: i32, colour: Colour) {
        let rows = self.held(corner.y..corner.y + height);
        if rows.is_empty() {
            return;
        }
        let from = corner.x.max(0);
        let to = (corner.x + width).min(SIZE);
        if from < to {
            fill_rows(rows, from as usize..to as usize, colour);
        }
    }

    /// Darkens whole rows to half, and tints them, so that a panel stands out from the game.
    pub fn dim(&mut self, rows: Range<i32>, tint: Colour) {
        const LOWEST_BITS: u32 = 0x0821_0821;
        let half = |pair: u32| (pair & !LOWEST_BITS) >> 1;
        let tint = half(u32::from(tint.into_storage()) * 0x0001_0001);
        for (_, row) in self.rows(rows) {
            let (head, pairs, tail) = bytemuck::pod_align_to_mut::<u16, u32>(row);
            for pixel in head.iter_mut().chain(tail) {
                *pixel = (half((*pixel).into()) + tint) as u16;
            }
            let (blocks, rest) = pairs.as_chunks_mut::<8>();
            for block in blocks {
                unrolled!(for index in [0, 1, 2, 3, 4, 5, 6, 7] {
                    block[index] = half(block[index]) + tint;
                });
            }
            for pair in rest {
                *pair = half(*pair) + tint;
            }
        }
    }
}

/// The part of a row that is within `columns`.
pub(crate) fn span(row: &mut PixelRow, columns: Range<i32>) -> &mut [u16] {
    let from = columns.start.max(0);
    let to = columns.end.min(SIZE);
    if from < to { &mut row[from as usize..to as usize] } else { &mut [] }
}

/// Fills `columns` of a row. It writes two pixels per store, since most of a frame is plain runs of
/// colour.
#[inline(never)]
pub(crate) fn fill(row: &mut PixelRow, columns: Range<i32>, colour: Colour) {
    let colour = colour.into_storage();
    // Not `span`, whose empty slice would have to be tested for again.
    let from = columns.start.max(0);
    let to = columns.end.min(SIZE);
    if from >= to {
        return;
    }
    let pixels = &mut row[from as usize..to as usize];
    let last = pixels.len() - 1;
    // Either end may be half of a pair. Writing both is quicker than finding out.
    pixels[0] = colour;
    pixels[last] = colour;
    if last > 9 {
        fill_pairs(pairs_in(pixels), u32::from(colour) * 0x0001_0001);
    } else if last > 4 {
        fill_some::<4, _>(&mut pixels[1..], colour);
        fill_some::<4, _>(&mut pixels[last - 4..], colour);
    } else if last > 1 {
        pixels[1] = colour;
        pixels[2] = colour;
        pixels[last - 1] = colour;
    }
}

/// Like `fill` for a whole row, which needs no clipping.
#[inline(never)]
pub(crate) fn fill_whole(row: &mut PixelRow, colour: Colour) {
    let colour = colour.into_storage();
    let pair = u32::from(colour) * 0x0001_0001;
    row[0] = colour;
    row[SCREEN_SIZE - 2..].fill(colour);
    // Whichever pixel the pairs start on, there are at least seven times seventeen.
    for block in pairs_in(row).as_chunks_mut::<17>().0 {
        fill_some::<1, _>(fill_some::<8, _>(fill_some::<8, _>(block, pair), pair), pair);
    }
}

/// Fills `columns` in each of `rows`. Most rectangles are narrow, and are quickest filled by columns.
#[inline(never)]
pub(super) fn fill_rows(rows: &mut [PixelRow], columns: Range<usize>, colour: Colour) {
    let colour = colour.into_storage();
    let Range { start, end } = columns;
    match end.saturating_sub(start) {
        0 => {}
        1 => fill_columns::<1>(rows, start, colour),
        2 => fill_columns::<2>(rows, start, colour),
        3 => fill_columns::<3>(rows, start, colour),
        4 => fill_columns::<4>(rows, start, colour),
        5..=8 => {
            fill_columns::<4>(rows, start, colour);
            fill_columns::<4>(rows, end - 4, colour);
        }
        9..=16 => {
            fill_columns::<8>(rows, start, colour);
            fill_columns::<8>(rows, end - 8, colour);
        }
        _ => fill_wide(rows, columns, colour),
    }
}

#[inline(always)]
fn fill_columns<const N: usize>(rows: &mut [PixelRow], left: usize, colour: u16) {
    if left <= SCREEN_SIZE - N {
        for row in rows {
            fill_some::<N, _>(&mut row[left..left + N], colour);
        }
    }
}

/// Fills a wide rectangle, working out the alignment once for all of its rows.
#[inline(never)]
fn fill_wide(rows: &mut [PixelRow], columns: Range<usize>, colour: u16) {
    let last = columns.end.wrapping_sub(1);
    if columns.start > last || last >= SCREEN_SIZE {
        return;
    }
    for row in rows.iter_mut() {
        row[columns.start] = colour;
        row[last] = colour;
    }
    // A row is a whole number of pairs, so the pairs are at the same places in each.
    let pair = u32::from(colour) * 0x0001_0001;
    let Some(final_row) = rows.len().checked_sub(1) else { return };
    let count = pairs_in(&mut rows[0][columns.clone()]).len();
    let mut rest =
        pairs_in(&mut rows.as_flattened_mut()[columns.start..=final_row * SCREEN_SIZE + last]);
    while let Some(pairs) = rest.get_mut(..count) {
        fill_pairs(pairs, pair);
        let Some(next) = rest.get_mut(SCREEN_SIZE / 2..) else { return };
        rest = next;
    }
}

/// The pixels that can be written two at a time.
#[inline(always)]
fn pairs_in(pixels: &mut [u16]) -> &mut [u32] {
    bytemuck::pod_align_to_mut(pixels).1
}

#[inline(always)]
fn fill_pairs(mut pairs: &mut [u32], pair: u32) {
    while pairs.len() >= 16 {
        pairs = fill_some::<8, _>(fill_some::<8, _>(pairs, pair), pair);
    }
    pairs = fill_some::<8, _>(pairs, pair);
    pairs = fill_some::<4, _>(pairs, pair);
    pairs = fill_some::<2, _>(pairs, pair);
    fill_some::<1, _>(pairs, pair);
}

/// Fills the first `N` items with no loop, and returns the rest. `N` is at most 8. A shorter slice
/// is returned untouched.
#[inline(always)]
fn fill_some<const N: usize, T: Copy>(items: &mut [T], value: T) -> &mut [T] {
    if items.len() < N {
        return items;
    }
    let (some, rest) = items.split_at_mut(N);
    unrolled!(for index in [0, 1, 2, 3, 4, 5, 6, 7] {
        if index < N {
            some[index] = value;
        }
    });
    rest
}

/// Colours the pixels whose bits are set, from the lowest bit. Eight at a time need no loop.
#[inline(always)]
pub(crate) fn stamp(mut pixels: &mut [u16], mut mask: u32, colour: impl Fn(usize) -> u16) {
    let mut first = 0;
    while mask != 0 {
        // The same as `first`, in a form that shows the compiler that it is in bounds.
        let start = first % 32 / 8 * 8;
        if pixels.len() < 8 {
            for (index, pixel) in pixels.iter_mut().enumerate() {
                if mask >> index & 1 == 1 {
                    *pixel = colour(start + index);
                }
            }
            return;
        }
        let (eight, rest) = pixels.split_at_mut(8);
        if mask as u8 == u8::MAX {
            unrolled!(for index in [0, 1, 2, 3, 4, 5, 6, 7] {
                eight[index] = colour(start + index);
            });
        } else if mask as u8 != 0 {
            unrolled!(for index in [0, 1, 2, 3, 4, 5, 6, 7] {
                if mask >> index & 1 == 1 {
                    eight[index] = colour(start + index);
                }
            });
        }
        pixels = rest;
        mask >>= 8;
        first += 8;
    }
}

pub(crate) fn unpack(pixel: u16) -> Colour {
    RawU16::new(pixel).into()
}
