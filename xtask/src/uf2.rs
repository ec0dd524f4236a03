//! The UF2 format, which a board's bootloader takes as a file dropped on its drive.

pub const FLASH: u32 = 0x1000_0000;
const PAYLOAD: usize = 256;
const BLOCK: usize = 512;
const START: [u32; 2] = [0x0A32_4655, 0x9E5D_5157];
const END: u32 = 0x0AB1_6F30;
const HAS_FAMILY: u32 = 0x2000;

/// Packs one unbroken image. With no holes in it, no sector is left half-erased.
pub fn pack(image: &[u8], family: u32) -> Vec<u8> {
    let count = image.len().div_ceil(PAYLOAD) as u32;
    let block = |(index, payload): (u32, &[u8])| {
        let header = [
            START[0],
            START[1],
            HAS_FAMILY,
            FLASH + index * PAYLOAD as u32,
            PAYLOAD as u32,
            index,
            count,
            family,
        ];
        let mut block: Vec<u8> =
            header.into_iter().flat_map(u32::to_le_bytes).chain(payload.iter().copied()).collect();
        block.resize(BLOCK - 4, 0);
        block.extend(END.to_le_bytes());
        block
    };
    (0..).zip(image.chunks(PAYLOAD)).flat_map(block).collect()
}
