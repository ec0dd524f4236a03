// A whole handheld: the chip, its panel and its buttons, with a clock that counts cycles.

import { GPIOPinState, RP2040 } from 'rp2040js';

import { boot, loadUf2 } from './boot.mjs';
import { Panel } from './panel.mjs';
import { connect } from './wire.mjs';

/** @import { Board } from './boards.mjs' */

const RAM = 0x20000000;
const ROM_END = 0x4000;
const HARD_FAULT = 3;

export class Handheld {
  /** @param {Board} board */
  constructor(board) {
    this.board = board;
    this.mcu = new RP2040();
    /** @type {Map<string, number>} Each fault, and when it first happened. */
    this.faults = new Map();
    /** @type {(startMs: number) => void} */
    this.onFrame = () => {};
    this.busyNanos = 0;
    this.lowestStackPointer = Infinity;
    /** @type {Map<number, number> | undefined} Cycles by address, while profiling. */
    this.profile = undefined;

    const fail = (/** @type {string} */ fault) => this.fail(fault);
    this.panel = new Panel(() => this.nowMs, fail, (startMs) => this.onFrame(startMs));
    connect(this.mcu, board, this.panel, fail);
    this.mcu.logger = {
      debug() {},
      // The emulator only logs SEV, and an executor that wakes itself would sleep through it.
      info: (_, message) => void (this.mcu.core.eventRegistered ||= message === 'SEV'),
      warn: (_, message) => void (/invalid memory|undefined address|not implemented/.test(message) && fail(message)),
      error: (_, message) => fail(message),
    };
    const buttons = Object.values(board.buttons);
    for (const pin of buttons) this.mcu.gpio[pin].setInputValue(true);
    for (const pin of [...buttons, ...board.inputs]) {
      this.mcu.gpio[pin].addListener((state) => {
        if (state === GPIOPinState.High || state === GPIOPinState.Low) fail(`GPIO ${pin} is an input, and was driven`);
      });
    }
  }

  get nowMs() {
    return this.mcu.clock.nanos / 1e6;
  }

  /** @param {string} fault */
  fail(fault) {
    if (!this.faults.has(fault)) this.faults.set(fault, this.nowMs);
  }

  /** @param {Buffer} uf2 */
  flash(uf2) {
    loadUf2(this.mcu, uf2);
    boot(this.mcu);
  }

  /**
   * @param {number} ms
   * @param {() => void} action
   */
  at(ms, action) {
    this.mcu.clock.createAlarm(action).schedule((ms - this.nowMs) * 1e6);
  }

  /**
   * @param {string} button
   * @param {boolean} down
   */
  setButton(button, down) {
    this.mcu.gpio[this.board.buttons[button]].setInputValue(!down);
  }

  /** @param {number} ms */
  runUntil(ms) {
    const { mcu, profile } = this;
    const { core } = mcu;
    const clock = /** @type {import('rp2040js').Simulator['clock']} */ (mcu.clock);
    let running = true;
    this.at(ms, () => (running = false));
    while (running) {
      if (core.waiting) {
        clock.tick(clock.nanosToNextAlarm);
        continue;
      }
      const address = core.registers[15];
      if (address < ROM_END || core.IPSR === HARD_FAULT) {
        return this.fail(address < ROM_END ? 'the firmware called the boot ROM' : 'the processor faulted');
      }
      const cycles = core.executeInstruction();
      const nanos = (cycles * 1e9) / mcu.clkSys;
      this.busyNanos += nanos;
      if (core.registers[13] < this.lowestStackPointer) this.lowestStackPointer = core.registers[13];
      profile?.set(address, (profile.get(address) ?? 0) + cycles);
      clock.tick(nanos);
    }
  }

  /** The deepest that the stack has been, in bytes. The vector table's first word is its top. */
  get deepestStack() {
    return this.mcu.flashView.getUint32(0x100, true) - this.lowestStackPointer;
  }

  /** Checks what must be so once the firmware has started. */
  inspect() {
    if (!this.panel.lit) this.fail('the backlight is off');
    if (!this.panel.state.on || !this.panel.state.awake) this.fail('the panel is asleep or switched off');
    if (this.lowestStackPointer < RAM) this.fail('the stack overflowed');
    for (const [button, pin] of Object.entries(this.board.buttons)) {
      const { pullupEnabled, pulldownEnabled } = this.mcu.gpio[pin];
      if (!pullupEnabled || pulldownEnabled) this.fail(`button ${button} has no pull-up`);
    }
  }
}
