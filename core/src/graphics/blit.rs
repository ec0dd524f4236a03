//! Drawing sprites.

use embedded_graphics::pixelcolor::IntoStorage;

use super::palette::{COLOURS, WHITE};
use super::sprite::{CLEAR, FIRST_COLOUR, FIRST_TINT};
use super::{Canvas, Point, SIZE, Sprite, Tint};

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
        for (y, row) in self.rows(corner.y..corner.y + size.y) {
            let source_row = (((y - corner.y) * down + down / 2) >> 8) as usize;
            let indices = &sprite.pixels[source_row * usize::from(sprite.width)..];
            draw_row(&mut row[left as usize..right as usize], indices, first, across, tint);
        }
    }
}

// A function of its own, because a Cortex-M0+ has too few registers to share.
#[inline(never)]
pub(super) fn draw_row(
    pixels: &mut [u16],
    indices: &[u8],
    mut source: i32,
    across: i32,
    tint: &Tint,
) {
    for pixel in pixels {
        let index = indices[(source >> 8) as usize];
        if index >= FIRST_COLOUR {
            *pixel = COLOURS[usize::from(index - FIRST_COLOUR)].into_storage();
        } else if index != CLEAR {
            *pixel = tint[usize::from(index - FIRST_TINT)].into_storage();
        }
        source += across;
    }
}
