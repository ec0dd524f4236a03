//! The bow in the archer's hands.

use crate::games::archery::rules::{FULL_DRAW_MS, STEADY_UNTIL_MS};
use crate::graphics::character::LIVERIES;
use crate::graphics::palette::*;
use crate::graphics::{Canvas, Colour, MIDDLE, Point, SIZE, at, fill, wave};

/// How many straight pieces each limb is drawn from.
const PIECES: i32 = 4;

pub struct Bow {
    pub sight: Point,
    pub archer: usize,
    pub draw_ms: Option<u32>,
    pub has_arrow: bool,
    /// Ticks since the last release.
    pub since_loosed: i32,
    /// How many pixels the bow is lowered by, while the camera follows an arrow.
    pub lowered: i32,
}

impl Bow {
    /// Draws the bow, low and canted so that it hides nothing. The limbs bend as the string comes
    /// back.
    pub fn draw(&self, canvas: &mut Canvas<'_>) {
        let draw_ms = self.draw_ms.unwrap_or(0);
        let pull = (draw_ms.min(FULL_DRAW_MS) * 16 / FULL_DRAW_MS) as i32;
        let tremble = if draw_ms > STEADY_UNTIL_MS { wave(draw_ms as i32, 1) } else { 0 };
        let kick = (8 - self.since_loosed).max(0);
        let grip = at(
            MIDDLE + 14 + (self.sight.x - MIDDLE) / 3 + tremble,
            203 + (self.sight.y - MIDDLE) / 10 + self.lowered - pull / 4 - kick,
        );
        if !canvas.shows(grip.y - 36..SIZE) {
            return;
        }
        let [light, main, dark] = LIVERIES[self.archer].tint;
        let limb = |piece: i32| {
            let curl = if piece.abs() == PIECES { 5 } else { 0 };
            grip + at(
                piece * (68 - pull / 2) / PIECES,
                piece * piece * (18 + pull) / 16 - 2 * piece - curl,
            )
        };
        let twang = wave(self.since_loosed * 20, (20 - self.since_loosed).max(0) / 3);
        let aim = at((self.sight.x - grip.x) / 5, -20);
        let nock = grip - aim * (11 + pull * 5 / 4) / 20 + at(0, twang);
        // The bow arm comes in from the left.
        canvas.stroke(grip + at(-6, 6), grip + at(-40, 52), 15, INK);
        canvas.stroke(grip + at(-6, 6), grip + at(-40, 52), 12, dark);
        for (grown, colour) in [(2, INK), (0, CLAY)] {
            for piece in -PIECES..PIECES {
                let width = 7 - (2 * piece + 1).abs() / 2 + grown;
                let colour = if grown == 0 && (piece == -PIECES || piece == PIECES - 1) {
                    CREAM
                } else {
                    colour
                };
                canvas.stroke(limb(piece), limb(piece + 1), width, colour);
            }
        }
        for tip in [limb(-PIECES), limb(PIECES)] {
            canvas.stroke(tip + at(0, 1), nock + at(0, 1), 1, INK);
            canvas.stroke(tip, nock, 1, WHITE);
        }
        draw_fist(canvas, grip + at(-5, 2), 8, [light, main]);
        if self.has_arrow {
            let head = grip + aim * (30 - pull) / 20;
            draw_arrow(canvas, head, nock, 7, main);
            draw_fist(canvas, nock + at(3, 9), 8, [light, main]);
        }
    }
}

fn draw_fist(canvas: &mut Canvas<'_>, centre: Point, radius: i32, [light, main]: [Colour; 2]) {
    canvas.disc(centre, radius, INK);
    canvas.disc(centre, radius - 1, main);
    canvas.rect(centre + at(-4, -5), 5, 2, light);
    for knuckle in [-2, 1, 4] {
        canvas.rect(centre + at(knuckle, -2), 1, 4, INK);
    }
}

/// Draws an arrow whose feathers stand out by `vane` pixels.
pub fn draw_arrow(canvas: &mut Canvas<'_>, head: Point, nock: Point, vane: i32, feathers: Colour) {
    let width = 1 + vane / 4;
    if !canvas.shows(head.y.min(nock.y) - vane - 4..head.y.max(nock.y) + vane + 4) {
        return;
    }
    canvas.stroke(head, nock, width + 2, INK);
    canvas.stroke(head, nock, width, SAND);
    draw_diamond(canvas, head, width + 2, INK);
    draw_diamond(canvas, head, width + 1, MIST);
    let root = nock + (head - nock) / 4;
    for (grown, colour) in [(2, INK), (0, feathers)] {
        for out in [at(-vane, vane / 3), at(vane, vane / 3)] {
            canvas.stroke(root, nock + out, width + 1 + grown, colour);
        }
    }
    canvas.dot(nock, width + 1, WHITE);
}

pub fn draw_diamond(canvas: &mut Canvas<'_>, centre: Point, radius: i32, colour: Colour) {
    for (y, row) in canvas.rows(centre.y - radius..centre.y + radius + 1) {
        let half = radius - (y - centre.y).abs();
        fill(row, centre.x - half..centre.x + half + 1, colour);
    }
}
