// Mends to rp2350js's Cortex-M33. Its decoder cannot be replaced, so each instruction that it gets
// wrong is caught on the way in, or corrected on the way out.

import { conditionPassed } from 'rp2350js';

import { Fpu } from './fpu.mjs';

const [LR, PC, FIRST_INTERRUPT] = [14, 15, 16];
const BLX_LR = 0x47f0;

/**
 * Runs a 32-bit integer instruction if it is one that the emulator gets wrong, and returns whether it was.
 * @param {any} core
 * @param {number} first
 * @param {number} second
 * @param {boolean} passes Whether its condition holds.
 */
function runInteger(core, first, second, passes) {
  /** @type {Uint32Array} */
  const r = core.regs.r;
  const n = first & 0xf;
  const t = second >> 12;
  const d = (second >> 8) & 0xf;
  if ((first & 0xffd0) === 0xfbc0 && (second & 0xf0) === 0) {
    // UMLAL and SMLAL.
    if (!passes) return true;
    const widen = (/** @type {number} */ value) => BigInt(first & 0x20 ? value : value | 0);
    const sum = widen(r[n]) * widen(r[second & 0xf]) + ((BigInt(r[d]) << 32n) | BigInt(r[t]));
    r[t] = Number(BigInt.asUintN(32, sum));
    r[d] = Number(BigInt.asUintN(32, sum >> 32n));
  } else if ((first & 0xffd0) === 0xf380 && second < 0x8000) {
    // USAT.
    const shift = (t << 2) | ((second >> 6) & 3);
    const value = first & 0x20 ? r[n] >> shift : r[n] << shift;
    if (passes) r[d] = Math.min(Math.max(value, 0), 2 ** (second & 0x1f) - 1);
  } else if (((first & 0xfbff) === 0xf20f || (first & 0xfbff) === 0xf2af) && second < 0x8000) {
    // ADR.
    const offset = ((first & 0x400) << 1) | (t << 8) | (second & 0xff);
    if (passes) r[d] = ((r[PC] + 4) & ~3) + (first & 0x80 ? -offset : offset);
  } else if ((first & 0xffe0) === 0xe840 && t !== PC) {
    // LDREX and STREX, whose offset it ignores.
    if (!passes) return true;
    const address = r[n] + 4 * (second & 0xff);
    if (first & 0x10) {
      r[t] = core.chip.readUint32(address);
    } else {
      core.chip.writeUint32(address, r[t]);
      r[d] = 0;
    }
  } else if ((first & 0xfff0) === 0xe8c0 && (second & 0xfe0) === 0xfc0) {
    // STLEXB and STLEXH, which it takes for stores of a word.
    if (!passes) return true;
    core.chip[second & 0x10 ? 'writeUint16' : 'writeUint8'](r[n], r[t]);
    r[second & 0xf] = 0;
  } else {
    return false;
  }
  return true;
}

/**
 * For an ADCS or SBCS, the registers of its first operand and of its result.
 * @param {number} first
 * @param {number} second
 * @param {boolean} isInBlock In an IT block, the short forms set no flags.
 */
function carryingRegisters(first, second, isInBlock) {
  if ((first & 0xffc0) === 0x4140 || (first & 0xffc0) === 0x4180) return isInBlock ? undefined : [first & 7, first & 7];
  const isWide = (first & 0xffd0) === 0xeb50 || ((first & 0xfbd0) === 0xf150 && second < 0x8000);
  return isWide ? [first & 0xf, (second >> 8) & 0xf] : undefined;
}

/** @param {any} core */
export function mendProcessor(core) {
  const { chip, regs } = core;
  /** @type {Uint32Array} */
  const r = regs.r;
  const fpu = new Fpu(core);
  const [execute, enter, leave, setInterrupt] = ['executeInstruction', 'exceptionEntry', 'exceptionReturn', 'setInterrupt'].map((name) =>
    core[name].bind(core),
  );
  /** @type {boolean[]} Each interrupt's line. One that is still high after its handler comes again. */
  const levels = [];
  let returnCode = 0;

  core.fireSEV = () => (core.eventRegistered = true);
  core.setInterrupt = (/** @type {number} */ number, /** @type {boolean} */ level) => {
    levels[number] = level;
    setInterrupt(number, level);
  };
  core.exceptionEntry = (/** @type {number} */ number) => {
    fpu.save();
    enter(number);
  };
  // It is put off until the instruction is over, whose IT block would otherwise spoil the one that was interrupted.
  core.exceptionReturn = (/** @type {number} */ code) => (returnCode = code);
  const finishReturn = () => {
    const number = regs.ipsr - FIRST_INTERRUPT;
    leave(returnCode);
    returnCode = 0;
    fpu.restore();
    if (levels[number]) setInterrupt(number, true);
  };

  core.executeInstruction = () => {
    if (core.waiting) return 1;
    if (core.interruptsUpdated && core.checkForInterrupts()) return 12;
    const first = chip.readUint16(r[PC]);
    const second = first >= 0xe800 ? chip.readUint16(r[PC] + 2) : 0;
    const block = regs.itState;
    const passes = block === 0 || conditionPassed(regs, block >> 4);
    const isFloat = (first & 0xec00) === 0xec00 && (second & 0x0e00) === 0x0a00;
    if (isFloat || (first >= 0xe800 && runInteger(core, first, second, passes))) {
      if (isFloat && passes) fpu.run(first, second);
      r[PC] += 4;
      if (block !== 0) regs.itState = block & 7 ? (block & 0xe0) | ((block << 1) & 0x1f) : 0;
      return 1;
    }

    const carrying = passes ? carryingRegisters(first, second, block !== 0) : undefined;
    const left = carrying ? r[carrying[0]] : 0;
    const carry = Number(regs.C);
    const link = r[LR];
    const cycles = execute();
    // It sets LR before it reads where to go.
    if (first === BLX_LR && passes) r[PC] = link;
    if (carrying) {
      // It adds the carry to an operand first, which can overflow. The result tells what was added.
      const result = r[carrying[1]];
      const right = (result - left - carry) >>> 0;
      regs.C = left + right + carry !== result;
      regs.V = (left | 0) + (right | 0) + carry !== (result | 0);
    }
    // A load into PC is a branch, or a return from an exception.
    if (r[PC] & 1) core.bxWritePC(r[PC]);
    if (returnCode !== 0) finishReturn();
    return cycles;
  };
}
