//! Shapes. Round ones are filled by rows, which is many times cheaper than testing each pixel.

use embedded_graphics::prelude::*;
use embedded_graphics::primitives::{Line, PrimitiveStyle};

use super::{Canvas, Colour, SIZE, at, fill};

impl Canvas<'_> {
    pub fn disc(&mut self, centre: Point, radius: i32, colour: Colour) {
        self.ring(centre, radius, -1, colour);
    }

    /// A disc of the `outer` radius less one of the `inner`.
    pub fn ring(&mut self, centre: Point, outer: i32, inner: i32, colour: Colour) {
        let mut outside = 0;
        let mut inside = 0;
        for (y, row) in self.rows(centre.y - outer..centre.y + outer + 1) {
            let down = (y - centre.y).abs();
            outside = half_width(outer, down, outside);
            let left = centre.x - outside;
            let right = centre.x + outside + 1;
            if down > inner {
                fill(row, left..right, colour);
            } else {
                inside = half_width(inner, down, inside);
                fill(row, left..centre.x - inside, colour);
                fill(row, centre.x + inside + 1..right, colour);
            }
        }
    }

    /// A rectangle with its corners cut round.
    pub fn rounded(&mut self, corner: Point, width: i32, height: i32, radius: i32, colour: Colour) {
        self.rim(corner, width, height, radius, height, colour);
    }

    /// The same, when all but its outer `thickness` is about to be covered and need not be drawn.
    #[inline(never)]
    pub fn rim(
        &mut self,
        corner: Point,
        width: i32,
        height: i32,
        radius: i32,
        thickness: i32,
        colour: Colour,
    ) {
        let right = corner.x + width;
        let bottom = corner.y + height;
        if !self.shows(corner.y..bottom) {
            return;
        }
        let curve = radius.max(0);
        let straight = (corner.y + curve).min(bottom)..bottom - curve;
        let hollow = straight.start + thickness..straight.end - thickness;
        if hollow.is_empty() {
            self.rect(at(corner.x, straight.start), width, straight.end - straight.start, colour);
        } else {
            self.rect(at(corner.x, straight.start), width, thickness, colour);
            self.rect(at(corner.x, hollow.end), width, thickness, colour);
            let height = hollow.end - hollow.start;
            self.rect(at(corner.x, hollow.start), thickness, height, colour);
            self.rect(at(right - thickness, hollow.start), thickness, height, colour);
        }
        // The two ends are mirror images, so each width is worked out once, and only if it is seen.
        let steps = curve.min((height + 1) / 2);
        let upper = self.clip(corner.y..corner.y + steps);
        let lower = self.clip(bottom - steps..bottom);
        let seen = match (upper.is_empty(), lower.is_empty()) {
            (true, true) => return,
            (false, true) => upper.start - corner.y..upper.end - corner.y,
            (true, false) => bottom - lower.end..bottom - lower.start,
            (false, false) => 0..steps,
        };
        let mut half = 0;
        for step in seen {
            // It only widens.
            let room = radius * (radius + 1) - 1 - (radius - step) * (radius - step);
            while (half + 1) * (half + 1) <= room {
                half += 1;
            }
            let columns = corner.x + radius - half..right - radius + half;
            if let Some(row) = self.row_at(corner.y + step) {
                fill(row, columns.clone(), colour);
            }
            if let Some(row) = self.row_at(bottom - 1 - step) {
                fill(row, columns, colour);
            }
        }
    }

    pub fn line(&mut self, from: Point, to: Point, width: u32, colour: Colour) {
        let reach = width as i32;
        if self.shows(from.y.min(to.y) - reach..from.y.max(to.y) + reach + 1) {
            let Ok(()) = Line::new(from, to)
                .into_styled(PrimitiveStyle::with_stroke(colour, width))
                .draw(self);
        }
    }

    /// A thick line with level or upright ends. It is filled by rows, and so is far cheaper than `line`.
    #[inline(never)]
    pub fn stroke(&mut self, from: Point, to: Point, width: i32, colour: Colour) {
        let top = if from.y <= to.y { from } else { to };
        let run = from + to - top * 2;
        let is_beside = from.x.max(to.x) + 2 * width < 0 || from.x.min(to.x) - 2 * width > SIZE;
        if is_beside || !self.shows(top.y - width..top.y + run.y + width + 1) {
            return;
        }
        // Near enough to its length: the longer side, and three eighths of the shorter.
        let longer = run.x.abs().max(run.y).max(1);
        let mut thick = width;
        if width > 2 {
            thick += (width * 3 * run.x.abs().min(run.y) / longer + 4) / 8;
        }
        let slope = (run.x << 8) / (run.y + 1);
        let is_steep = run.y >= run.x.abs();
        let depth = if is_steep { 1 } else { thick };
        let pad = if is_steep { thick } else { 1 };
        let first = top.y - depth / 2;
        // In 256ths: where the stroke begins and ends, and where each row's two ends are along it.
        let start = ((top.x - pad / 2) << 8) + 128;
        let end = start + slope * (run.y + 1);
        let rows = self.clip(first..first + run.y + depth);
        let ahead = start + slope * (rows.start - first + 1);
        let behind = ahead - slope * depth;
        let mut left = ahead.min(behind);
        let across = (slope * depth).abs();
        let least = start.min(end);
        let most = start.max(end);
        for row in self.held(rows) {
            let from = left.max(least) >> 8;
            let to = ((left + across).min(most) >> 8) - i32::from(is_steep);
            fill(row, from..to.max(from) + pad, colour);
            left += slope;
        }
    }

    /// A small square, centred as nearly as its size allows.
    #[inline(never)]
    pub fn dot(&mut self, centre: Point, size: i32, colour: Colour) {
        let corner = centre - at(size / 2, size / 2);
        for (_, row) in self.rows(corner.y..corner.y + size) {
            for x in corner.x..corner.x + size {
                if let Some(pixel) = row.get_mut(x as usize) {
                    *pixel = colour.into_storage();
                }
            }
        }
    }
}

/// Half a circle's width, `down` from its middle. It walks from the last row's, which is close.
fn half_width(radius: i32, down: i32, mut guess: i32) -> i32 {
    let room = radius * (radius + 1) - 1 - down * down;
    while (guess + 1) * (guess + 1) <= room {
        guess += 1;
    }
    while guess > 0 && guess * guess > room {
        guess -= 1;
    }
    guess
}
