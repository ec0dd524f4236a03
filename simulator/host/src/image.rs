//! A save file's bytes: a header, and an image of a handheld's flash.

use std::convert::Infallible;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use lob_core::Console;
use lob_core::save::{Flash, Found, SECTOR_BYTES, Store};

const MAGIC: &[u8; 8] = b"lob-save";
const FORMAT: u32 = 2;
const ERASED: u8 = 0xFF;
const IMAGE_BYTES: usize = (Image::SECTORS * SECTOR_BYTES) as usize;
const HEADER_BYTES: usize = 16;

pub struct Image(Vec<u8>);

impl Flash for Image {
    type Error = Infallible;
    const SECTORS: u32 = 32;

    fn read(&mut self, offset: u32, bytes: &mut [u8]) -> Result<(), Infallible> {
        bytes.copy_from_slice(&self.0[offset as usize..][..bytes.len()]);
        Ok(())
    }

    fn program(&mut self, offset: u32, bytes: &[u8]) -> Result<(), Infallible> {
        self.0[offset as usize..].iter_mut().zip(bytes).for_each(|(held, new)| *held &= new);
        Ok(())
    }

    fn erase(&mut self, offset: u32) -> Result<(), Infallible> {
        self.0[offset as usize..][..SECTOR_BYTES as usize].fill(ERASED);
        Ok(())
    }
}

impl Image {
    pub fn blank() -> Self {
        Self::unpack(&[]).0
    }

    /// The image in a file's bytes, as much of it as there is, and what the header says of it.
    pub fn unpack(file: &[u8]) -> (Self, Found) {
        let (header, body) = file.split_at(file.len().min(HEADER_BYTES));
        let found = match format(file) {
            _ if file.is_empty() => Found::Nothing,
            Some(format) if format > FORMAT => Found::Newer,
            Some(format @ 1..)
                if header == Self::header(format, body) && body.len() <= IMAGE_BYTES =>
            {
                Found::Save
            }
            _ => Found::Damaged,
        };
        let mut image = if found == Found::Newer { Vec::new() } else { body.to_vec() };
        image.resize(IMAGE_BYTES, ERASED);
        (Self(image), found)
    }

    /// As they would be in a handheld's flash.
    pub fn bytes(&self) -> &[u8] {
        &self.0
    }

    pub fn pack(&self) -> Vec<u8> {
        let body =
            &self.0[..self.0.iter().rposition(|&byte| byte != ERASED).map_or(0, |last| last + 1)];
        [&Self::header(FORMAT, body), body].concat()
    }

    fn header(format: u32, body: &[u8]) -> Vec<u8> {
        [&MAGIC[..], &format.to_le_bytes(), &crc32fast::hash(body).to_le_bytes()].concat()
    }
}

/// The number in its header, or `None` if it is not a save of Lob's.
pub fn format(file: &[u8]) -> Option<u32> {
    file.strip_prefix(MAGIC)?.first_chunk().map(|bytes| u32::from_le_bytes(*bytes))
}

/// Whether nothing says that it ever was a save: neither its header, nor the label in its image.
pub fn is_foreign(file: &[u8]) -> bool {
    if file.starts_with(MAGIC) || MAGIC.starts_with(file) {
        return false;
    }
    let store = Store::open(Image::unpack(file).0, &mut Box::new(Console::new(0)));
    !store.is_ok_and(|store| store.found() != Found::Nothing)
}

/// Enough of a file to tell whether it is a save.
pub fn read(path: &Path) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?.take(2 * IMAGE_BYTES as u64).read_to_end(&mut bytes)?;
    Ok(bytes)
}
