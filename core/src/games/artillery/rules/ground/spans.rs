//! Which pixels a disc covers, and which bits of a row hold them.

use core::ops::{Range, RangeInclusive};

use super::HALF_WIDTH;

pub fn half_chord_squared(radius: i32, offset: i32) -> i32 {
    (radius * (radius + 1) - 1 - offset * offset).max(0)
}

/// Yields each offset from a disc's centre, from the edge inwards, with half of the chord there.
pub fn chords(radius: i32) -> impl Iterator<Item = (i32, i32)> {
    // Each chord is a little longer than the last, so stepping to it is quicker than a square root.
    let mut half = 0;
    (0..radius + 1).rev().map(move |offset| {
        let square = half_chord_squared(radius, offset);
        while (half + 1) * (half + 1) <= square {
            half += 1;
        }
        (offset, half)
    })
}

/// The first and the last bit of the part of `columns` that is in the world.
#[inline(always)]
pub fn bits(columns: RangeInclusive<i32>) -> Option<(usize, usize)> {
    let first = (*columns.start()).max(-HALF_WIDTH) + HALF_WIDTH;
    let last = (*columns.end()).min(HALF_WIDTH) + HALF_WIDTH;
    (first <= last).then_some((first as usize, last as usize))
}

/// The words that hold the part of `columns` that is in the world.
#[inline(always)]
pub fn words(columns: RangeInclusive<i32>) -> Range<usize> {
    bits(columns).map_or(0..0, |(first, last)| first / 32..last / 32 + 1)
}

/// Yields each word that holds part of `columns`, with a mask of those columns' bits.
#[inline(always)]
pub fn masks(columns: RangeInclusive<i32>) -> impl Iterator<Item = (usize, u32)> {
    let (mut next, last) = bits(columns).unwrap_or((1, 0));
    core::iter::from_fn(move || {
        if next > last {
            return None;
        }
        let word = next / 32;
        let mut mask = u32::MAX << (next % 32);
        next = 32 * word + 32;
        if next > last {
            mask &= u32::MAX >> (31 - last % 32);
        }
        Some((word, mask))
    })
}
