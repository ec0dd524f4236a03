// The RP2040, on rp2040js. `rp2350.mjs` gives the other chip the same face.

import { RP2040 } from 'rp2040js';

import { boot } from './boot.mjs';
import { Cache } from './cache.mjs';

/**
 * @typedef {object} Watchdog
 * @property {() => void} onWatchdogTrigger
 * @property {Uint32Array} scratchData
 * @property {number} reason
 * @property {{enable: boolean, frequency: number}} timer
 */

/**
 * @typedef {object} Chip
 * @property {RP2040} mcu
 * @property {RP2040['core']} core
 * @property {Pick<Cache, 'takeMisses' | 'flush'>} cache
 * @property {object} timer
 * @property {Watchdog} watchdog
 * @property {number} usbInterrupt
 * @property {number} vectorTable Its offset in flash.
 * @property {{end: number, routines: Record<number, string>, nameRegister: number}} rom The routines at fixed addresses, and where the lookup takes a name.
 * @property {(listener: () => void) => void} [onFlashSetUp] Listens for the flash being set up for code to run from.
 * @property {() => void} boot Does what the boot ROM does, up to the firmware's first instruction.
 * @property {() => void} overflow Enters the hard fault handler, as at the end of the stack.
 * @property {() => string[]} inspect Returns what is wrongly set up.
 */

const RAM = 0x20000000;
const [TIMER, WATCHDOG, XIP_CTRL] = [0x40054, 0x40058, 0x14000];
const [SSI, SSI_READ_COMMAND] = [0x18000, 0xf4];
const [ROM_TABLE, ROM_LOOKUP] = [0x80, 0x100];
const [VECTOR_TABLE, HARD_FAULT] = [0x100, 3];
const [PWM_SLICE_BYTES, PWM_COMPARE, DREQ_PWM_WRAP0] = [0x14, 0x0c, 24];

/**
 * Has the flash chip answer the command for its unique id: four bytes of nothing, and then eight.
 * @param {RP2040} mcu
 */
function addUniqueId(mcu) {
  const [DATA, READ_UNIQUE_ID] = [0x60, 0x4b];
  const ssi = mcu.peripherals[SSI];
  const [read, write] = [ssi.readUint32.bind(ssi), ssi.writeUint32.bind(ssi)];
  /** @type {number[]} */
  let answer = [];
  ssi.readUint32 = (offset) => (offset === DATA ? answer.shift() : undefined) ?? read(offset);
  ssi.writeUint32 = (offset, value) => {
    if (offset === DATA && (value & 0xff) === READ_UNIQUE_ID) answer = [...Buffer.from('00000000e660583883265c2f', 'hex')];
    write(offset, value);
  };
}

/**
 * @param {(fault: string) => void} fail
 * @returns {Chip}
 */
export function rp2040(fail) {
  const mcu = new RP2040();
  const { core, pwm } = mcu;
  mcu.logger = {
    debug() {},
    // The emulator only logs SEV, and an executor that wakes itself would sleep through it.
    info: (_, message) => void (core.eventRegistered ||= message === 'SEV'),
    warn: (_, message) => void (/invalid memory|undefined address|not implemented/.test(message) && fail(message)),
    error: (_, message) => fail(message),
  };
  mcu.bootrom[0x14 / 4] = ROM_TABLE;
  mcu.bootrom[0x18 / 4] = ROM_LOOKUP + 1;
  // The emulator has no cache controller. Idle, it reads as zero.
  mcu.peripherals[XIP_CTRL] = { readUint32: () => 0, writeUint32() {}, writeUint32Atomic() {} };
  addUniqueId(mcu);
  // A PWM slice asks for one transfer at each wrap, where the emulator would never stop asking.
  const writePwm = pwm.writeUint32.bind(pwm);
  pwm.writeUint32 = (offset, value) => {
    if (offset % PWM_SLICE_BYTES === PWM_COMPARE) mcu.dma.clearDREQ(DREQ_PWM_WRAP0 + Math.floor(offset / PWM_SLICE_BYTES));
    writePwm(offset, value);
  };
  // The emulator looks for a peripheral before it tries RAM, which is slow.
  const writeAnywhere = mcu.writeUint32.bind(mcu);
  mcu.writeUint32 = (address, value) => {
    if (address >= RAM && address + 4 <= RAM + mcu.sram.length) mcu.sramView.setUint32(address - RAM, value, true);
    else writeAnywhere(address, value);
  };
  return {
    mcu,
    core,
    cache: new Cache(mcu),
    timer: mcu.peripherals[TIMER],
    watchdog: /** @type {Watchdog} */ (/** @type {unknown} */ (mcu.peripherals[WATCHDOG])),
    usbInterrupt: 5,
    vectorTable: VECTOR_TABLE,
    rom: { end: 0x4000, routines: { [ROM_LOOKUP]: 'lookup' }, nameRegister: 1 },
    onFlashSetUp(listener) {
      const ssi = mcu.peripherals[SSI];
      const write = ssi.writeUint32.bind(ssi);
      ssi.writeUint32 = (offset, value) => {
        write(offset, value);
        if (offset === SSI_READ_COMMAND) listener();
      };
    },
    boot: () => boot(mcu),
    overflow() {
      core.IPSR = HARD_FAULT;
      core.PC = mcu.flashView.getUint32(VECTOR_TABLE + 4 * HARD_FAULT, true) & ~1;
    },
    inspect: () => [],
  };
}
