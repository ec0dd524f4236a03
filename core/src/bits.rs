//! Numbers as runs of bits, highest bit first.

/// The most bits in a number. That is over four hours in milliseconds, and leaves room to add to it.
const MAX_NUMBER_BITS: u32 = 24;

/// The bits in a short code for one of `count` choices, and how many choices have one.
fn truncated_binary(count: u32) -> (u32, u32) {
    let width = count.ilog2();
    (width, (2 << width) - count)
}

/// Writes into bytes that start as zeros. Each method returns `None` if there is no room, or the number is too large.
pub struct BitWriter<'a> {
    pub bytes: &'a mut [u8],
    pub bit_count: &'a mut usize,
}

impl BitWriter<'_> {
    #[inline(never)]
    pub fn write(&mut self, value: u32, width: u32) -> Option<()> {
        for place in (0..width).rev() {
            let byte = self.bytes.get_mut(*self.bit_count / 8)?;
            *byte |= ((value >> place & 1) as u8) << (7 - *self.bit_count % 8);
            *self.bit_count += 1;
        }
        Some(())
    }

    /// Writes one of `count` choices in truncated binary, where the first few take a bit less.
    pub fn write_index(&mut self, index: u32, count: u32) -> Option<()> {
        let (width, short_count) = truncated_binary(count);
        if index < short_count {
            self.write(index, width)
        } else {
            self.write(index + short_count, width + 1)
        }
    }

    /// Writes an Exp-Golomb code, in which a smaller number takes fewer bits.
    pub fn write_number(&mut self, number: u32, order: u32) -> Option<()> {
        let shifted = number.checked_add(1 << order).filter(|sum| sum >> MAX_NUMBER_BITS == 0)?;
        let width = shifted.ilog2() + 1;
        self.write(0, width - 1 - order)?;
        self.write(shifted, width)
    }
}

/// Each method returns `None` at the end of the bytes.
pub struct BitReader<'a> {
    pub bytes: &'a [u8],
    pub bits_read: &'a mut usize,
}

impl BitReader<'_> {
    pub fn read_flag(&mut self) -> Option<bool> {
        let bit = self.bytes.get(*self.bits_read / 8)? >> (7 - *self.bits_read % 8) & 1;
        *self.bits_read += 1;
        Some(bit == 1)
    }

    pub fn read(&mut self, width: u32) -> Option<u32> {
        (0..width).try_fold(0, |value, _| Some(value << 1 | u32::from(self.read_flag()?)))
    }

    pub fn read_index(&mut self, count: u32) -> Option<u32> {
        let (width, short_count) = truncated_binary(count);
        let start = self.read(width)?;
        Some(if start < short_count { start } else { (start << 1 | self.read(1)?) - short_count })
    }

    pub fn read_number(&mut self, order: u32) -> Option<u32> {
        let mut width = order;
        while !self.read_flag()? {
            width = Some(width + 1).filter(|&width| width < MAX_NUMBER_BITS)?;
        }
        Some((1 << width | self.read(width)?) - (1 << order))
    }
}
