//! Pixel art, written as rows of letters.

use embedded_graphics::pixelcolor::IntoStorage;

use super::palette::*;
use super::{Canvas, Colour, Point, SIZE, at};

/// The colours of `1`, `2` and `3` in a sprite: light, main and dark.
pub(crate) type Tint = [Colour; 3];

/// A picture, as rows of equal length. `.` is clear, and [`ink`] has the other letters.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Sprite(&'static [&'static str]);

const fn ink(letter: u8) -> Option<Colour> {
    Some(match letter {
        b'#' => INK,
        b'w' => WHITE,
        b'c' => CREAM,
        b'p' => PEACH,
        b'r' => RED,
        b'R' => BRICK,
        b'o' => ORANGE,
        b'y' => GOLD,
        b'a' => SAND,
        b'e' => CLAY,
        b'E' => EARTH,
        b'u' => UMBER,
        b'l' => LIME,
        b'g' => GRASS,
        b'G' => FOREST,
        b't' => TEAL,
        b'i' => ICE,
        b'k' => SKY,
        b'b' => AZURE,
        b'B' => BLUE,
        b'm' => MIST,
        b's' => STONE,
        b'S' => SLATE,
        b'v' => VIOLET,
        b'V' => LILAC,
        _ => return None,
    })
}

static INKS: [Colour; 128] = {
    let mut inks = [INK; 128];
    let mut letter = 0;
    while letter < inks.len() {
        if let Some(colour) = ink(letter as u8) {
            inks[letter] = colour;
        }
        letter += 1;
    }
    inks
};

impl Sprite {
    /// Use it in a constant, so that a ragged row or an unknown letter fails the build.
    pub const fn new(rows: &'static [&'static str]) -> Self {
        let mut cell = 0;
        while cell < rows.len() * rows[0].len() {
            let row = rows[cell / rows[0].len()].as_bytes();
            assert!(row.len() == rows[0].len(), "a sprite's rows differ in length");
            let letter = row[cell % row.len()];
            assert!(
                matches!(letter, b'.' | b'1'..=b'3') || ink(letter).is_some(),
                "unknown letter"
            );
            cell += 1;
        }
        Self(rows)
    }

    pub const fn size(&self) -> Point {
        at(self.0[0].len() as i32, self.0.len() as i32)
    }
}

impl Canvas<'_> {
    /// Draws a sprite that has no tinted letters.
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
            let letters = sprite.0[(((y - corner.y) * down + down / 2) >> 8) as usize].as_bytes();
            let mut source = first;
            for pixel in &mut row[left as usize..right as usize] {
                match letters[(source >> 8) as usize] {
                    b'.' => {}
                    digit @ b'1'..=b'3' => *pixel = tint[usize::from(digit - b'1')].into_storage(),
                    letter => *pixel = INKS[usize::from(letter & 127)].into_storage(),
                }
                source += across;
            }
        }
    }
}
