//! Drawing. Everything here clips to a strip of rows, and uses no float or division per pixel.

mod area;
mod blit;
mod canvas;
pub(crate) mod character;
#[cfg(test)]
pub(crate) mod draw_log;
mod font;
mod keyboard;
mod lettering;
pub(crate) mod palette;
pub(crate) mod particles;
pub(crate) mod rle;
pub(crate) mod scenery;
mod shapes;
mod sprite;
pub(crate) mod sprites;
mod text;
pub(crate) mod widgets;

pub(crate) use area::Area;
pub(crate) use canvas::{Canvas, PixelRow, fill, fill_whole, span, stamp, unpack};
pub(crate) use embedded_graphics::geometry::Point;
pub(crate) use embedded_graphics::pixelcolor::Rgb565 as Colour;
pub use keyboard::Keyboard;
pub(crate) use sprite::{Outfit, Sprite, Tint};
pub(crate) use text::{Label, Pen, format_label, label, seconds};

/// The screen's width and height, in pixels.
pub const SCREEN_SIZE: usize = 240;

/// [`SCREEN_SIZE`] as an `i32`, for arithmetic on coordinates.
pub(crate) const SIZE: i32 = SCREEN_SIZE as i32;
pub(crate) const MIDDLE: i32 = SIZE / 2;
/// The pixels kept clear at every edge, where the bezel may hide them.
pub(crate) const MARGIN: i32 = 4;

pub(crate) const fn at(x: i32, y: i32) -> Point {
    Point::new(x, y)
}

/// A smooth wave from `-height` to `height` that repeats every 64 steps of `phase`.
pub(crate) const fn wave(phase: i32, height: i32) -> i32 {
    let along = phase & 31;
    let arch = (along * (32 - along) * height + 128) >> 8;
    if phase & 32 == 0 { arch } else { -arch }
}
