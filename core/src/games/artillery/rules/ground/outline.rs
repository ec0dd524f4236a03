//! Encodes the ground as its outline, whose size depends on its shape and not on a match's length.
//!
//! An *edge* is a column at which a row turns from clear to solid, or back. Each row's edges are
//! written as changes from those of the row below, as a fax machine does. A change is a number in
//! an Exp-Golomb code, where the commonest take the fewest bits.

use super::spans::masks;
use super::{COLUMNS, Ground, HALF_WIDTH, HEIGHT, WORDS};
use crate::bits::{BitReader, BitWriter};

type MaskRow = [u32; WORDS];

const CLEAR_ROW: MaskRow = [0; WORDS];
/// The column that stands for "no more edges".
const PAST_THE_END: usize = 2 * COLUMNS;

/// How the next edge of a row follows from the next edge of the row below.
#[derive(Clone, Copy)]
enum EdgeChange {
    /// The edge is this many columns further right. When the row below has no edge left, 0 ends the
    /// row.
    Shift(i32),
    /// The next two edges of the row below have gone.
    Drop,
    /// There are two new edges. Their gap from the last edge, and their gap from each other, follow.
    Add,
}

impl EdgeChange {
    const DROP: u32 = 5;
    const ADD: u32 = 6;

    /// Returns the change's code number. Shifts go 0, 1, -1, 2, -2 and so on, with the other two
    /// changes after the first five.
    fn number(self) -> u32 {
        match self {
            Self::Drop => Self::DROP,
            Self::Add => Self::ADD,
            Self::Shift(shift) => {
                let number = 2 * shift.unsigned_abs() - u32::from(shift > 0);
                if number < Self::DROP { number } else { number + 2 }
            }
        }
    }

    fn from_number(number: u32) -> Self {
        let number = match number {
            ..Self::DROP => number,
            Self::DROP => return Self::Drop,
            Self::ADD => return Self::Add,
            _ => number - 2,
        };
        let size = number.div_ceil(2) as i32;
        Self::Shift(if number % 2 == 1 { size } else { -size })
    }
}

/// A cursor over a row's edges, which looks two edges ahead.
struct Edges<'a> {
    row: &'a MaskRow,
    word: usize,
    /// A bit for each edge in the present word that has not yet reached `next`.
    unseen: u32,
    next: [usize; 2],
}

impl<'a> Edges<'a> {
    fn of(row: &'a MaskRow) -> Self {
        let mut edges = Self { row, word: 0, unseen: row[0] ^ row[0] << 1, next: [0; 2] };
        edges.skip(2);
        edges
    }

    fn skip(&mut self, count: usize) {
        for _ in 0..count {
            self.next = [self.next[1], self.find()];
        }
    }

    fn find(&mut self) -> usize {
        while self.unseen == 0 {
            let Some(&bits) = self.row.get(self.word + 1) else { return PAST_THE_END };
            self.unseen = bits ^ (bits << 1 | self.row[self.word] >> 31);
            self.word += 1;
        }
        let bit = self.unseen.trailing_zeros() as usize;
        self.unseen &= self.unseen - 1;
        32 * self.word + bit
    }

    fn is_finished(&self) -> bool {
        self.next[0] == PAST_THE_END
    }
}

// A row needs a spare bit, so that one that is solid to its end still has an edge there.
const _: () = assert!(COLUMNS < 32 * WORDS);

/// No number in an outline is as large as this, so no sum of them can overflow.
const NUMBER_LIMIT: u32 = 1 << 13;

fn write(bits: &mut BitWriter<'_>, number: u32) -> Option<()> {
    bits.write_number(number, 0)
}

fn read(bits: &mut BitReader<'_>) -> Option<u32> {
    bits.read_number(0).filter(|&number| number < NUMBER_LIMIT)
}

fn write_row(row: &MaskRow, below: &MaskRow, bits: &mut BitWriter<'_>) -> Option<()> {
    let mut edges = Edges::of(row);
    let mut lower = Edges::of(below);
    let mut last = 0;
    while !edges.is_finished() || !lower.is_finished() {
        let [edge, following] = edges.next;
        if lower.next[1] < edge {
            write(bits, EdgeChange::Drop.number())?;
            lower.skip(2);
        } else if following < lower.next[0] {
            write(bits, EdgeChange::Add.number())?;
            write(bits, (edge - last) as u32)?;
            write(bits, (following - edge) as u32)?;
            last = following;
            edges.skip(2);
        } else {
            write(bits, EdgeChange::Shift(edge as i32 - lower.next[0] as i32).number())?;
            last = edge;
            edges.skip(1);
            lower.skip(1);
        }
    }
    write(bits, EdgeChange::Shift(0).number())
}

fn read_row(below: &MaskRow, bits: &mut BitReader<'_>) -> Option<MaskRow> {
    let mut row = CLEAR_ROW;
    let mut lower = Edges::of(below);
    let mut last = 0;
    let mut is_solid = false;
    let mut add_edge = |edge: usize, last: &mut usize| {
        if is_solid {
            for (word, mask) in masks(*last as i32 - HALF_WIDTH..=edge as i32 - 1 - HALF_WIDTH) {
                row[word] |= mask;
            }
        }
        is_solid = !is_solid;
        *last = edge;
        (edge <= COLUMNS).then_some(())
    };
    loop {
        match EdgeChange::from_number(read(bits)?) {
            EdgeChange::Shift(0) if lower.is_finished() => return Some(row),
            EdgeChange::Shift(shift) => {
                add_edge(lower.next[0].checked_add_signed(shift as isize)?, &mut last)?;
                lower.skip(1);
            }
            EdgeChange::Drop => lower.skip(2),
            EdgeChange::Add => {
                for _ in 0..2 {
                    add_edge(last + read(bits)? as usize, &mut last)?;
                }
            }
        }
    }
}

/// How much of an outline has been read.
#[derive(Clone, Copy, Default)]
pub struct OutlineCursor {
    bits_read: usize,
    row: usize,
}

impl Ground {
    /// Encodes the outline into `buffer`. Returns its length, or `None` if it does not fit.
    pub fn write_outline(&self, buffer: &mut [u8]) -> Option<usize> {
        buffer.fill(0);
        let bits = &mut BitWriter { bytes: buffer, bit_count: &mut 0 };
        // The ceilings are stored because recomputed ones would differ, and they affect how much a
        // CPU thinks in a tick.
        for ceiling in self.ceilings {
            write(bits, ceiling as u32)?;
        }
        let mut below = &CLEAR_ROW;
        for row in &self.rows[..self.highest_ceiling()] {
            write_row(row, below, bits)?;
            below = row;
        }
        Some(bits.bit_count.div_ceil(8))
    }

    /// Goes on replacing the solid pixels with an outline's, for about `budget_bytes` more of it. The
    /// turf and the back walls stay as they were generated. Returns whether it has finished, or `None`
    /// if the bytes are not an outline.
    pub fn read_outline(
        &mut self,
        bytes: &[u8],
        cursor: &mut OutlineCursor,
        budget_bytes: usize,
    ) -> Option<bool> {
        let last_bit = cursor.bits_read + 8 * budget_bytes;
        let bits = &mut BitReader { bytes, bits_read: &mut cursor.bits_read };
        if *bits.bits_read == 0 {
            for ceiling in &mut self.ceilings {
                *ceiling = read(bits).filter(|&ceiling| ceiling <= HEIGHT as u32)? as i16;
            }
            self.rows.as_flattened_mut().fill(0);
            self.craters.invalidate();
        }
        for y in cursor.row..self.highest_ceiling() {
            if *bits.bits_read >= last_bit {
                cursor.row = y;
                return Some(false);
            }
            self.rows[y] = read_row(self.row(y as i32 - 1), bits)?;
        }
        self.find_floors();
        Some(true)
    }

    /// Clears each stretch of a row that is narrower than `width`, which shortens the outline.
    pub fn crumble(&mut self, width: usize) {
        self.craters.invalidate();
        for y in 0..HEIGHT {
            let row = self.rows[y as usize];
            let mut edges = Edges::of(&row);
            while !edges.is_finished() {
                let [left, right] = edges.next;
                if right - left < width {
                    self.paint(y, left as i32 - HALF_WIDTH..=right as i32 - 1 - HALF_WIDTH, false);
                }
                edges.skip(2);
            }
        }
    }

    fn highest_ceiling(&self) -> usize {
        self.ceilings.into_iter().max().unwrap_or(0) as usize
    }

    fn find_floors(&mut self) {
        for (word, floor) in self.floors.iter_mut().enumerate() {
            let is_filled = |row: &&MaskRow| match row.get(word.wrapping_sub(1)..word + 2) {
                Some(&[left, middle, right]) => left >> 31 & right & 1 == 1 && middle == u32::MAX,
                _ => false,
            };
            *floor = self.rows.iter().take_while(is_filled).count() as i16;
        }
    }
}
