// The cache in front of the flash, which the emulator lacks. Code and constants are read through it.

/** @import { RP2040 } from 'rp2040js' */

/** To fetch one line with the stock second-stage bootloader. By the data sheets it is 56 to 66. */
export const MISS_CYCLES = 60;

const [FLASH, FLASH_END] = [0x10000000, 0x11000000];
/** The RP2040's cache is 16 KiB, in two ways of 8-byte lines. */
const SETS = 1024;

export class Cache {
  /** @param {RP2040} mcu */
  constructor(mcu) {
    this.misses = 0;
    /** Each set's lines, the more recently used first. */
    this.lines = new Int32Array(2 * SETS);
    for (const name of /** @type {const} */ (['readUint8', 'readUint16', 'readUint32'])) {
      const read = mcu[name].bind(mcu);
      mcu[name] = (address) => {
        if (address >= FLASH && address < FLASH_END) this.touch(address >> 3);
        return read(address);
      };
    }
  }

  /** @param {number} line */
  touch(line) {
    const { lines } = this;
    const set = 2 * (line & (SETS - 1));
    if (lines[set] === line) return;
    if (lines[set + 1] !== line) this.misses++;
    lines[set + 1] = lines[set];
    lines[set] = line;
  }

  /** The misses since this was last asked. */
  takeMisses() {
    const { misses } = this;
    this.misses = 0;
    return misses;
  }

  flush() {
    this.lines.fill(0);
  }
}
