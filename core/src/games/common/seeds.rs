//! Where each round's world comes from: a short code, which a friend can enter to get the same.

use serde::Serialize;

use crate::random::Random;

const SEED_BITS: u32 = 20;
const ROUND_BITS: u32 = 5;
const MASK: u32 = (1 << (SEED_BITS + ROUND_BITS)) - 1;
/// Multiplying by one of these is undone by the other. It makes one round's code unlike the next.
const SHUFFLE: u32 = 0x013C_6EF5;
const UNSHUFFLE: u32 = SHUFFLE.wrapping_pow(MASK >> 2) & MASK;

/// A course code. Codes are shared and saved, so each must give the same stream for good.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub(crate) struct Code(u32);

impl Code {
    pub const LENGTH: usize = 5;
    /// No letter that could be taken for a digit.
    pub const ALPHABET: &str = "0123456789ABCDEFGHJKMNPQRSTVWXYZ";

    /// `None` if it is more than five characters' worth.
    pub fn from_number(number: u32) -> Option<Self> {
        (number <= MASK).then_some(Self(number))
    }

    pub fn number(self) -> u32 {
        self.0
    }

    /// From each character's place in the alphabet.
    pub fn from_places(places: [u8; Self::LENGTH]) -> Self {
        Self(places.iter().fold(0, |code, &place| code << 5 | u32::from(place & 31)))
    }

    pub fn places(self) -> [u8; Self::LENGTH] {
        core::array::from_fn(|index| (self.0 >> (5 * (Self::LENGTH - 1 - index)) & 31) as u8)
    }

    pub fn random(self) -> Random {
        let plain = self.0.wrapping_mul(UNSHUFFLE) & MASK;
        let seed = plain >> ROUND_BITS;
        let round = plain & ((1 << ROUND_BITS) - 1);
        Random::new(u64::from(seed) | u64::from(round) << 40)
    }
}

impl core::fmt::Display for Code {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        let letter = |place: u8| &Self::ALPHABET[place.into()..][..1];
        self.places().into_iter().try_for_each(|place| f.write_str(letter(place)))
    }
}

/// Hands each new round a code of its own, all from one seed.
#[derive(Clone, Copy, Debug, Serialize)]
pub(crate) struct Seeds {
    pub seed: u64,
    rounds: u32,
    /// One that the player has entered, which every round then uses.
    pub entered: Option<Code>,
    /// The present round's, or the last one's.
    pub latest: Code,
}

impl Seeds {
    pub const fn new(seed: u64) -> Self {
        Self { seed, rounds: 0, entered: None, latest: Code(0) }
    }

    /// Seeds that give the present course again.
    pub fn repeating(&self) -> Self {
        Self { entered: Some(self.latest), ..*self }
    }

    pub fn next(&mut self) -> Random {
        self.rounds = self.rounds.wrapping_add(1);
        let folded = (0..4).fold(0, |folded, part| folded ^ self.seed >> (SEED_BITS * part)) as u32;
        let plain = (folded << ROUND_BITS).wrapping_add(self.rounds & 31)
            ^ (self.rounds >> ROUND_BITS).wrapping_mul(SHUFFLE) << ROUND_BITS;
        self.latest = self.entered.unwrap_or(Code(plain.wrapping_mul(SHUFFLE) & MASK));
        self.latest.random()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_shuffle_is_undone() {
        assert_eq!(SHUFFLE.wrapping_mul(UNSHUFFLE) & MASK, 1);
    }

    #[test]
    fn a_code_reads_as_it_was_entered() {
        assert_eq!(Code::from_places([31, 0, 10, 18, 9]).to_string(), "Z0AJ9");
    }

    #[test]
    fn ten_thousand_rounds_never_repeat_a_course() {
        let mut seeds = Seeds::new(u64::MAX - 5);
        let codes: std::collections::BTreeSet<u32> =
            (0..10_000).map(|_| (seeds.next(), seeds.latest.0).1).collect();
        assert_eq!(codes.len(), 10_000);
    }
}
