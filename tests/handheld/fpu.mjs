// The Cortex-M33's single-precision unit, in place of rp2350js's. Registers are kept as bits, since
// a compiler also uses them to move integers. An instruction that is not here throws.

import { conditionPassed } from 'rp2350js';

const PC = 15;
const [LESS, EQUAL, GREATER, UNORDERED] = [0x8, 0x6, 0x2, 0x3];
/** The conditions that VSEL has: EQ, VS, GE and GT. */
const SELECTIONS = [0, 6, 10, 12];
const FULL_ACCESS = 3 << 20;

export class Fpu {
  /** @param {any} core */
  constructor(core) {
    this.core = core;
    this.bits = new Uint32Array(32);
    this.floats = new Float32Array(this.bits.buffer);
    this.status = 0;
    /** @type {{bits: Uint32Array, status: number}[]} What each exception under way would have put on the stack. */
    this.saved = [];
  }

  save() {
    this.saved.push({ bits: this.bits.slice(0, 16), status: this.status });
  }

  restore() {
    const saved = this.saved.pop();
    if (!saved) return;
    this.bits.set(saved.bits);
    this.status = saved.status;
  }

  /**
   * @param {number} first
   * @param {number} second
   */
  run(first, second) {
    if ((this.core.ppb().cpacr & FULL_ACCESS) !== FULL_ACCESS) throw new Error('the FPU was used before it was switched on');
    let isKnown = true;
    if ((first & 0xffe0) === 0xec40) this.movePair(first, second);
    else if ((first & 0xfe00) === 0xec00) this.loadOrStore(first, second);
    else if (second & 0x100) isKnown = false;
    else if (second & 0x10) this.move(first, second);
    else isKnown = this.compute(first, second);
    if (!isKnown) throw new Error(`the FPU has no instruction ${first.toString(16)} ${second.toString(16)}`);
  }

  /**
   * A register's place among the singles, from its four-bit field and its extra bit.
   * @param {number} field
   * @param {number} extra
   * @param {number} isDouble
   */
  static place(field, extra, isDouble) {
    return isDouble ? 2 * (((extra & 1) << 4) | (field & 0xf)) : ((field & 0xf) << 1) | (extra & 1);
  }

  /**
   * @param {number} first
   * @param {number} second
   */
  movePair(first, second) {
    const { r } = this.core.regs;
    const m = Fpu.place(second, second >> 5, second & 0x100);
    [second >> 12, first & 0xf].forEach((register, index) => {
      if (first & 0x10) r[register] = this.bits[m + index];
      else this.bits[m + index] = r[register];
    });
  }

  /**
   * @param {number} first
   * @param {number} second
   */
  loadOrStore(first, second) {
    const { chip, regs } = this.core;
    const n = first & 0xf;
    const d = Fpu.place(second >> 12, first >> 6, second & 0x100);
    const base = n === PC ? (regs.r[PC] + 4) & ~3 : regs.r[n];
    const moved = base + (first & 0x80 ? 4 : -4) * (second & 0xff);
    const address = first & 0x100 ? moved : base;
    const isOneRegister = (first & 0x120) === 0x100;
    const words = isOneRegister ? 1 + ((second >> 8) & 1) : second & 0xff;
    for (let index = 0; index < words; index++) {
      if (first & 0x10) this.bits[d + index] = chip.readUint32(address + 4 * index);
      else chip.writeUint32(address + 4 * index, this.bits[d + index]);
    }
    if (first & 0x20) regs.r[n] = moved;
  }

  /**
   * Between a core register, and a single or the status.
   * @param {number} first
   * @param {number} second
   */
  move(first, second) {
    const { regs } = this.core;
    const t = second >> 12;
    const n = Fpu.place(first, second >> 7, 0);
    const isStatus = (first & 0xe0) === 0xe0;
    if (!(first & 0x10)) {
      if (isStatus) this.status = regs.r[t];
      else this.bits[n] = regs.r[t];
    } else if (isStatus && t === PC) {
      regs.xpsr = (regs.xpsr & 0x0fffffff) | (this.status & 0xf0000000);
    } else {
      regs.r[t] = isStatus ? this.status : this.bits[n];
    }
  }

  /**
   * A double holds enough bits that rounding its result again gives the single's.
   * @param {number} first
   * @param {number} second
   */
  compute(first, second) {
    const { bits, floats } = this;
    const d = Fpu.place(second >> 12, first >> 6, 0);
    const n = Fpu.place(first, second >> 7, 0);
    const m = Fpu.place(second, second >> 5, 0);
    const [left, right] = [floats[n], floats[m]];
    const isNegated = (second & 0x40) !== 0;
    const product = Math.fround(isNegated ? -(left * right) : left * right);
    if ((first & 0xff80) === 0xfe00) {
      bits[d] = bits[conditionPassed(this.core.regs, SELECTIONS[(first >> 4) & 3]) ? n : m];
      return true;
    }
    switch (first & 0xffb0) {
      case 0xee00:
        floats[d] += product;
        return true;
      case 0xee10:
        floats[d] = product - floats[d];
        return true;
      case 0xee20:
        floats[d] = product;
        return true;
      case 0xee30:
        floats[d] = isNegated ? left - right : left + right;
        return true;
      case 0xee80:
        floats[d] = left / right;
        return true;
      case 0xfe80: {
        const numbers = [left, right].filter((value) => !Number.isNaN(value));
        floats[d] = numbers.length === 0 ? NaN : Math[isNegated ? 'min' : 'max'](...numbers);
        return true;
      }
      case 0xfeb0:
        // VRINTP and VRINTM.
        floats[d] = first & 1 ? Math.floor(right) : Math.ceil(right);
        return (first & 0xe) === 0xa;
      case 0xeeb0:
        if (second & 0x40) return this.computeFromOne(((first & 0xf) << 1) | ((second >> 7) & 1), d, m);
        // VMOV of a constant.
        bits[d] = ((first & 8) << 28) | (first & 4 ? 0x3e000000 : 0x40000000) | ((first & 3) << 23) | ((second & 0xf) << 19);
        return true;
      default:
        return false;
    }
  }

  /**
   * @param {number} operation
   * @param {number} d
   * @param {number} m
   */
  computeFromOne(operation, d, m) {
    const { bits, floats } = this;
    const value = floats[m];
    const saturate = (/** @type {number} */ least, /** @type {number} */ most) => Math.min(Math.max(Math.trunc(value) || 0, least), most);
    if (operation === 0x00) bits[d] = bits[m];
    else if (operation === 0x01) bits[d] = bits[m] & 0x7fffffff;
    else if (operation === 0x02) bits[d] = bits[m] ^ 0x80000000;
    else if (operation === 0x03) floats[d] = Math.sqrt(value);
    else if (operation >> 2 === 2) this.compare(floats[d], operation & 2 ? 0 : value);
    else if (operation === 0x0d) floats[d] = Math.trunc(value);
    else if (operation === 0x10) floats[d] = bits[m];
    else if (operation === 0x11) floats[d] = bits[m] | 0;
    else if (operation === 0x19) bits[d] = saturate(0, 2 ** 32 - 1);
    else if (operation === 0x1b) bits[d] = saturate(-(2 ** 31), 2 ** 31 - 1);
    else return false;
    return true;
  }

  /**
   * @param {number} left
   * @param {number} right
   */
  compare(left, right) {
    let flags = UNORDERED;
    if (left < right) flags = LESS;
    if (left === right) flags = EQUAL;
    if (left > right) flags = GREATER;
    this.status = (this.status & 0x0fffffff) | (flags << 28);
  }
}
