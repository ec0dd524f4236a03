// Where the processor's time goes, by address, and what the flash's cache would add on a real chip.

/** @import { RP2040 } from 'rp2040js' */

const [FLASH, FLASH_END] = [0x10000000, 0x11000000];
/** The RP2040's cache is 16 KiB, in two ways of 8-byte lines. */
const SETS = 1024;

export class Profile {
  /** @param {RP2040} mcu */
  constructor(mcu) {
    this.mcu = mcu;
    /** @type {Map<number, {address: number, cycles: number, misses: number, first_ms: number, last_ms: number}>} */
    this.rows = new Map();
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
    const set = 2 * (line % SETS);
    if (lines[set] === line) return;
    if (lines[set + 1] !== line) this.misses++;
    lines[set + 1] = lines[set];
    lines[set] = line;
  }

  /**
   * Counts an instruction that has just run.
   * @param {number} address
   * @param {number} cycles
   */
  count(address, cycles) {
    const ms = this.mcu.clock.nanos / 1e6;
    let row = this.rows.get(address);
    if (!row) this.rows.set(address, (row = { address, cycles: 0, misses: 0, first_ms: ms, last_ms: ms }));
    row.cycles += cycles;
    row.misses += this.misses;
    row.last_ms = ms;
    this.misses = 0;
  }
}
