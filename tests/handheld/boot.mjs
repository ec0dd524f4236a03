// What the RP2040's boot ROM does: take a UF2 into flash, check the second-stage bootloader and
// run it. `rom.mjs` has the routines that it lends to a running firmware.

/** @import { RP2040 } from 'rp2040js' */

const FLASH = 0x10000000;
const BLOCK = 512;
const PAYLOAD = 256;
const SECTOR = 4096;
const HAS_FAMILY = 0x2000;
const FAMILIES = { rp2040: 0xe48bff56, rp2350: 0xe48bff59 };

/**
 * Copies a UF2 into flash. It throws wherever a real board would silently ignore or garble it.
 * @param {RP2040} mcu
 * @param {Buffer} uf2
 * @param {keyof typeof FAMILIES} chip
 */
export function loadUf2(mcu, uf2, chip) {
  if (uf2.length === 0 || uf2.length % BLOCK !== 0) throw new Error('a UF2 is made of 512-byte blocks');
  let next = FLASH;
  for (let index = 0; index < uf2.length / BLOCK; index++) {
    const block = uf2.subarray(index * BLOCK, (index + 1) * BLOCK);
    const word = (/** @type {number} */ number) => block.readUInt32LE(4 * number);
    const address = word(3);
    /** @type {[boolean, string][]} */
    const checks = [
      [word(0) === 0x0a324655 && word(1) === 0x9e5d5157 && word(127) === 0x0ab16f30, 'its magic numbers are wrong'],
      [(word(2) & HAS_FAMILY) !== 0 && word(7) === FAMILIES[chip], `it is not for the ${chip} family`],
      [word(4) === PAYLOAD, 'its payload is not 256 bytes'],
      [word(5) === index && word(6) === uf2.length / BLOCK, 'it is misnumbered'],
      [address === next || (address > next && address % SECTOR === 0 && next % SECTOR === 0), 'it leaves a hole in a sector'],
    ];
    const failed = checks.find(([passed]) => !passed);
    if (failed) throw new Error(`UF2 block ${index}: ${failed[1]}`);
    if (address % SECTOR === 0) mcu.flash.fill(0xff, address - FLASH, address - FLASH + SECTOR);
    mcu.flash.set(block.subarray(32, 32 + PAYLOAD), address - FLASH);
    next = address + PAYLOAD;
  }
}

/**
 * CRC-32/MPEG-2.
 * @param {Uint8Array} bytes
 */
export function crc32(bytes) {
  let crc = ~0;
  for (const byte of bytes) {
    crc ^= byte << 24;
    for (let bit = 0; bit < 8; bit++) crc = crc < 0 ? (crc << 1) ^ 0x04c11db7 : crc << 1;
  }
  return crc >>> 0;
}

/**
 * Points the processor at the second-stage bootloader, if its checksum is right.
 * @param {RP2040} mcu
 */
export function boot(mcu) {
  if (crc32(mcu.flash.subarray(0, 252)) !== mcu.flashView.getUint32(252, true)) {
    throw new Error("the second-stage bootloader's checksum is wrong, so the board would come back as a USB drive");
  }
  mcu.core.SP = 0x20042000;
  mcu.core.LR = 0;
  mcu.core.PC = FLASH;
}
