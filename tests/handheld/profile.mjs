// Where the processor's time goes, by address.

/** @import { RP2040 } from 'rp2040js' */

export class Profile {
  /** @param {RP2040} mcu */
  constructor(mcu) {
    this.mcu = mcu;
    /** @type {Map<number, {address: number, cycles: number, misses: number, first_ms: number, last_ms: number}>} */
    this.rows = new Map();
  }

  /**
   * Counts an instruction that has just run.
   * @param {number} address
   * @param {number} cycles With the wait for its misses.
   * @param {number} misses
   */
  count(address, cycles, misses) {
    const ms = this.mcu.clock.nanos / 1e6;
    let row = this.rows.get(address);
    if (!row) this.rows.set(address, (row = { address, cycles: 0, misses: 0, first_ms: ms, last_ms: ms }));
    row.cycles += cycles;
    row.misses += misses;
    row.last_ms = ms;
  }
}
