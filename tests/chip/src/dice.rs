//! Seeded dice, so that every run times the same cases.

use rand_xoshiro::SplitMix64;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

pub struct Dice(SplitMix64);

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self(SplitMix64::seed_from_u64(seed))
    }

    pub fn between(&mut self, from: f32, to: f32) -> f32 {
        from + (to - from) * ((self.0.next_u32() >> 8) as f32 / (1 << 24) as f32)
    }

    pub fn around(&mut self, reach: f32) -> f32 {
        self.between(-reach, reach)
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.0.next_u32() as usize % choices.len()]
    }
}
