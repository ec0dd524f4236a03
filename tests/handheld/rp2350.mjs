// The RP2350, on rp2350js, with the face of rp2040js and mends to its peripherals. Its real boot ROM
// starts the image. Its cycle counts are rough, so it shows what the firmware does and not how fast.

import { RP2350 } from 'rp2350js';

import { mendProcessor } from './m33.mjs';

/** @import { Chip } from './rp2040.mjs' */

const [FLASH, RAM] = [0x10000000, 0x20000000];
const [PSM, IO_BANK0, PLL_SYS, TIMER0, XIP_CTRL] = [0x40018, 0x40028, 0x40050, 0x400b0, 0x400c8];
const HARD_FAULT = 3;
/** `flash_select_xip_read_mode` in this ROM. The code that it leaves in boot RAM, to run after a flash write, jumps there. */
const SELECT_READ_MODE = 0x4f4;
/** The ROM reaches an image in a few tens of thousands. */
const MAX_BOOT_STEPS = 1e6;

/**
 * The registers for GPIO interrupts: six words each of raw, enabled, forced and resulting bits, four to a pin.
 * @param {any} mcu
 */
function mendPinInterrupts(mcu) {
  const [FIRST, END, WORDS] = [0x230, 0x290, 6];
  const [RAW, ENABLED, FORCED] = [0, 1, 2];
  const io = mcu.peripherals[IO_BANK0];
  const [read, write] = [io.readUint32.bind(io), io.writeUint32.bind(io)];
  /** @type {(offset: number) => {kind: number, pins: any[]}} */
  const decode = (offset) => {
    const word = (offset - FIRST) / 4;
    return { kind: Math.floor(word / WORDS), pins: mcu.gpio.slice(8 * (word % WORDS), 8 * (word % WORDS) + 8) };
  };
  io.readUint32 = (/** @type {number} */ offset) => {
    if (offset < FIRST || offset >= END) return read(offset);
    const { kind, pins } = decode(offset);
    const fields = pins.map(({ irqStatus, irqEnableMask, irqForceMask }) => {
      return [irqStatus, irqEnableMask, irqForceMask, (irqStatus & irqEnableMask) | irqForceMask][kind];
    });
    return fields.reduce((word, field, index) => word | (field << (4 * index)), 0) >>> 0;
  };
  io.writeUint32 = (/** @type {number} */ offset, /** @type {number} */ value) => {
    if (offset < FIRST || offset >= END) return write(offset, value);
    const { kind, pins } = decode(offset);
    pins.forEach((pin, index) => {
      if (kind === RAW) pin.updateIRQValue((io.rawWriteValue >>> (4 * index)) & 0xf);
      if (kind === ENABLED) pin.irqEnableMask = (value >>> (4 * index)) & 0xf;
      if (kind === FORCED) pin.irqForceMask = (value >>> (4 * index)) & 0xf;
    });
    mcu.updateIOInterrupt();
  };
}

/**
 * The priority registers are at the wrong address, and the one that triggers an interrupt is missing.
 * @param {any} mcu
 */
function mendInterruptController(mcu) {
  const [PRIORITIES, COUNT, TRIGGER] = [0xe400, 52, 0xef00];
  const { ppb } = mcu;
  const [core] = mcu.core;
  const state = ppb.coreState[0];
  const priorities = Buffer.alloc(COUNT);
  const isPriority = (/** @type {number} */ offset) => offset >= PRIORITIES && offset < PRIORITIES + COUNT;
  const [read, write] = [ppb.readUint32ViaCore.bind(ppb), ppb.writeUint32ViaCore.bind(ppb)];
  ppb.readUint32ViaCore = (/** @type {number} */ offset) => (isPriority(offset) ? priorities.readUInt32LE(offset - PRIORITIES) : read(offset, 0));
  ppb.writeUint32ViaCore = (/** @type {number} */ offset, /** @type {number} */ value) => {
    if (offset === TRIGGER) {
      state.nvicPending[value >> 5] |= 1 << (value & 31);
    } else if (isPriority(offset)) {
      priorities.writeUInt32LE(value >>> 0, offset - PRIORITIES);
      // The emulator drops the lowest of a priority's four bits. The firmware uses only the top few levels.
      priorities.forEach((byte, index) => (state.nvicPriority[index] = Math.min(2 * (byte >> 4), 14)));
    } else {
      return write(offset, value, 0);
    }
    core.interruptsUpdated = true;
  };
}

/**
 * embassy resets the second core, and waits to read back that it has.
 * @param {any} mcu
 */
function mendPowerStates(mcu) {
  const FORCE_OFF = 4;
  const psm = mcu.peripherals[PSM];
  const [read, write] = [psm.readUint32.bind(psm), psm.writeUint32.bind(psm)];
  let forcedOff = 0;
  psm.readUint32 = (/** @type {number} */ offset) => (offset === FORCE_OFF ? forcedOff : read(offset));
  psm.writeUint32 = (/** @type {number} */ offset, /** @type {number} */ value) => (offset === FORCE_OFF ? (forcedOff = value) : write(offset, value));
}

/**
 * Puts an id in the first four rows of the one-time memory, which are read two to a word.
 * @param {any} mcu
 */
function addChipId(mcu) {
  const OTP_DATA = 0x40130;
  const otp = mcu.peripherals[OTP_DATA];
  const read = otp.readUint32.bind(otp);
  otp.readUint32 = (/** @type {number} */ offset) => [0x83265c2f, 0xe6605838][offset / 4] ?? read(offset);
}

/**
 * @param {(fault: string) => void} fail
 * @returns {Chip}
 */
export function rp2350(fail) {
  /** @type {any} The mends reach into parts that the package's types keep private. */
  const mcu = new RP2350({ coreArch: 'arm' });
  const [core] = mcu.core;
  const { regs } = core;
  mcu.logger = { debug() {}, info() {}, warn() {}, error: (/** @type {string} */ _, /** @type {string} */ message) => fail(message) };
  mcu.sramView = new DataView(mcu.sram.buffer);
  mcu.flashView = new DataView(mcu.flash.buffer);
  // Only the RP2040's counts down twice a microsecond.
  mcu.watchdog.timer.frequency = 1e6;
  // The cache's controller is missing. Idle, it reads as zero.
  mcu.peripherals[XIP_CTRL].readUint32 = () => 0;
  // The second core is never started.
  mcu.setInterrupt = (/** @type {number} */ number, /** @type {boolean} */ level) => core.setInterrupt(number, level);
  mendPinInterrupts(mcu);
  mendInterruptController(mcu);
  mendPowerStates(mcu);
  addChipId(mcu);
  mendProcessor(core);
  Object.defineProperties(core, {
    registers: { value: regs.r },
    IPSR: { get: () => regs.ipsr },
    PM: { get: () => regs.primask !== 0 },
    LR: { get: () => regs.lr },
  });
  return {
    mcu,
    core,
    cache: { takeMisses: () => 0, flush() {} },
    timer: mcu.peripherals[TIMER0],
    watchdog: mcu.watchdog,
    usbInterrupt: 14,
    vectorTable: 0,
    rom: { end: 0x8000, routines: { [mcu.readUint16(0x16) & ~1]: 'lookup', [SELECT_READ_MODE]: 'XM' }, nameRegister: 0 },
    boot() {
      for (let steps = 0; regs.pc < FLASH || regs.pc >= RAM; steps++) {
        if (steps > MAX_BOOT_STEPS) throw new Error('the boot ROM did not start the image, so the board would come back as a USB drive');
        mcu.clock.tick((core.executeInstruction() * 1e9) / mcu.clkSys);
      }
    },
    overflow() {
      regs.sp = regs.msplim;
      regs.xpsr = (regs.xpsr & ~0x1ff) | HARD_FAULT;
      regs.pc = mcu.flashView.getUint32(4 * HARD_FAULT, true) & ~1;
    },
    inspect() {
      const faults = [];
      if (regs.msplim !== RAM) faults.push("the stack's limit is not set");
      // The emulator keeps to this speed whatever it is told.
      if (mcu.peripherals[PLL_SYS].foutpostdiv !== mcu.clkSys) faults.push('the system clock is not 125 MHz');
      return faults;
    },
  };
}
