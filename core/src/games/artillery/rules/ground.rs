//! The destructible ground: one bit for each pixel of the world.

pub mod craters;
pub mod heights;
pub mod landscape;
mod outline;
mod spans;

use core::cell::Cell;
use core::ops::RangeInclusive;

use lob_stages::artillery::Piece;
use serde::{Serialize, Serializer};

use self::craters::{Brush, Crater, Craters};
pub use self::outline::OutlineCursor;
use self::spans::{bits, chords, half_chord_squared, masks, words};
use super::{HALF_WIDTH, HEIGHT, Heights, Spot, spot};
use crate::checksum;
use crate::games::artillery::content::{Block, Disc, GroundShape};

const COLUMNS: usize = 2 * HALF_WIDTH as usize + 1;
const ROWS: usize = HEIGHT as usize;
pub const WORDS: usize = COLUMNS.div_ceil(32);

#[derive(Clone)]
pub struct Ground {
    /// The solid pixels, row by row from the bottom. The lowest bit of a row's first word is the
    /// leftmost column.
    rows: [[u32; WORDS]; ROWS],
    /// The height of each column before any shot, which is where grass grows.
    turf: [i16; WORDS * 32],
    /// The lowest `turf` in each word's columns.
    lowest_turfs: [i16; WORDS],
    /// The back wall's height in each column: the original ground without its overhangs. A clear
    /// pixel below it is in a crater or a cave.
    walls: [i16; WORDS * 32],
    /// The heights in `walls`, packed for drawing a word at a time.
    wall_words: [Heights; WORDS],
    /// For each word's columns, a height with nothing solid at or above it.
    ceilings: [i16; WORDS],
    /// For each word's columns and one more to each side, a height with nothing clear below it.
    floors: [i16; WORDS],
    craters: Craters,
}

/// The ground is serialised only for checksums. A save keeps its craters, or else its outline.
impl Serialize for Ground {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_u32(checksum::of_words(self.rows.as_flattened()))
    }
}

impl Ground {
    /// Pixels in one step of a slide.
    pub const SLIDE: i32 = 2;
    pub const EMPTY: Self = Self {
        rows: [[0; WORDS]; ROWS],
        turf: [0; WORDS * 32],
        lowest_turfs: [0; WORDS],
        walls: [0; WORDS * 32],
        wall_words: [Heights::ZERO; WORDS],
        ceilings: [0; WORDS],
        floors: [0; WORDS],
        craters: Craters::NONE,
    };

    /// Rebuilds the ground in place: a second copy would not fit on a handheld's stack.
    pub fn reshape(&mut self, shape: &GroundShape<'_>) {
        self.rebuild(shape.points, shape.pieces());
    }

    /// Rebuilds the ground in place from a surface polyline and pieces in any order.
    pub fn rebuild(&mut self, surface: &[(i16, i16)], pieces: impl Iterator<Item = Piece> + Clone) {
        self.trace_turf(surface);
        for piece in pieces.clone() {
            if let Piece::Hill(hill) = piece {
                self.raise_turf(hill);
            }
        }
        self.fill_under_turf();
        self.walls = self.turf;
        for piece in pieces.clone() {
            match piece {
                Piece::Boulder(ball) | Piece::Patch(ball) => {
                    self.build(spot(ball.0.into(), ball.1.into()), ball.2.into());
                    self.raise_turf(ball);
                }
                Piece::Block(block) => self.paint_block(block, true),
                Piece::Hill(_) | Piece::Hole(_) | Piece::Room(_) => {}
            }
        }
        for piece in pieces.clone() {
            if let Piece::Hole((x, y, radius)) = piece {
                self.carve(spot(x.into(), y.into()), radius.into());
            }
        }
        // Rooms come last, since a room has a back wall only where its roof is still there.
        for piece in pieces {
            if let Piece::Room(room) = piece {
                self.paint_block(room, false);
                self.wall_behind(room);
            }
        }
        for (turf, lowest) in self.turf.chunks(32).zip(&mut self.lowest_turfs) {
            *lowest = turf.iter().copied().min().unwrap_or(0);
        }
        for (walls, word) in self.walls.chunks(32).zip(&mut self.wall_words) {
            *word = Heights::new(walls.iter().map(|&wall| wall.into()));
        }
        self.craters = Craters::NONE;
    }

    /// Sets the turf's heights from a polyline that runs left to right. It is level beyond the
    /// ends.
    fn trace_turf(&mut self, points: &[(i16, i16)]) {
        let (Some(first), Some(last)) = (points.first(), points.last()) else { return };
        let column = |x: i16| (i32::from(x) + HALF_WIDTH).clamp(0, COLUMNS as i32) as usize;
        self.turf[..column(first.0)].fill(first.1);
        self.turf[column(last.0)..COLUMNS].fill(last.1);
        for (left, right) in points.iter().zip(&points[1..]) {
            let start = column(left.0);
            let width = i32::from(right.0 - left.0);
            let rise = i32::from(right.1 - left.1);
            let skipped = start as i32 - HALF_WIDTH - i32::from(left.0);
            let mut scaled = i32::from(left.1) * width + rise * skipped;
            for turf in &mut self.turf[start..column(right.0)] {
                *turf = if rise == 0 { left.1 } else { (scaled / width) as i16 };
                scaled += rise;
            }
        }
    }

    /// Sets the back wall behind a room. A room that goes down to the sea is a gorge, with sky
    /// behind it. One on the ground is an archway, whose back wall holds up what is over it.
    fn wall_behind(&mut self, (left, bottom, right, top): Block) {
        const DOORSTEP: i16 = 12;
        for x in left.max(-HALF_WIDTH as i16)..=right.min(HALF_WIDTH as i16) {
            let is_roofed = self.is_solid(spot(x.into(), i32::from(top) + 1));
            let wall = &mut self.walls[(i32::from(x) + HALF_WIDTH) as usize];
            if bottom <= 0 {
                *wall = 0;
            } else if is_roofed && bottom <= *wall + DOORSTEP {
                *wall = (*wall).max(top + 4);
            }
        }
    }

    fn paint_block(&mut self, (left, bottom, right, top): Block, solid: bool) {
        self.paint_rows(bottom.into(), top.into(), left.into()..=right.into(), solid);
    }

    /// Empties the crater log, so that the ground as it is now counts as the original.
    pub fn forget_craters(&mut self) {
        self.craters = Craters::NONE;
    }

    fn raise_turf(&mut self, (x, y, radius): Disc) {
        for (across, up) in chords(radius.into()) {
            for x in [i32::from(x) - across, i32::from(x) + across] {
                if let Some(turf) = self.turf.get_mut((x + HALF_WIDTH) as usize) {
                    *turf = (*turf).max(y + up as i16 + 1);
                }
            }
        }
    }

    /// Marks each column's top pixel, then smears the marks downwards a word at a time.
    fn fill_under_turf(&mut self) {
        self.rows.as_flattened_mut().fill(0);
        for (word, turfs) in self.turf[..COLUMNS].chunks(32).enumerate() {
            let mut ceiling = 0;
            for (bit, &turf) in turfs.iter().enumerate() {
                let height = turf.min(HEIGHT as i16);
                if height > 0 {
                    self.rows[height as usize - 1][word] |= 1 << bit;
                    ceiling = ceiling.max(height);
                }
            }
            self.ceilings[word] = ceiling;
            let mut above = 0;
            for row in self.rows[..ceiling as usize].iter_mut().rev() {
                above |= row[word];
                row[word] = above;
            }
        }
        for (word, floor) in self.floors.iter_mut().enumerate() {
            let columns =
                self.turf.get((32 * word).wrapping_sub(1)..32 * word + 33).unwrap_or(&[0]);
            *floor = columns.iter().fold(HEIGHT as i16, |floor, &turf| floor.min(turf));
        }
    }

    /// Clears a disc of ground.
    pub fn carve(&mut self, at: Spot, radius: i32) {
        self.apply(Crater { brush: Brush::Hole, radius: radius as u8, at });
    }

    /// Adds a disc of ground.
    pub fn build(&mut self, at: Spot, radius: i32) {
        self.apply(Crater { brush: Brush::Mound, radius: radius as u8, at });
    }

    /// Clears a space with a flat floor and a pointed roof.
    pub fn hollow(&mut self, at: Spot, half_width: i32) {
        self.apply(Crater { brush: Brush::Pocket, radius: half_width as u8, at });
    }

    /// Moves the columns within `reach` of `x` by a step, to the left or the right.
    pub fn slide(&mut self, x: i32, reach: i32, direction: i32) {
        let brush = if direction < 0 { Brush::SlideLeft } else { Brush::SlideRight };
        self.apply(Crater { brush, radius: reach as u8, at: spot(x, 0) });
    }

    fn move_columns(&mut self, x: i32, reach: i32, is_rightward: bool) {
        let words: heapless::Vec<(usize, u32), WORDS> = masks(x - reach..=x + reach).collect();
        let top = words.iter().map(|&(word, _)| self.ceilings[word]).max().unwrap_or(0);
        for row in self.rows.iter_mut().take(top as usize) {
            // Go against the direction of the move, so that no pixel is moved twice.
            for index in 0..words.len() {
                let (word, mask) =
                    words[if is_rightward { words.len() - 1 - index } else { index }];
                let moving = row[word] & mask;
                row[word] &= !mask;
                let (next, kept, carried) = if is_rightward {
                    (word + 1, moving << Self::SLIDE, moving >> (32 - Self::SLIDE))
                } else {
                    (word.wrapping_sub(1), moving >> Self::SLIDE, moving << (32 - Self::SLIDE))
                };
                row[word] |= kept;
                if let Some(next) = row.get_mut(next) {
                    *next |= carried;
                }
            }
        }
        for (word, _) in masks(x - reach - Self::SLIDE..=x + reach + Self::SLIDE) {
            self.ceilings[word] = self.ceilings[word].max(top);
            self.floors[word] = 0;
        }
    }

    pub fn apply(&mut self, crater @ Crater { brush, radius, at }: Crater) {
        /// Rows from a pocket's middle to its floor, its eaves and its ridge.
        const POCKET: [i32; 3] = [-6, 4, 10];
        self.craters.add(crater);
        match brush {
            Brush::Hole | Brush::Mound => {
                return self.paint_disc(at, radius.into(), brush == Brush::Mound);
            }
            Brush::SlideLeft | Brush::SlideRight => {
                return self.move_columns(at.x, radius.into(), brush == Brush::SlideRight);
            }
            Brush::Pocket => {}
        }
        for up in POCKET[0]..=POCKET[2] {
            let half = i32::from(radius) - (up - POCKET[1]).max(0);
            self.paint(at.y + up, at.x - half..=at.x + half, false);
        }
    }

    pub fn craters(&self) -> &Craters {
        &self.craters
    }

    fn paint_disc(&mut self, centre: Spot, radius: i32, solid: bool) {
        for (up, half) in chords(radius) {
            let columns = centre.x - half..=centre.x + half;
            self.paint_pair((centre.y - up) as usize, (centre.y + up) as usize, columns, solid);
        }
        if !solid {
            for word in words(centre.x - radius - 1..=centre.x + radius + 1) {
                let left = 32 * word as i32 - HALF_WIDTH;
                let across = centre.x.clamp(left - 1, left + 32) - centre.x;
                self.lower_floor(word, centre.y - half_chord_squared(radius, across).isqrt());
            }
        }
    }

    pub fn paint(&mut self, y: i32, columns: RangeInclusive<i32>, solid: bool) {
        self.paint_rows(y, y, columns, solid);
    }

    fn paint_rows(&mut self, bottom: i32, top: i32, columns: RangeInclusive<i32>, solid: bool) {
        for y in bottom..=(bottom + top).div_euclid(2) {
            self.paint_pair(y as usize, (top + bottom - y) as usize, columns.clone(), solid);
        }
        if !solid {
            for word in words(columns.start() - 1..=columns.end() + 1) {
                self.lower_floor(word, bottom);
            }
        }
    }

    fn lower_floor(&mut self, word: usize, y: i32) {
        self.floors[word] = self.floors[word].min(y.clamp(0, HEIGHT) as i16);
    }

    /// Paints the same columns of two rows, as a disc needs. Pixels outside the world are skipped.
    #[inline(never)]
    fn paint_pair(&mut self, low: usize, high: usize, columns: RangeInclusive<i32>, solid: bool) {
        let (low, high) = match (low < ROWS, high < ROWS) {
            (true, true) => (low, high),
            (true, false) => (low, low),
            (false, true) => (high, high),
            (false, false) => return,
        };
        let Some((first, last)) = bits(columns) else { return };
        let words = first / 32..last / 32 + 1;
        // The two rows may be the same one.
        let rows = Cell::from_mut(&mut self.rows).as_array_of_cells();
        let (low_row, high_row) = (rows[low].as_array_of_cells(), rows[high].as_array_of_cells());
        let mut mask = u32::MAX << (first % 32);
        for word in words.start..words.end.min(WORDS) {
            if word + 1 == words.end {
                mask &= u32::MAX >> (31 - last % 32);
            }
            let (low_word, high_word) = (&low_row[word], &high_row[word]);
            if solid {
                low_word.set(low_word.get() | mask);
                high_word.set(high_word.get() | mask);
                self.ceilings[word] = self.ceilings[word].max(high as i16 + 1);
            } else {
                low_word.set(low_word.get() & !mask);
                high_word.set(high_word.get() & !mask);
            }
            mask = u32::MAX;
        }
    }

    pub fn is_solid(&self, at: Spot) -> bool {
        let column = (at.x + HALF_WIDTH) as usize;
        self.row(at.y).get(column / 32).is_some_and(|word| word >> (column % 32) & 1 == 1)
    }

    pub fn any_solid(&self, y: i32, columns: RangeInclusive<i32>) -> bool {
        let row = self.row(y);
        masks(columns).any(|(word, mask)| row[word] & mask != 0)
    }

    /// Whether a short move is certainly above all the ground. The test is quick, and may say no
    /// when the move is clear.
    pub fn is_open_sky(&self, from: Spot, to: Spot) -> bool {
        let ceiling = |x: i32| self.ceiling((x + HALF_WIDTH) as usize / 32);
        (to.x - from.x).abs() < 32 && from.y.min(to.y) >= ceiling(from.x).max(ceiling(to.x))
    }

    /// The height just above the highest solid pixel of a column.
    pub fn surface(&self, x: i32) -> i32 {
        self.landing(x..=x, HEIGHT)
    }

    /// The [`surface`](Self::surface) of each of a word's columns that is in `mask`, by its bit. They
    /// are all found in one pass down the rows.
    pub fn surfaces(&self, word: usize, mut mask: u32, mut found: impl FnMut(u32, i32)) {
        let mut rows = &self.rows[..self.ceiling(word) as usize];
        while let ([lower @ .., row], 1..) = (rows, mask) {
            let mut hits = row[word] & mask;
            mask ^= hits;
            while hits != 0 {
                found(hits.trailing_zeros(), rows.len() as i32);
                hits &= hits - 1;
            }
            rows = lower;
        }
    }

    /// The height at which something as wide as `columns` comes to rest, if it is dropped from `y`.
    pub fn landing(&self, columns: RangeInclusive<i32>, y: i32) -> i32 {
        let mut landing = y.min(0);
        for (word, mask) in masks(columns) {
            let mut rows = &self.rows[..y.clamp(0, self.ceiling(word)) as usize];
            while let [lower @ .., row] = rows {
                if row[word] & mask != 0 {
                    landing = landing.max(rows.len() as i32);
                    break;
                }
                rows = lower;
            }
        }
        landing
    }

    /// A height with nothing solid at or above it, in a word's thirty-two columns.
    pub fn ceiling(&self, word: usize) -> i32 {
        self.ceilings.get(word).map_or(0, |&y| y.into())
    }

    /// A height with nothing clear below it, in a word's columns and those next to them.
    pub fn floor(&self, word: usize) -> i32 {
        self.floors[word].into()
    }

    /// Returns a row of the mask. Rows outside the world are all clear.
    pub fn row(&self, y: i32) -> &[u32; WORDS] {
        self.rows.get(y as usize).unwrap_or(&[0; WORDS])
    }

    /// Returns one word from each of the seven rows from `y` up.
    #[inline(always)]
    pub fn column(&self, y: i32, word: usize) -> [u32; 7] {
        match self.rows.get(y as usize..) {
            Some([a, b, c, d, e, f, g, ..]) => {
                [a[word], b[word], c[word], d[word], e[word], f[word], g[word]]
            }
            _ => core::array::from_fn(|up| self.row(y + up as i32)[word]),
        }
    }

    /// The height of the back wall, in each column from the leftmost.
    pub fn walls(&self) -> &[i16; WORDS * 32] {
        &self.walls
    }

    pub fn wall_word(&self, word: usize) -> &Heights {
        &self.wall_words[word]
    }

    pub fn lowest_turf(&self, word: usize) -> i32 {
        self.lowest_turfs[word].into()
    }

    /// Returns the original heights of a word's thirty-two columns.
    pub fn turf(&self, word: usize) -> &[i16] {
        &self.turf[word * 32..][..32]
    }
}
