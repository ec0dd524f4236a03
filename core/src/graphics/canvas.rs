//! A strip of the screen in memory.

use core::convert::Infallible;
use core::ops::Range;

use embedded_graphics::pixelcolor::raw::RawU16;
use embedded_graphics::prelude::*;
use embedded_graphics::primitives::Rectangle;

use super::{Colour, SCREEN_SIZE, SIZE};

pub(crate) type Row = [u16; SCREEN_SIZE];

/// Some whole rows of the screen, addressed in screen coordinates. The rest is clipped away.
pub(crate) struct Canvas<'a> {
    rows: &'a mut [Row],
    top: i32,
}

impl<'a> Canvas<'a> {
    /// Takes as many whole rows as `pixels` holds and the screen has from `top` down.
    pub fn new(top: usize, pixels: &'a mut [u16]) -> Self {
        let top = top.min(SCREEN_SIZE);
        let (rows, _) = pixels.as_chunks_mut();
        let count = rows.len().min(SCREEN_SIZE - top);
        Self { rows: &mut rows[..count], top: top as i32 }
    }

    /// The part of `rows` that this strip holds.
    pub fn clip(&self, rows: Range<i32>) -> Range<i32> {
        rows.start.max(self.top)..rows.end.min(self.top + self.rows.len() as i32)
    }

    /// Whether any of `rows` is here. Check it before any costly work.
    pub fn shows(&self, rows: Range<i32>) -> bool {
        !self.clip(rows).is_empty()
    }

    /// Each of `rows` that is here, with its y.
    pub fn rows(&mut self, rows: Range<i32>) -> impl Iterator<Item = (i32, &mut Row)> {
        let rows = self.clip(rows);
        let held = self.rows.get_mut((rows.start - self.top) as usize..).unwrap_or_default();
        rows.zip(held)
    }

    pub fn pixel(&mut self, point: Point, colour: Colour) {
        let row = self.rows.get_mut((point.y - self.top) as usize);
        if let Some(pixel) = row.and_then(|row| row.get_mut(point.x as usize)) {
            *pixel = colour.into_storage();
        }
    }

    pub fn rect(&mut self, corner: Point, width: i32, height: i32, colour: Colour) {
        for (_, row) in self.rows(corner.y..corner.y + height) {
            fill(row, corner.x..corner.x + width, colour);
        }
    }

    /// Darkens whole rows to half, and tints them, so that a panel stands out from the game.
    pub fn dim(&mut self, rows: Range<i32>, tint: Colour) {
        const LOWEST_BITS: u16 = 0x0821;
        let half = |colour: u16| (colour & !LOWEST_BITS) >> 1;
        let tint = half(tint.into_storage());
        for (_, row) in self.rows(rows) {
            for pixels in row.as_chunks_mut::<8>().0 {
                pixels.iter_mut().for_each(|pixel| *pixel = half(*pixel) + tint);
            }
        }
    }
}

/// The part of a row that is within `columns`.
pub(crate) fn span(row: &mut Row, columns: Range<i32>) -> &mut [u16] {
    let (from, to) = (columns.start.max(0), columns.end.min(SIZE));
    if from < to { &mut row[from as usize..to as usize] } else { &mut [] }
}

/// Fills two pixels at a store, since most of a frame is plain runs of colour.
pub(crate) fn fill(row: &mut Row, columns: Range<i32>, colour: Colour) {
    let colour = colour.into_storage();
    let (head, pairs, tail) = bytemuck::pod_align_to_mut::<u16, u32>(span(row, columns));
    if let Some(pixel) = head.first_mut() {
        *pixel = colour;
    }
    if let Some(pixel) = tail.first_mut() {
        *pixel = colour;
    }
    let pair = u32::from(colour) * 0x0001_0001;
    let (blocks, rest) = pairs.as_chunks_mut::<8>();
    for block in blocks {
        block.fill(pair);
    }
    rest.fill(pair);
}

pub(crate) fn unpack(pixel: u16) -> Colour {
    RawU16::new(pixel).into()
}

impl OriginDimensions for Canvas<'_> {
    fn size(&self) -> Size {
        Size::new_equal(SCREEN_SIZE as u32)
    }
}

impl DrawTarget for Canvas<'_> {
    type Color = Colour;
    type Error = Infallible;

    fn draw_iter<I: IntoIterator<Item = Pixel<Colour>>>(
        &mut self,
        pixels: I,
    ) -> Result<(), Infallible> {
        pixels.into_iter().for_each(|Pixel(point, colour)| self.pixel(point, colour));
        Ok(())
    }

    fn fill_contiguous<I: IntoIterator<Item = Colour>>(
        &mut self,
        area: &Rectangle,
        colours: I,
    ) -> Result<(), Infallible> {
        let bottom = self.clip(0..SIZE).end;
        let points = area.points().take_while(|point| point.y < bottom);
        self.draw_iter(points.zip(colours).map(|(point, colour)| Pixel(point, colour)))
    }

    fn fill_solid(&mut self, area: &Rectangle, colour: Colour) -> Result<(), Infallible> {
        self.rect(area.top_left, area.size.width as i32, area.size.height as i32, colour);
        Ok(())
    }
}
