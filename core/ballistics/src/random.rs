//! Seeded cases for the unit tests.

use rand_xoshiro::Xoshiro128PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

pub struct Random(Xoshiro128PlusPlus);

impl Random {
    pub fn new(seed: u64) -> Self {
        Self(Xoshiro128PlusPlus::seed_from_u64(seed))
    }

    pub fn bits(&mut self) -> u32 {
        self.0.next_u32()
    }

    /// From `low` to `high`, both included. They must be under 65,536 apart.
    pub fn between(&mut self, low: i32, high: i32) -> i32 {
        let count = (high - low + 1) as u32;
        low + (((self.bits() >> 16) * count) >> 16) as i32
    }

    /// Above 0, and up to 1.
    pub fn unit(&mut self) -> f32 {
        ((self.bits() >> 8) + 1) as f32 / (1 << 24) as f32
    }
}
