// A whole handheld: the chip, its panel and its buttons, with a clock that counts cycles.

import { GPIOPinState, RP2040 } from 'rp2040js';

import { Cache, MISS_CYCLES } from './cache.mjs';
import { Lamp } from './lamp.mjs';
import { Panel } from './panel.mjs';
import { ROM_END, Rom } from './rom.mjs';
import { connect } from './wire.mjs';

/** @import { Board } from './boards.mjs' */

const RAM = 0x20000000;
const HARD_FAULT = 3;
const [TIMER, WATCHDOG] = [0x40054, 0x40058];
/** Where a hung firmware is left spinning, in RAM that it does not use. */
const SPIN = 0x20041000;

/** @typedef {{onWatchdogTrigger: () => void, scratchData: Uint32Array, reason: number, timer: {enable: boolean}}} Watchdog */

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
    /** @type {import('./profile.mjs').Profile | undefined} */
    this.profile = undefined;
    /** @type {'watchdog' | 'bootloader' | undefined} What has stopped the firmware. */
    this.ending = undefined;
    this.isRunning = false;
    /** How far the chip's timer is ahead of the time since power-on. */
    this.timerAheadNanos = 0;

    const fail = (/** @type {string} */ fault) => this.fail(fault);
    this.panel = new Panel(() => this.nowMs, fail, (startMs) => this.onFrame(startMs));
    connect(this.mcu, board, this.panel, fail);
    const lamp = (/** @type {number} */ pin) => new Lamp(this.mcu.gpio[pin], () => this.nowMs);
    this.backlight = lamp(board.panel.backlight);
    this.led = (board.led ?? []).map(lamp);
    this.cache = new Cache(this.mcu);
    this.rom = new Rom(this.mcu, this.cache, fail, () => this.end('bootloader'));
    this.watchdog = /** @type {Watchdog} */ (/** @type {unknown} */ (this.mcu.peripherals[WATCHDOG]));
    this.watchdog.onWatchdogTrigger = () => {
      // The emulator would go on firing it, with no time passing.
      this.watchdog.timer.enable = false;
      this.end('watchdog');
    };
    const timerClock = Object.defineProperty({}, 'nanos', { get: () => this.mcu.clock.nanos + this.timerAheadNanos });
    Object.assign(this.mcu.peripherals[TIMER], { clock: timerClock });
    this.setBattery(3900, false);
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

  get isVisible() {
    return this.panel.visible && this.backlight.isLit;
  }

  /** @param {'watchdog' | 'bootloader'} ending */
  end(ending) {
    [this.ending, this.isRunning] = [ending, false];
  }

  /** The same handheld after a watchdog's reset, which leaves flash, RAM and its own registers. */
  restarted() {
    const next = new Handheld(this.board);
    next.mcu.flash.set(this.mcu.flash);
    next.mcu.sram.set(this.mcu.sram);
    next.watchdog.scratchData.set(this.watchdog.scratchData);
    next.watchdog.reason = this.watchdog.reason;
    return next;
  }

  /**
   * Sends the main loop to an address, or into a loop with no end. Interrupts go on working.
   * @param {number | null} address
   */
  derail(address) {
    const { core } = this.mcu;
    if (core.IPSR !== 0 || core.PM) return this.at(this.nowMs + 0.01, () => this.derail(address));
    this.mcu.writeUint16(SPIN, 0xe7fe);
    [core.PC, core.waiting] = [address ?? SPIN, false];
  }

  /** @param {number | null} hz The panel's own rate, or null if its TE pin is dead. */
  refreshAt(hz) {
    const { panel, board } = this;
    if (hz === null || board.te === undefined) return;
    const pin = this.mcu.gpio[board.te];
    const refresh = (/** @type {number} */ count) => {
      if (panel.state.marks && panel.state.awake) {
        panel.markMs = this.nowMs;
        pin.setInputValue(true);
        this.at(this.nowMs + 1, () => pin.setInputValue(false));
      }
      this.at(((count + 1) * 1000) / hz, () => refresh(count + 1));
    };
    refresh(0);
  }

  /**
   * @param {number} millivolts
   * @param {boolean} charging
   */
  setBattery(millivolts, charging) {
    const { battery } = this.board;
    if (!battery) return;
    this.mcu.adc.channelValues[0] = Math.round((millivolts / 3 / 3300) * 4096);
    this.mcu.gpio[battery.usb].setInputValue(charging);
    // With no USB the charger's pin means nothing, so it is left looking as if it were charging.
    this.mcu.gpio[battery.charger].setInputValue(false);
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
    const { cache, mcu, profile, rom } = this;
    const { core } = mcu;
    const clock = /** @type {import('rp2040js').Simulator['clock']} */ (mcu.clock);
    this.isRunning = !this.ending;
    this.at(ms, () => (this.isRunning = false));
    while (this.isRunning) {
      if (core.waiting) {
        clock.tick(clock.nanosToNextAlarm);
        continue;
      }
      const address = core.registers[15];
      if (core.IPSR === HARD_FAULT) return this.fail('the processor faulted');
      if (address < ROM_END) {
        rom.call(address);
        if (this.faults.size > 0) return;
        continue;
      }
      if (!rom.isFlashMapped && address < RAM) return this.fail('code ran from the flash while it was being written');
      const ownCycles = core.executeInstruction();
      const misses = cache.takeMisses();
      const cycles = ownCycles + misses * MISS_CYCLES;
      const nanos = (cycles * 1e9) / mcu.clkSys;
      this.busyNanos += nanos;
      if (core.registers[13] < this.lowestStackPointer) this.lowestStackPointer = core.registers[13];
      profile?.count(address, cycles, misses);
      clock.tick(nanos);
    }
  }

  /** The deepest that the stack has been, in bytes. The vector table's first word is its top. */
  get deepestStack() {
    return this.mcu.flashView.getUint32(0x100, true) - this.lowestStackPointer;
  }

  /** Checks what must be so once the firmware has started. */
  inspect() {
    if (!this.backlight.isLit) this.fail('the backlight is off');
    if (!this.panel.state.on || !this.panel.state.awake) this.fail('the panel is asleep or switched off');
    if (this.lowestStackPointer < RAM) this.fail('the stack overflowed');
    for (const [button, pin] of Object.entries(this.board.buttons)) {
      const { pullupEnabled, pulldownEnabled } = this.mcu.gpio[pin];
      if (!pullupEnabled || pulldownEnabled) this.fail(`button ${button} has no pull-up`);
    }
  }
}
