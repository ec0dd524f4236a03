//! The name, whose O crouches, leaps and lands: the one move that the whole arcade is about.

use crate::graphics::palette::*;
use crate::graphics::{Canvas, Colour, MIDDLE, Point, at};

const HEIGHT: i32 = 60;
const STEM: i32 = 17;
const DEPTH: i32 = 5;
const BALL: i32 = 54;
/// Ticks for the whole move, and when in it the ball crouches, leaps and lands.
const PERIOD: i32 = 128;
const CROUCH: i32 = 36;
const LEAP: i32 = 72;
const LAND: i32 = 116;

pub fn draw(canvas: &mut Canvas<'_>, top: i32, ticks: i32) {
    if !canvas.shows(top - 56..top + HEIGHT + 10) {
        return;
    }
    // An outline, a shaded side and a face: each layer is the same shapes, moved or grown.
    letters(canvas, top, (3, DEPTH), INK);
    letters(canvas, top + DEPTH, (0, 0), ORANGE);
    letters(canvas, top, (0, 0), GOLD);
    for down in [14, 36] {
        canvas.rounded(at(MIDDLE + 53, top + down), 13, 11, 4, INK);
    }
    ball(canvas, at(MIDDLE - 2, top + HEIGHT + 5), ticks % PERIOD);
}

fn letters(canvas: &mut Canvas<'_>, top: i32, (grown, taller): (i32, i32), colour: Colour) {
    let l = MIDDLE - 84;
    let b = MIDDLE + 36;
    let strokes = [
        (l, 0, STEM, HEIGHT, 4),
        (l, HEIGHT - 16, 46, 16, 4),
        (b, 0, STEM + 8, HEIGHT, 4),
        (b, 0, 44, 33, 15),
        (b, 25, 48, 35, 16),
    ];
    for (x, y, width, height, radius) in strokes {
        canvas.rounded(
            at(x - grown, top + y - grown),
            width + 2 * grown,
            height + 2 * grown + taller,
            radius + grown,
            colour,
        );
    }
}

fn ball(canvas: &mut Canvas<'_>, base: Point, tick: i32) {
    let (squash, lift) = match tick {
        ..CROUCH => (0, 0),
        CROUCH..LEAP => ((tick - CROUCH) / 3, 0),
        LEAP..LAND => (-((LEAP + LAND) / 2 - tick).abs() / 4, (tick - LEAP) * (LAND - tick) / 10),
        _ => ((PERIOD - tick) * 2 / 3, 0),
    };
    let width = BALL + squash / 2 * 2;
    let height = BALL - squash;
    let corner = base - at(width / 2, height + lift);
    let radius = width.min(height) / 2;
    canvas.rounded(corner - at(3, 3), width + 6, height + 6, radius + 3, INK);
    canvas.rounded(corner, width, height, radius, BRICK);
    canvas.rounded(corner + at(1, 0), width - 2, height - 6, radius - 3, RED);
    canvas.rounded(corner + at(12, 5), 12, 6, 3, PEACH);
    let face = corner + at(width / 2, height / 2 - 2);
    for side in [-1, 1] {
        let eye = face + at(side * 10, -1);
        if (CROUCH + 6..LEAP).contains(&tick) {
            canvas.rounded(eye - at(6, 1), 12, 4, 1, INK);
        } else {
            canvas.rounded(eye - at(6, 8), 12, 16, 6, WHITE);
            canvas.rounded(eye - at(2, if lift > 0 { 6 } else { 3 }), 6, 8, 2, INK);
        }
    }
    // A smile is a dark shape with its top covered again. In the air, the mouth is wide open.
    canvas.rounded(face + at(-7, 8), 14, 9, 4, INK);
    canvas.rect(face + at(-7, 8), 14, if lift > 0 { 2 } else { 5 }, RED);
}
