//! A checksum of game state that is the same on every machine and with every compiler.

use postcard::ser_flavors::Flavor;
use serde::Serialize;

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

/// Where a checksum starts.
pub(crate) const OF_NOTHING: u32 = 0x811C_9DC5;

/// The checksum of what `sum` is of, and then these bytes.
#[inline]
pub(crate) fn extend(sum: u32, bytes: &[u8]) -> u32 {
    bytes.iter().fold(sum, |sum, &byte| (sum ^ u32::from(byte)).wrapping_mul(0x0100_0193))
}

pub(crate) fn checksum(state: &impl Serialize) -> u32 {
    // Only a sequence of unknown length can fail, and no state holds one.
    postcard::serialize_with_flavor(state, Fnv(OF_NOTHING)).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    #[test]
    fn it_is_fnv_1a() {
        assert_eq!(super::checksum(b"foobar"), 0xBF9C_F968);
    }
}
