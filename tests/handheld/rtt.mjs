// Reads the log as a debug probe does: from a ring buffer in the chip's RAM.

/** @import { RP2040 } from 'rp2040js' */

const RAM = 0x20000000;
/** Offsets of the first channel's fields in the control block. */
const [BUFFER, SIZE, WRITE, READ] = [28, 32, 36, 40];

export class Probe {
  /** @param {RP2040} mcu */
  constructor(mcu) {
    this.mcu = mcu;
    this.block = -1;
    /** @type {number[]} */
    this.bytes = [];
  }

  poll() {
    const { sram, sramView } = this.mcu;
    if (this.block < 0) this.block = Buffer.from(sram.buffer).indexOf('SEGGER RTT\0');
    if (this.block < 0) return;
    const field = (/** @type {number} */ offset) => sramView.getUint32(this.block + offset, true);
    if (field(WRITE) >= field(SIZE)) return;
    for (let read = field(READ); read !== field(WRITE); read = (read + 1) % field(SIZE)) {
      this.bytes.push(sram[field(BUFFER) - RAM + read]);
    }
    sramView.setUint32(this.block + READ, field(WRITE), true);
  }

  /** Does what a real probe does on attaching: asks the firmware to wait whenever the ring is full. */
  askToBlock() {
    const FLAGS = 44;
    this.poll();
    this.mcu.sramView.setUint32(this.block + FLAGS, 2, true);
  }
}
