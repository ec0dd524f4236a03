//! The floor, and the blocks that stand on it. A block's top is exactly the shape that is judged.

use super::project;
use crate::games::hop::rules::{Hopper, Platform};
use crate::graphics::palette::*;
use crate::graphics::{Canvas, Colour, Point, SIZE, at, fill};
use crate::random::scatter;

/// A top, a lit side and a shaded side.
const COLOURS: [[Colour; 3]; 6] = [
    [WHITE, MIST, STONE],
    [MINT, TEAL, PINE],
    [SKY, AZURE, BLUE],
    [LILAC, VIOLET, PLUM],
    [LIME, GRASS, FOREST],
    [PEACH, ROSE, MAUVE],
];
const PRIZE: [Colour; 3] = [GOLD, ORANGE, BRICK];
/// The floor changes colour every so many platforms, as a sign of progress.
const FLOORS: [[Colour; 2]; 4] = [[PEACH, CREAM], [AZURE, ICE], [VIOLET, LILAC], [NAVY, TEAL]];
const PLATFORMS_A_FLOOR: u32 = 15;

#[derive(Clone, Copy)]
pub struct Block {
    /// The middle of its top, on the screen, from the origin.
    pub top: Point,
    /// Half of its top's width and depth.
    half: Point,
    is_square: bool,
    /// Rows from its top to the floor.
    depth: i32,
    colours: [Colour; 3],
}

impl Block {
    /// Placed from the centre of the platform before it. `number` picks its colours.
    pub fn new(platform: Platform, number: u32) -> Self {
        let Platform { axis, gap, size, height, is_square, .. } = platform;
        let (x, y) = if axis == 0 { (gap, 0) } else { (0, gap) };
        // The farthest that it reaches along each diagonal of the floor.
        let reach = if is_square { size / 2 } else { size * 181 / 512 };
        Self {
            top: project(x, y, height),
            half: at(project(reach, -reach, 0).x, -project(reach, reach, 0).y),
            is_square,
            depth: project(0, 0, Hopper::FLOOR).y - project(0, 0, height).y,
            colours: if platform.bonus > 0 {
                PRIZE
            } else {
                COLOURS[((number + (scatter(number / 6) & 3)) % 6) as usize]
            },
        }
    }

    pub fn draw_shadow(&self, canvas: &mut Canvas<'_>, origin: Point, colour: Colour) {
        for reach in [3, 6, 9, 12] {
            draw_slab(
                canvas,
                origin + self.top + at(reach, self.depth + reach / 4),
                self.half,
                self.is_square,
                0,
                [colour; 3],
            );
        }
    }

    /// `sink` is how far its top is pressed down.
    pub fn draw(&self, canvas: &mut Canvas<'_>, origin: Point, sink: i32) {
        let top = origin + self.top + at(0, sink);
        let depth = self.depth - sink;
        draw_slab(canvas, top, self.half + at(2, 1), self.is_square, depth, [INK; 3]);
        draw_slab(canvas, top, self.half, self.is_square, depth, self.colours);
        // The good and the perfect zones, which are round on any platform.
        let round = if self.is_square { self.half * 181 / 256 } else { self.half };
        draw_slab(canvas, top, round / 2, false, 0, [mix(self.colours[0], self.colours[1], 6); 3]);
        draw_slab(
            canvas,
            top,
            at((round.x + 2) / 5, (round.y + 2) / 5),
            false,
            0,
            [self.colours[2]; 3],
        );
    }
}

/// Half the width of a diamond or an ellipse, `down` rows from its middle.
fn half_width(half: Point, is_square: bool, down: i32) -> i32 {
    /// A quarter circle of radius 256, in 32 steps.
    static ARC: [u16; 33] = {
        let mut arc = [0; 33];
        let mut step = 0;
        while step < 33 {
            arc[step] = (64 * (32 * 32 - step as u32 * step as u32)).isqrt() as u16;
            step += 1;
        }
        arc
    };
    /// Dividing is slow, and a half depth is never over 32.
    static RECIPROCALS: [u16; 33] = {
        let mut table = [0; 33];
        let mut depth = 0;
        while depth < 33 {
            table[depth] = 16384 / (2 * depth as u16 + 1);
            depth += 1;
        }
        table
    };
    let share = ((down.abs() * i32::from(RECIPROCALS[half.y.min(32) as usize])) >> 5).min(256);
    (half.x * if is_square { 256 - share } else { ARC[share as usize >> 3].into() } + 128) >> 8
}

/// A top, with sides that go `depth` rows down.
fn draw_slab(
    canvas: &mut Canvas<'_>,
    centre: Point,
    half: Point,
    is_square: bool,
    depth: i32,
    [top, lit, shaded]: [Colour; 3],
) {
    if centre.x + half.x < 0 || centre.x - half.x >= SIZE {
        return;
    }
    let crease = centre.x + if is_square { 0 } else { half.x / 3 };
    for (y, row) in canvas.rows(centre.y - half.y..centre.y + half.y + depth + 1) {
        let down = y - centre.y;
        if down > 0 && depth > 0 {
            let side = half_width(half, is_square, (down - depth).max(0));
            fill(row, centre.x - side..crease.min(centre.x + side + 1), lit);
            fill(row, crease..centre.x + side + 1, shaded);
        }
        if down <= half.y {
            let face = half_width(half, is_square, down);
            fill(row, centre.x - face..centre.x + face + 1, top);
        }
    }
}

/// A ring that spreads from a landing, `age` ticks into its `life`.
pub fn draw_ripple(canvas: &mut Canvas<'_>, centre: Point, age: i32, life: i32) {
    if !(0..life).contains(&age) {
        return;
    }
    let half = at(8 + age, (8 + age) * 4 / 7);
    let thickness = 1 + (life - age) / 14;
    for (y, row) in canvas.rows(centre.y - half.y..centre.y + half.y + 1) {
        let outer = half_width(half, false, y - centre.y);
        let down = (y - centre.y).abs();
        let inner =
            if down == half.y { 0 } else { (half_width(half, false, down + 1) - thickness).max(0) };
        fill(row, centre.x - outer..centre.x - inner + 1, WHITE);
        fill(row, centre.x + inner..centre.x + outer + 1, WHITE);
    }
}

pub fn draw_blot(canvas: &mut Canvas<'_>, centre: Point, half_width: i32, colour: Colour) {
    draw_slab(canvas, centre, at(half_width, half_width / 2), false, 0, [colour; 3]);
}

/// Returns the colour of a shadow on it.
pub fn draw_floor(canvas: &mut Canvas<'_>, index: u32, origin: Point) -> Colour {
    let [far, near] = FLOORS[(index / PLATFORMS_A_FLOOR) as usize % FLOORS.len()];
    for (y, row) in canvas.rows(0..SIZE) {
        let colour = mix(far, near, 1 + (y >> 4));
        fill(row, 0..SIZE, colour);
        // Small tiles, so that the camera's glide can be seen. They are diamonds five rows tall.
        let down = (y - origin.y) & 31;
        let course = (y - origin.y) >> 5;
        if down < 5 {
            let half = 5 - 2 * (down - 2).abs();
            let tile = mix(colour, WHITE, 6);
            for x in (((origin.x + 32 * course) & 63) - 64..SIZE + 8).step_by(64) {
                fill(row, x - half..x + half, tile);
            }
        }
    }
    mix(mix(far, near, 9), PLUM, 4)
}
