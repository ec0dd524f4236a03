//! The sea, and what the wind carries.

use super::camera::Frame;
use super::themes::Theme;
use crate::graphics::palette::mix;
use crate::graphics::{Canvas, SIZE, at, fill, wave};
use crate::random::scatter;

const LEAVES: u32 = 14;

pub fn draw_water(canvas: &mut Canvas<'_>, theme: &Theme, frame: Frame, water: i32, ticks: i32) {
    const SWELL: i32 = 2;
    let (level, [crest, surface, deep]) = (frame.top - water, theme.water);
    if canvas.shows(level - SWELL..level + SWELL + 2) {
        for x in (0..SIZE).step_by(4) {
            let top = level + wave(((x + frame.left) * 3 + ticks) >> 1, SWELL);
            canvas.rect(at(x, top), 4, 2, crest);
            canvas.rect(at(x, top + 2), 4, level + SWELL - top, surface);
        }
    }
    for (y, row) in canvas.rows(level + SWELL + 2..SIZE) {
        let depth = y - level;
        let colour = mix(surface, deep, (depth >> 2 << 1).min(14));
        fill(row, 0..SIZE, colour);
        if depth & 3 == 3 {
            let bits = scatter(depth as u32) as i32;
            for glint in 0..2 {
                let x = ((bits >> (8 * glint)) - frame.left + wave((ticks >> 1) + (bits >> 20), 6))
                    & 255;
                fill(row, x - 16..x - 8 + (bits >> 16 & 7), mix(colour, crest, 4));
            }
        }
    }
}

/// Each leaf's place follows from how far the wind has blown, so none needs any state.
pub fn draw_leaves(canvas: &mut Canvas<'_>, theme: &Theme, frame: Frame, drift: i32, ticks: i32) {
    for leaf in 0..LEAVES {
        let bits = (scatter(leaf + 77) >> 1) as i32;
        let (pace, flutter) = (3 + (bits & 3), ticks + (bits >> 4 & 63));
        let y = (((bits >> 10) + ((ticks * pace) >> 4) + frame.top + wave(flutter, 2)) & 255) - 8;
        if canvas.shows(y..y + 3) {
            let x = (((bits >> 20) + (((drift >> 4) * pace) >> 3) - frame.left
                + wave(flutter >> 1, 5))
                & 255)
                - 8;
            let (colour, tilt) = (theme.leaves[leaf as usize & 1], flutter >> 3 & 1);
            canvas.rect(at(x, y + tilt), 2, 2, colour);
            canvas.rect(at(x + 1, y + 1 - tilt), 2, 2, colour);
        }
    }
}
