//! Course codes. A code holds the seed and the choices of a mode's round, so a friend who enters it
//! gets the same round.
//!
//! Codes are shared and saved, so each must mean the same in every release.

use core::fmt;

use serde::Serialize;

use super::Level;
use crate::random::Random;

/// A course code, as the pause menu shows it: `7K2QX`, or `7K2QX-3` if any choice is not the default.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct CourseCode {
    pub(crate) seed: CourseSeed,
    pub(crate) choices: Choices,
}

impl CourseCode {
    pub(crate) const ZERO: Self = Self { seed: CourseSeed(0), choices: Choices::DEFAULT };
    /// The characters of a code. It leaves out letters that could be taken for digits.
    pub(crate) const ALPHABET: &str = "0123456789ABCDEFGHJKMNPQRSTVWXYZ";
    pub(crate) const SEED_LENGTH: usize = 5;
    pub(crate) const LENGTH: usize = 11;

    /// Reads a code in either case. No code has an I, L or O, so they are read as the digits that
    /// they look like.
    ///
    /// ```
    /// use lob_core::CourseCode;
    ///
    /// assert_eq!(CourseCode::parse("zoaj9").unwrap().to_string(), "Z0AJ9");
    /// assert_eq!(CourseCode::parse("Z0AJ9-3f").unwrap().to_string(), "Z0AJ9-3F");
    /// assert_eq!(CourseCode::parse("Z0AJ"), None);
    /// ```
    pub fn parse(text: &str) -> Option<Self> {
        let (seed, choices) = text.split_once('-').unwrap_or((text, "0"));
        let room = Self::LENGTH - Self::SEED_LENGTH;
        if seed.len() != Self::SEED_LENGTH || !(1..=room).contains(&choices.len()) {
            return None;
        }
        let mut digits = [0; Self::LENGTH];
        for (digit, letter) in digits.iter_mut().zip(seed.bytes().chain(choices.bytes())) {
            let letter = match letter.to_ascii_uppercase() {
                b'I' | b'L' => b'1',
                b'O' => b'0',
                other => other,
            };
            *digit = Self::ALPHABET.bytes().position(|known| known == letter)? as u8;
        }
        Some(Self::from_digits(digits))
    }

    /// Builds a code from each character's index in the alphabet. The choices are written lowest
    /// digit first, so that those left at their defaults are zeros at the end, and can be left off.
    pub(crate) fn from_digits(digits: [u8; Self::LENGTH]) -> Self {
        let append = |number: u32, &digit: &u8| number << 5 | u32::from(digit & 31);
        let (seed, choices) = digits.split_at(Self::SEED_LENGTH);
        Self {
            seed: CourseSeed(seed.iter().fold(0, append)),
            choices: Choices(choices.iter().rev().fold(0, append)),
        }
    }

    pub(crate) fn digits(self) -> [u8; Self::LENGTH] {
        core::array::from_fn(|index| {
            let shifted = match index.checked_sub(Self::SEED_LENGTH) {
                None => self.seed.0 >> (5 * (Self::SEED_LENGTH - 1 - index)),
                Some(index) => self.choices.0 >> (5 * index),
            };
            (shifted & 31) as u8
        })
    }
}

impl fmt::Display for CourseCode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let digits = self.digits();
        let used = digits.iter().rposition(|&digit| digit != 0).map_or(0, |last| last + 1);
        for (index, &digit) in digits[..used.max(Self::SEED_LENGTH)].iter().enumerate() {
            if index == Self::SEED_LENGTH {
                f.write_str("-")?;
            }
            f.write_str(&Self::ALPHABET[digit.into()..][..1])?;
        }
        Ok(())
    }
}

/// The seed in a code's first five characters, which generates the ground, the wind and the
/// platforms.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct CourseSeed(u32);

impl CourseSeed {
    const SESSION_BITS: u32 = 20;
    const ROUND_BITS: u32 = 5;
    const MASK: u32 = (1 << (Self::SESSION_BITS + Self::ROUND_BITS)) - 1;
    /// Multiplying by `SHUFFLE` makes one round's code unlike the next, and `UNSHUFFLE` undoes it.
    const SHUFFLE: u32 = 0x013C_6EF5;
    const UNSHUFFLE: u32 = Self::SHUFFLE.wrapping_pow(Self::MASK >> 2) & Self::MASK;

    /// The seed of a console's `round`th round, counting from 1.
    pub fn of_round(console_seed: u64, round: u32) -> Self {
        let folded =
            (0..4).fold(0, |folded, part| folded ^ console_seed >> (Self::SESSION_BITS * part));
        let plain = ((folded as u32) << Self::ROUND_BITS).wrapping_add(round & 31)
            ^ (round >> Self::ROUND_BITS).wrapping_mul(Self::SHUFFLE) << Self::ROUND_BITS;
        Self(plain.wrapping_mul(Self::SHUFFLE) & Self::MASK)
    }

    /// Returns `None` if the number does not fit in five characters.
    pub fn from_number(number: u32) -> Option<Self> {
        (number <= Self::MASK).then_some(Self(number))
    }

    pub fn number(self) -> u32 {
        self.0
    }

    /// The seed of the next match in a series, so that one code gives the whole series.
    pub fn next_in_series(self) -> Self {
        Self(Random::at_step(self.0, 0, 0).bits() & Self::MASK)
    }

    pub fn random(self) -> Random {
        let plain = self.0.wrapping_mul(Self::UNSHUFFLE) & Self::MASK;
        let round = plain & ((1 << Self::ROUND_BITS) - 1);
        Random::new(u64::from(plain >> Self::ROUND_BITS) | u64::from(round) << 40)
    }
}

/// What a try at a stage with a rival keeps in its course code's [`Choices`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum StageChoices {
    /// The try is a fight that release 0.2.0 saved. It keeps that release's ground, and has no seed.
    Released,
    /// The try follows its seed. `skipped` is the position of an earlier fight that the player has
    /// not won, and so has no prize from.
    Seeded { skipped: Option<usize> },
}

impl StageChoices {
    pub fn pack(self) -> Choices {
        match self {
            Self::Released => Choices::DEFAULT,
            Self::Seeded { skipped } => Choices(skipped.map_or(1, |position| position as u32 + 2)),
        }
    }

    pub fn unpack(choices: Choices) -> Self {
        match choices.0 {
            0 => Self::Released,
            number => Self::Seeded { skipped: (number as usize).checked_sub(2) },
        }
    }
}

/// A round's choices, such as the CPU's level or a match's rules, packed into one number.
///
/// Each choice is a digit with a base of its own, and its default is 0. The CPU's level is the lowest
/// digit in every game, and each game says what the others are.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Choices(u32);

impl Choices {
    pub const DEFAULT: Self = Self(0);
    const LEVELS: u32 = Level::ALL.len() as u32;

    /// Returns `None` if the number does not fit in six characters.
    pub fn from_number(number: u32) -> Option<Self> {
        (number < 1 << 30).then_some(Self(number))
    }

    pub fn number(self) -> u32 {
        self.0
    }

    /// Packs a game's own choices, each below its base, above the level.
    pub fn pack<const N: usize>(level: Level, digits: [usize; N], bases: [usize; N]) -> Self {
        let pairs = digits.into_iter().zip(bases).rev();
        let number = pairs.fold(0, |number, (digit, base)| number * base + digit);
        Self(number as u32 * Self::LEVELS + level as u32)
    }

    /// The game's own choices, as they were [packed](Self::pack).
    pub fn unpack<const N: usize>(self, bases: [usize; N]) -> [usize; N] {
        let mut number = (self.0 / Self::LEVELS) as usize;
        bases.map(|base| {
            let digit = number % base;
            number /= base;
            digit
        })
    }

    pub fn level(self) -> Level {
        Level::ALL[(self.0 % Self::LEVELS) as usize]
    }

    pub fn with_level(self, level: Level) -> Self {
        Self(self.0 - self.level() as u32 + level as u32)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn unshuffle_is_the_inverse_of_shuffle() {
        assert_eq!(CourseSeed::SHUFFLE.wrapping_mul(CourseSeed::UNSHUFFLE) & CourseSeed::MASK, 1);
    }

    #[test]
    fn a_code_reads_as_it_was_dialled_without_the_zeros_at_its_end() {
        let written = |digits| CourseCode::from_digits(digits).to_string();
        assert_eq!(written([31, 0, 10, 18, 0, 0, 0, 0, 0, 0, 0]), "Z0AJ0");
        assert_eq!(written([31, 0, 10, 18, 9, 0, 15, 0, 0, 0, 0]), "Z0AJ9-0F");
    }

    #[test]
    fn a_code_is_five_characters_of_the_alphabet_and_perhaps_up_to_six_more() {
        for text in ["", "ABCD", "ABCDEF", "ABCDU", "ABC D", "ABCé", "ABCDE-", "ABCDE-1234567"] {
            assert_eq!(CourseCode::parse(text), None, "{text}");
        }
        assert_eq!(CourseCode::parse("ilo1z-l23456").unwrap().to_string(), "1101Z-123456");
    }

    #[test]
    fn the_level_is_the_lowest_digit_of_the_choices() {
        let choices = Choices::pack(Level::Ace, [2, 4], [3, 5]);
        assert_eq!(choices.number(), 3 + 4 * (2 + 3 * 4));
        assert_eq!((choices.level(), choices.unpack([3, 5])), (Level::Ace, [2, 4]));
    }

    #[test]
    fn ten_thousand_rounds_never_repeat_a_course() {
        let seeds = (1..=10_000).map(|round| CourseSeed::of_round(u64::MAX - 5, round).0);
        assert_eq!(seeds.collect::<std::collections::BTreeSet<_>>().len(), 10_000);
    }
}
