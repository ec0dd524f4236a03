//! What the targets share.

use std::convert::Infallible;

use lob_core::Console;
use lob_core::save::{Flash, SECTOR_BYTES};

pub const SECTOR: usize = SECTOR_BYTES as usize;

/// A small flash in memory. `SPARE` more sectors follow its four.
pub struct Chip<'a, const SPARE: u32>(pub &'a mut [u8]);

impl<const SPARE: u32> Flash for Chip<'_, SPARE> {
    type Error = Infallible;
    const SECTORS: u32 = 4;
    const SPARE_SECTORS: u32 = SPARE;

    fn read(&mut self, offset: u32, bytes: &mut [u8]) -> Result<(), Infallible> {
        bytes.copy_from_slice(&self.0[offset as usize..][..bytes.len()]);
        Ok(())
    }

    fn program(&mut self, offset: u32, bytes: &[u8]) -> Result<(), Infallible> {
        self.0[offset as usize..].iter_mut().zip(bytes).for_each(|(held, new)| *held &= new);
        Ok(())
    }

    fn erase(&mut self, offset: u32) -> Result<(), Infallible> {
        self.0[offset as usize..][..SECTOR].fill(0xFF);
        Ok(())
    }
}

/// All that it would save.
pub fn items(console: &Console) -> Vec<Vec<u8>> {
    let mut items = Vec::new();
    console.export(|item| items.push(item.to_vec()));
    items
}
