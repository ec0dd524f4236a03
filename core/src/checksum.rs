//! A checksum of game state that is the same on every machine and with every compiler.

use postcard::ser_flavors::Flavor;
use serde::Serialize;

/// The version of the rules. It goes up whenever the same presses could give a different checksum.
pub const RULES: u32 = 3;

/// 32-bit FNV-1a, fed by postcard, whose encoding is fixed where that of `core::hash` is not.
struct Fnv(u32);

impl Flavor for Fnv {
    type Output = u32;

    fn try_push(&mut self, byte: u8) -> postcard::Result<()> {
        self.try_extend(&[byte])
    }

    // Inlined into every field of every game, it would fill tens of KiB.
    #[inline(never)]
    fn try_extend(&mut self, bytes: &[u8]) -> postcard::Result<()> {
        self.0 = extend(self.0, bytes);
        Ok(())
    }

    fn finalize(self) -> postcard::Result<u32> {
        Ok(self.0)
    }
}

/// The checksum of no bytes, which is FNV's offset basis.
pub(crate) const INITIAL: u32 = 0x811C_9DC5;
const PRIME: u32 = 0x0100_0193;

/// Continues the checksum `sum` over more bytes.
#[inline]
pub(crate) fn extend(sum: u32, bytes: &[u8]) -> u32 {
    bytes.iter().fold(sum, |sum, &byte| (sum ^ u32::from(byte)).wrapping_mul(PRIME))
}

/// Checksums a large array a word at a time, in a quarter of the steps. The rotation lets a word's
/// high bits reach the sum's low ones.
pub(crate) fn of_words(words: &[u32]) -> u32 {
    words.iter().fold(INITIAL, |sum, word| (sum ^ word).wrapping_mul(PRIME).rotate_left(13))
}

pub(crate) fn checksum(state: &impl Serialize) -> u32 {
    // Only a sequence of unknown length can fail, and no state holds one.
    postcard::serialize_with_flavor(state, Fnv(INITIAL)).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_checksum_is_fnv_1a() {
        assert_eq!(super::checksum(b"foobar"), 0xBF9C_F968);
    }

    /// Without the rotation, the top bits of any two words would cancel.
    #[test]
    fn a_stripe_down_one_column_of_words_changes_their_checksum() {
        for blank in [0, u32::MAX] {
            for bit in 0..32 {
                let mut words = [blank; 23 * 40];
                let before = super::of_words(&words);
                for row in 0..40 {
                    words[23 * row] ^= 1 << bit;
                    assert_ne!(super::of_words(&words), before, "bit {bit}, to row {row}");
                }
            }
        }
    }
}
