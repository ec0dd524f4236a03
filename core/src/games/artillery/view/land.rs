//! Paints the ground's mask: textured soil, a lit crust and an outline.
//!
//! It works on thirty-two pixels at a time. Most words are all sky or all soil, and cost a test or a copy.

use embedded_graphics::pixelcolor::IntoStorage;

use super::camera::Frame;
use super::themes::{Theme, Tile};
use crate::games::artillery::rules::{Ground, HALF_WIDTH, WORDS};
use crate::graphics::{Canvas, SIZE, span};

/// How deep the turf goes in each of sixteen columns, for a ragged lower edge.
const TURF_DEPTHS: [i16; 16] = [5, 6, 6, 5, 4, 4, 5, 7, 7, 6, 4, 5, 5, 6, 5, 4];
const DEEPEST_TURF: i32 = 9;
/// The waves never dip further than this, so nothing lower need be painted.
const TROUGH: i32 = 4;

pub fn draw(
    canvas: &mut Canvas<'_>,
    ground: &Ground,
    theme: &Theme,
    tile: &Tile,
    frame: Frame,
    water: i32,
) {
    let turf_colours = theme.turf.map(IntoStorage::into_storage);
    let [lit, _, shadow, outline] = theme.soil.map(IntoStorage::into_storage);
    let first_column = frame.left + HALF_WIDTH;
    for word in (first_column >> 5).max(0) as usize
        ..(((first_column + SIZE - 1) >> 5) + 1).clamp(0, WORDS as i32) as usize
    {
        let rows = frame.top - ground.ceiling(word) + 1..frame.top - water + TROUGH;
        if !canvas.shows(rows.clone()) {
            continue;
        }
        let left = 32 * word as i32 - first_column;
        // Columns of this word that are off the left of the screen.
        let hidden = (-left).max(0) as usize;
        let (turf, lowest_turf) =
            (&ground.turf(word)[hidden..], ground.turf(word).iter().copied().min().unwrap_or(0));
        for (screen_y, row) in canvas.rows(rows) {
            let y = frame.top - screen_y;
            let here = ground.row(y);
            let solid = here[word];
            if solid == 0 {
                continue;
            }
            let pixels = span(row, left..left + 32);
            let soil = &tile[y as usize % 32][hidden..][..pixels.len()];
            if solid == u32::MAX {
                pixels.copy_from_slice(soil);
            } else {
                paint(pixels, solid >> hidden, |index| Some(soil[index]));
            }
            let (above, below) = (ground.row(y + 1)[word], ground.row(y - 1)[word]);
            let beside = |word: usize| here.get(word).copied().unwrap_or(0);
            let flanked = (solid << 1 | beside(word.wrapping_sub(1)) >> 31)
                & (solid >> 1 | beside(word + 1) << 31);
            paint(
                pixels,
                (solid & !(ground.row(y + 2)[word] & ground.row(y + 3)[word])) >> hidden,
                |_| Some(lit),
            );
            paint(
                pixels,
                (solid & !(ground.row(y - 2)[word] & ground.row(y - 3)[word])) >> hidden,
                |_| Some(shadow),
            );
            if y + DEEPEST_TURF >= i32::from(lowest_turf) {
                paint(pixels, solid >> hidden, |index| {
                    let (depth, deepest) =
                        (turf[index] - y as i16, TURF_DEPTHS[(index + hidden) % 16]);
                    let shade = usize::from(depth > 3) + usize::from(depth > deepest);
                    (depth > 0 && depth <= deepest + 2).then_some(turf_colours[shade])
                });
            }
            paint(pixels, (solid & !(above & below & flanked)) >> hidden, |_| Some(outline));
        }
    }
}

/// Visits the pixels whose bits are set.
#[inline(always)]
fn paint(pixels: &mut [u16], mut mask: u32, colour: impl Fn(usize) -> Option<u16>) {
    let mut index = 0;
    while mask != 0 {
        if mask & 0xFF == 0 {
            (mask, index) = (mask >> 8, index + 8);
            continue;
        }
        if mask & 1 == 1 {
            let Some(pixel) = pixels.get_mut(index) else { return };
            if let Some(colour) = colour(index) {
                *pixel = colour;
            }
        }
        (mask, index) = (mask >> 1, index + 1);
    }
}
