//! Any bytes as the save's flash. It must open, and then keep what is saved to it, or be left alone.

#![no_main]

use std::convert::Infallible;

use lob_core::Console;
use lob_core::save::{Flash, Found, SECTOR_BYTES, Store};

const SECTOR: usize = SECTOR_BYTES as usize;
/// Each sector takes this much of the input for its start, and a byte for its end.
const SHARE: usize = 255;

struct Chip<'a>(&'a mut [u8]);

impl Flash for Chip<'_> {
    type Error = Infallible;
    const SECTORS: u32 = 4;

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

fn items(console: &Console) -> Vec<Vec<u8>> {
    let mut items = Vec::new();
    console.export(|item| items.push(item.to_vec()));
    items
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut flash = [0xFF; 4 * SECTOR];
    for (sector, share) in flash.chunks_mut(SECTOR).zip(bytes.chunks(SHARE + 1)) {
        let start = &share[..share.len().min(SHARE)];
        sector[..start.len()].copy_from_slice(start);
        sector[SECTOR - 1] = share.get(SHARE).copied().unwrap_or(0xFF);
    }
    let [mut first, mut second] = [(); 2].map(|()| Box::new(Console::new(1)));
    let mut store = Store::open(Chip(&mut flash), &mut first).unwrap();
    first.import(&[2, 1, 0x55]).unwrap();
    store.save(&first).unwrap();
    if store.found() != Found::Newer {
        Store::open(Chip(&mut flash), &mut second).unwrap();
        assert_eq!(items(&first), items(&second));
    }
});
