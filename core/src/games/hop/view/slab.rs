//! Discs and diamonds that lie on the floor, with sides. A top is twice as wide as it is deep.

use crate::graphics::palette::WHITE;
use crate::graphics::{Canvas, Colour, Point, SIZE, at, fill};

const RIPPLE_TICKS: i32 = 30;

/// A disc or a diamond on the screen: the outline of a platform's top or of one of its layers.
#[derive(Clone, Copy)]
pub struct Slab {
    pub centre: Point,
    /// Half the width and half the depth of the top.
    pub half: Point,
    pub is_square: bool,
}

/// Half the width of a diamond or an ellipse, `down` rows from its middle.
#[inline(always)]
pub fn half_width(half: Point, is_square: bool, down: i32) -> i32 {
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
    /// A table in place of division, which is slow. A half depth is never over 32.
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

impl Slab {
    pub fn disc(centre: Point, half_width: i32) -> Self {
        Self { centre, half: at(half_width, half_width / 2), is_square: false }
    }

    pub fn scaled(self, sixteenths: u8) -> Self {
        let half = self.half * i32::from(sixteenths);
        Self { half: at((half.x + 8) >> 4, (half.y + 8) >> 4), ..self }
    }

    pub fn moved(self, by: Point) -> Self {
        Self { centre: self.centre + by, ..self }
    }

    pub fn grown(self, by: Point) -> Self {
        Self { half: self.half + by, ..self }
    }

    /// The widest disc that fits in the slab.
    pub fn round(self) -> Self {
        if self.is_square { Self { is_square: false, ..self.scaled(11) } } else { self }
    }

    /// How many rows below the slab's middle its near edge is, `across` pixels to one side.
    pub fn edge(self, across: i32) -> i32 {
        half_width(at(self.half.y, self.half.y), self.is_square, across / 2)
    }

    #[inline(never)]
    pub fn draw_top(self, canvas: &mut Canvas<'_>, colour: Colour) {
        let Self { centre, half, is_square } = self;
        for (y, row) in canvas.rows(centre.y - half.y..centre.y + half.y + 1) {
            let face = half_width(half, is_square, y - centre.y);
            fill(row, centre.x - face..centre.x + face + 1, colour);
        }
    }

    /// Draws the slab's side, from its middle to `depth` rows under its near edge. What is above
    /// must cover the rest.
    #[inline(never)]
    pub fn draw_side(self, canvas: &mut Canvas<'_>, depth: i32, lit: Colour, shaded: Colour) {
        let Self { centre, half, is_square } = self;
        let crease = centre.x + if is_square { 0 } else { (half.x * 5) >> 4 };
        let left = centre.x - half.x;
        canvas.rect(at(left, centre.y), crease - left, depth + 1, lit);
        canvas.rect(at(crease, centre.y), centre.x + half.x + 1 - crease, depth + 1, shaded);
        for (y, row) in canvas.rows(centre.y + depth + 1..centre.y + half.y + depth + 1) {
            let side = half_width(half, is_square, y - centre.y - depth);
            if lit == shaded {
                fill(row, centre.x - side..centre.x + side + 1, lit);
            } else {
                fill(row, centre.x - side..crease.min(centre.x + side + 1), lit);
                fill(row, crease..centre.x + side + 1, shaded);
            }
        }
    }

    #[inline(never)]
    pub fn draw_ring(self, canvas: &mut Canvas<'_>, thickness: i32, colour: Colour) {
        let Self { centre, half, is_square } = self;
        for (y, row) in canvas.rows(centre.y - half.y..centre.y + half.y + 1) {
            let down = (y - centre.y).abs();
            let outer = half_width(half, is_square, down);
            let inner = if down == half.y {
                0
            } else {
                (half_width(half, is_square, down + 1) - thickness).max(0)
            };
            fill(row, centre.x - outer..centre.x - inner + 1, colour);
            fill(row, centre.x + inner..centre.x + outer + 1, colour);
        }
    }

    /// Draws a line across a square top, `offset` screen pixels along `axis` from its middle.
    pub fn draw_stripe(
        self,
        canvas: &mut Canvas<'_>,
        axis: usize,
        offset: i32,
        width: i32,
        colour: Colour,
    ) {
        let direction = 1 - 2 * axis as i32;
        let middle = self.centre + at(direction * offset, -(offset >> 1));
        let reach = self.half.y / 2;
        for (y, row) in canvas.rows(middle.y - reach + 1..middle.y + reach) {
            let x = middle.x + 2 * direction * (y - middle.y) - width / 2;
            fill(row, x..x + width, colour);
        }
    }

    pub fn is_off_screen(self) -> bool {
        self.centre.x + self.half.x + 20 < 0 || self.centre.x - self.half.x - 20 >= SIZE
    }
}

/// Draws a ring that spreads from a landing, `age` ticks after it.
pub fn draw_ripple(canvas: &mut Canvas<'_>, centre: Point, age: i32) {
    if (0..RIPPLE_TICKS).contains(&age) {
        Slab::disc(centre, 14 + age * 3 / 2).draw_ring(canvas, 1 + (RIPPLE_TICKS - age) / 8, WHITE);
    }
}
