//! Pixel art.

use super::{Colour, Point, at};

/// What a sprite's three tint colours are drawn as: light, main and dark.
pub(crate) type Tint = [Colour; 3];

// What a sprite's bytes mean. These must match `core/build/src/palette.rs`.
pub const CLEAR: u8 = 0;
pub const FIRST_TINT: u8 = 1;
pub const FIRST_COLOUR: u8 = 4;

/// One frame of a picture, as indices into the palette, row by row.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Sprite {
    pub(super) width: u8,
    height: u8,
    pub(super) pixels: &'static [u8],
}

impl Sprite {
    pub(super) const fn new(width: u8, height: u8, pixels: &'static [u8]) -> Self {
        Self { width, height, pixels }
    }

    pub const fn size(&self) -> Point {
        at(self.width as i32, self.height as i32)
    }
}

/// What a character looks like, apart from its colours.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Outfit {
    pub hat: Option<&'static Sprite>,
    pub body: &'static Sprite,
    /// How far the face is from where the plain body has it: forwards, and down.
    pub face_offset: [i8; 2],
}

impl Outfit {
    pub const fn new(body: &'static Sprite, hat: &'static Sprite) -> Self {
        Self { hat: Some(hat), body, face_offset: [0; 2] }
    }

    /// A creature with a shape of its own, and no hat.
    pub const fn creature(body: &'static Sprite, face_offset: [i8; 2]) -> Self {
        Self { hat: None, body, face_offset }
    }
}
