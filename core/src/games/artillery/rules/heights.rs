//! Thirty-two heights that can all be compared with one other at once.

/// Enough for any height in the world.
const BITS: usize = 9;

/// Word `n` holds bit `n` of each one's height over the least, so a comparison takes a few steps and not thirty-two.
#[derive(Clone, Copy)]
pub struct Heights {
    planes: [u32; BITS],
    pub least: i32,
    pub greatest: i32,
}

impl Heights {
    pub const ZERO: Self = Self { planes: [0; BITS], least: 0, greatest: 0 };

    pub fn new(heights: impl Iterator<Item = i32>) -> Self {
        let mut all = Self { least: i32::MAX, ..Self::ZERO };
        let mut columns = [0; 32];
        for (column, height) in columns.iter_mut().zip(heights) {
            *column = height.clamp(0, (1 << BITS) - 1);
        }
        for height in columns {
            all.least = all.least.min(height);
            all.greatest = all.greatest.max(height);
        }
        for (column, height) in columns.into_iter().enumerate() {
            let mut bits = (height - all.least) as u32;
            for plane in &mut all.planes {
                if bits == 0 {
                    break;
                }
                *plane |= (bits & 1) << column;
                bits >>= 1;
            }
        }
        all
    }

    /// A bit for each that is greater than `y`.
    #[inline(always)]
    pub fn above(&self, y: i32) -> u32 {
        if y < self.least {
            return u32::MAX;
        }
        if y >= self.greatest {
            return 0;
        }
        let mut above = 0;
        let mut bits = y - self.least;
        let mut range = self.greatest - self.least;
        for plane in &self.planes {
            above = if bits & 1 == 1 { above & plane } else { above | plane };
            bits >>= 1;
            range >>= 1;
            if range == 0 {
                break;
            }
        }
        above
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::Random;

    #[test]
    fn it_agrees_with_comparing_one_by_one() {
        let mut random = Random::new(1);
        for _ in 0..50 {
            let least = random.between(0, 200);
            let range = 1 << random.between(0, 8);
            let heights = [(); 32].map(|()| least + random.between(0, range));
            let all = Heights::new(heights.into_iter());
            for y in -5..520 {
                let expected: u32 =
                    (0..32).map(|column| u32::from(heights[column] > y) << column).sum();
                assert_eq!(all.above(y), expected);
            }
        }
    }
}
