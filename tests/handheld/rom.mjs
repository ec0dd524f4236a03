// The boot ROM's routines that a firmware may call: those for the flash, and the way back to the
// USB drive. Each takes the time that the real flash does, and checks what would spoil a real one.

/** @import { Chip } from './rp2040.mjs' */

const ROUTINES = 0x200;
const [SECTOR, PAGE] = [4096, 256];
/** The data sheet's typical times. */
const [ERASE_MS, PROGRAM_MS] = [45, 0.7];
const CODES = ['IF', 'EX', 'RE', 'RP', 'FC', 'CX', 'C4', 'UB', 'RB'];
const RAM = 0x20000000;

export class Rom {
  /**
   * @param {Chip} chip
   * @param {(fault: string) => void} fail
   * @param {() => void} onBootloader
   */
  constructor(chip, fail, onBootloader) {
    this.chip = chip;
    this.mcu = chip.mcu;
    this.fail = fail;
    this.onBootloader = onBootloader;
    /** Whether code and constants can be read from flash. */
    this.isFlashMapped = true;
    this.isCacheStale = false;
    // After a command that only reads, the second-stage bootloader alone brings the flash back.
    chip.onFlashSetUp?.(() => (this.isFlashMapped ||= !this.isCacheStale));
    /** @type {[number, number][]} When each write began and ended, in milliseconds. */
    this.writes = [];
  }

  /**
   * Does the routine at this address, and returns from it.
   * @param {number} address
   */
  call(address) {
    const { cache, core, rom } = this.chip;
    const [r0, r1, r2] = core.registers;
    const code = rom.routines[address] ?? CODES[(address - ROUTINES) / 4];
    switch (code) {
      case 'lookup': {
        const letters = core.registers[rom.nameRegister];
        const name = String.fromCharCode(letters & 0xff, letters >> 8);
        if (!CODES.includes(name)) this.fail(`the firmware asked the boot ROM for ${name}`);
        core.registers[0] = ROUTINES + 4 * CODES.indexOf(name) + 1;
        break;
      }
      case 'EX':
      case 'FC':
        this.isFlashMapped = code === 'FC';
        this.isCacheStale = false;
        cache.flush();
        if (!core.PM) this.fail('the flash was taken away with interrupts on');
        break;
      case 'RE':
        this.write(r0, r1, SECTOR, ERASE_MS, () => 0xff);
        break;
      case 'RP':
        if (r1 < RAM) this.fail('the flash was programmed from itself');
        this.write(r0, r2, PAGE, PROGRAM_MS, (old, index) => old & this.mcu.readUint8(r1 + index));
        break;
      case 'C4':
        for (let index = 0; index < r2; index++) this.mcu.writeUint8(r0 + index, this.mcu.readUint8(r1 + index));
        break;
      case 'RB':
        if ((r0 & 0xf) !== 2) this.fail('the boot ROM was asked to restart, but not as a drive');
        return this.onBootloader();
      case 'UB':
        return this.onBootloader();
      case undefined:
        return this.fail('the firmware jumped into the boot ROM');
    }
    core.PC = core.LR & ~1;
  }

  /**
   * @param {number} offset
   * @param {number} length
   * @param {number} unit
   * @param {number} msEach
   * @param {(old: number, index: number) => number} change
   */
  write(offset, length, unit, msEach, change) {
    const { flash } = this.mcu;
    const clock = /** @type {import('rp2040js').Simulator['clock']} */ (this.mcu.clock);
    if (this.isFlashMapped) this.fail('the flash was written while it was mapped');
    if (offset % unit !== 0 || length % unit !== 0) this.fail(`a flash write was not in whole units of ${unit} bytes`);
    for (let index = 0; index < length; index++) flash[offset + index] = change(flash[offset + index], index);
    this.isCacheStale = true;
    const startMs = clock.nanos / 1e6;
    clock.tick((length / unit) * msEach * 1e6);
    this.writes.push([startMs, clock.nanos / 1e6]);
  }
}
