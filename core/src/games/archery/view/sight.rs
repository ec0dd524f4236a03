//! The sight: its closing ring, which times the release, and its dot for the wind and the drop.

use crate::games::archery::rules::{Draw, Release};
use crate::graphics::palette::*;
use crate::graphics::{Area, Canvas, Colour, Point, at};

/// The radius of the fixed ring, onto which the timing ring closes.
const RADIUS: i32 = 8;
/// The timing ring closes by a pixel in this many milliseconds.
const MS_PER_PIXEL: u32 = 45;
/// A dot that would be nearer to the middle than this is not drawn.
const LEAST_AIM_OFF: i32 = 3;

#[derive(Default)]
pub struct SightView {
    pub centre: Point,
    /// From the middle of the sight to where a clean arrow would go.
    pub aim_off: Point,
    pub draw_ms: Option<u32>,
    /// The draw that the nearest target needs, which is the one that the ring times.
    pub draw: Draw,
}

impl SightView {
    /// The sight itself, without its timing ring.
    pub fn area(&self) -> Area {
        Area::around(self.centre, at(RADIUS + 6, RADIUS + 6))
    }

    pub fn dot_area(&self) -> Area {
        Area::around(self.centre + self.aim_off, at(5, 5))
    }

    pub fn draw(&self, canvas: &mut Canvas<'_>) {
        canvas.note_subject("the sight", self.area());
        if canvas.shows(self.centre.y - 32..self.centre.y + 32) {
            self.draw_cross(canvas);
        }
        self.draw_dot(canvas);
    }

    fn draw_cross(&self, canvas: &mut Canvas<'_>) {
        let waiting = if self.draw == Draw::Half { SKY } else { WHITE };
        let colour = match self.draw_ms {
            Some(draw_ms) => self.draw_rings(canvas, draw_ms, waiting),
            None => {
                self.draw_marks(canvas, waiting);
                waiting
            }
        };
        for (grown, colour) in [(1, INK), (0, colour)] {
            for half in [at(4 + grown, grown), at(grown, 4 + grown)] {
                canvas.rect(self.centre - half, 2 * half.x + 1, 2 * half.y + 1, colour);
            }
        }
        canvas.pixel(self.centre, INK);
    }

    /// Draws the rings of a bow that is being drawn, and returns their colour.
    fn draw_rings(&self, canvas: &mut Canvas<'_>, draw_ms: u32, waiting: Colour) -> Colour {
        let mut ring = |radius: i32, thickness: i32, colour| {
            canvas.ring(self.centre, radius + thickness + 1, radius - 1, INK);
            canvas.ring(self.centre, radius + thickness, radius, colour);
        };
        match Release::of(self.draw, draw_ms).error_ms {
            ..0 => {
                ring(RADIUS, 1, waiting);
                ring(RADIUS + ((self.draw.ms() - draw_ms) / MS_PER_PIXEL) as i32, 2, waiting);
                waiting
            }
            0 => {
                ring(RADIUS, 5, LIME);
                LIME
            }
            _ => {
                ring(RADIUS - 1, 1, RED);
                RED
            }
        }
    }

    /// Four short marks hide less of a far face than a ring would.
    fn draw_marks(&self, canvas: &mut Canvas<'_>, colour: Colour) {
        for direction in [at(1, 0), at(-1, 0), at(0, 1), at(0, -1)] {
            let half = at(1 + direction.x.abs(), 1 + direction.y.abs());
            let corner = self.centre + direction * (RADIUS + 3) - half;
            canvas.rect(corner - at(1, 1), 2 * half.x + 3, 2 * half.y + 3, INK);
            canvas.rect(corner, 2 * half.x + 1, 2 * half.y + 1, colour);
        }
    }

    /// Draws a bar across for the wind, a bar up or down for the drop, and the dot at their end.
    fn draw_dot(&self, canvas: &mut Canvas<'_>) {
        let Self { centre, aim_off, .. } = *self;
        if aim_off.x.abs().max(aim_off.y.abs()) < LEAST_AIM_OFF {
            return;
        }
        let end = centre + aim_off;
        let corner = centre.component_min(end);
        for (grown, colour) in [(1, INK), (0, ORANGE)] {
            let width = 1 + 2 * grown;
            canvas.rect(at(corner.x, centre.y - grown), aim_off.x.abs() + 1, width, colour);
            canvas.rect(at(end.x - grown, corner.y), width, aim_off.y.abs() + 1, colour);
        }
        // The white rim keeps it in sight on a pumpkin or a gong.
        canvas.disc(end, 5, WHITE);
        canvas.disc(end, 4, INK);
        canvas.disc(end, 3, ORANGE);
        canvas.dot(end, 2, WHITE);
        canvas.note_subject("the sight's dot", self.dot_area());
    }
}
