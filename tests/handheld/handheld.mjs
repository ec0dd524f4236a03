// A whole handheld: the chip, its panel and its buttons, with a clock that counts cycles.

import { GPIOPinState } from 'rp2040js';

import { BUTTONS, outputs } from './board.mjs';
import { MISS_CYCLES } from './cache.mjs';
import { Lamp } from './lamp.mjs';
import { Panel } from './panel.mjs';
import { Rom } from './rom.mjs';
import { rp2040 } from './rp2040.mjs';
import { connect } from './wire.mjs';

/** @import { Board } from './board.mjs' */

const RAM = 0x20000000;
const HARD_FAULT = 3;
const FOUR_MILLIAMPS = 1;
const GPIO_COUNT = 30;
const FIRST_ADC_PIN = 26;
/** Where a hung firmware is left spinning, in RAM that it does not use. */
const SPIN = 0x20041ff0;

/** Only the Pico 2 needs the second emulator, which is slow to load. */
const CHIPS = { rp2040: async () => rp2040, rp2350: async () => (await import('./rp2350.mjs')).rp2350 };

/** @param {Board} board */
export async function newHandheld(board) {
  return new Handheld(board, await CHIPS[board.chip]());
}

export class Handheld {
  /**
   * @param {Board} board
   * @param {typeof rp2040} newChip
   */
  constructor(board, newChip) {
    this.board = board;
    this.newChip = newChip;
    this.chip = newChip((fault) => this.fail(fault));
    this.mcu = this.chip.mcu;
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
    this.isMeantToOverflow = false;
    /** What the ADC reads while the battery's divider is connected. */
    this.batteryReading = 0;
    /** How far the chip's timer is ahead of the time since power-on. */
    this.timerAheadNanos = 0;

    const fail = (/** @type {string} */ fault) => this.fail(fault);
    this.panel = new Panel(board.display, () => this.nowMs, fail, (startMs) => this.onFrame(startMs));
    connect(this.mcu, board.display, this.panel, fail);
    const lamps = board.lamps.map(({ pin, is_active_low: isActiveLow }) => new Lamp(this.mcu.gpio[pin], () => this.nowMs, isActiveLow));
    /** With no pin, the backlight is always on. */
    this.backlight = lamps.find((_, index) => board.lamps[index].kind === 'Backlight');
    if (this.backlight) this.backlight.onSwitchedOn = () => this.panel.state.on || fail('the backlight came on before DISPON');
    this.led = lamps.filter((lamp) => lamp !== this.backlight);
    this.speaker = board.sound?.Speaker === undefined ? undefined : new Lamp(this.mcu.gpio[board.sound.Speaker], () => this.nowMs);
    this.rom = new Rom(this.chip, fail, () => this.end('bootloader'));
    this.watchdog = this.chip.watchdog;
    this.watchdog.onWatchdogTrigger = () => {
      // The emulator would go on firing it, with no time passing.
      this.watchdog.timer.enable = false;
      this.end('watchdog');
    };
    // Whole microseconds, as on the chip. Given a fraction, the emulator fires an alarm early, and the firmware can then lose it.
    const timerNanos = () => Math.floor((this.mcu.clock.nanos + this.timerAheadNanos) / 1000) * 1000;
    const timerClock = Object.defineProperty({}, 'nanos', { get: timerNanos });
    Object.assign(this.chip.timer, { clock: timerClock });
    this.setBattery(3900, false);
    const connectPin = board.battery?.connect ?? null;
    if (connectPin !== null) this.mcu.gpio[connectPin].addListener(() => this.updateAdc());
    for (const pin of board.buttons) this.mcu.gpio[pin].setInputValue(true);
    for (let pin = 0; pin < GPIO_COUNT; pin++) {
      if (outputs(board).includes(pin)) continue;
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
    return this.panel.visible && this.backlight?.isLit !== false;
  }

  /** @param {'watchdog' | 'bootloader'} ending */
  end(ending) {
    [this.ending, this.isRunning] = [ending, false];
  }

  /** The same handheld after a watchdog's reset, which leaves flash, RAM and its own registers. */
  restarted() {
    const next = new Handheld(this.board, this.newChip);
    next.mcu.flash.set(this.mcu.flash);
    next.mcu.sram.set(this.mcu.sram);
    next.watchdog.scratchData.set(this.watchdog.scratchData);
    next.watchdog.reason = this.watchdog.reason;
    return next;
  }

  /**
   * Sends the main loop to an address, into a loop with no end, or down its stack. Interrupts go on working.
   * @param {'hang' | 'overflow' | {jump: number}} failure
   */
  provoke(failure) {
    const { core } = this.chip;
    if (core.IPSR !== 0 || core.PM) return this.at(this.nowMs + 0.01, () => this.provoke(failure));
    const [NOP, TAKE_EIGHT_BYTES_OF_STACK, BRANCH_BACK] = [0xbf00, 0xb082, 0xe7fd];
    this.isMeantToOverflow = failure === 'overflow';
    this.mcu.writeUint16(SPIN, this.isMeantToOverflow ? TAKE_EIGHT_BYTES_OF_STACK : NOP);
    this.mcu.writeUint16(SPIN + 2, BRANCH_BACK);
    core.PC = typeof failure === 'object' ? failure.jump : SPIN;
    core.waiting = false;
  }

  /** The stack is deeper than it has ever been. */
  deepen() {
    const { core } = this.chip;
    if (core.registers[13] < RAM) {
      if (core.IPSR === HARD_FAULT) this.fail('the fault handler had no stack, and locked the processor up');
      else if (!this.isMeantToOverflow) this.fail('the stack overflowed');
      this.isRunning &&= this.faults.size === 0;
      this.chip.overflow();
    }
    this.lowestStackPointer = core.registers[13];
  }

  /** @param {number | null} hz The panel's own rate, or null for the one that its registers give. */
  refreshAt(hz) {
    const { panel, board } = this;
    if (board.display.te === null) return;
    const pin = this.mcu.gpio[board.display.te];
    const refresh = () => {
      if (panel.state.marks && panel.state.awake) {
        panel.markMs = this.nowMs;
        pin.setInputValue(true);
        this.at(this.nowMs + 1, () => pin.setInputValue(false));
      }
      this.at(this.nowMs + 1000 / (hz ?? panel.refreshHz), refresh);
    };
    refresh();
  }

  /**
   * @param {number} millivolts
   * @param {boolean} charging
   */
  setBattery(millivolts, charging) {
    const CABLE = 5000;
    const { battery } = this.board;
    if (!battery) return;
    // Behind a diode, the higher of the cell and the cable is measured.
    const measured = (charging && battery.diode_millivolts > 0 ? CABLE : millivolts) - battery.diode_millivolts;
    this.batteryReading = Math.round((measured / battery.full_scale_millivolts) * 4096);
    this.updateAdc();
    if (battery.usb !== null) this.mcu.gpio[battery.usb].setInputValue(charging);
    // With no USB the charger's pin means nothing, so it is left looking as if it were charging.
    if (battery.charging !== null) this.mcu.gpio[battery.charging].setInputValue(battery.usb === null && !charging);
  }

  updateAdc() {
    const { battery } = this.board;
    if (!battery) return;
    const isConnected = battery.connect === null || this.mcu.gpio[battery.connect].value === GPIOPinState.High;
    this.mcu.adc.channelValues[battery.pin - FIRST_ADC_PIN] = isConnected ? this.batteryReading : 0;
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
    this.mcu.gpio[this.board.buttons[BUTTONS.indexOf(button)]].setInputValue(!down);
  }

  /** @param {number} ms */
  runUntil(ms) {
    const { mcu, profile, rom } = this;
    const { cache, core } = this.chip;
    const romEnd = this.chip.rom.end;
    const clock = /** @type {import('rp2040js').Simulator['clock']} */ (mcu.clock);
    this.isRunning = !this.ending;
    this.at(ms, () => (this.isRunning = false));
    while (this.isRunning) {
      if (core.waiting) {
        clock.tick(clock.nanosToNextAlarm);
        continue;
      }
      const address = core.registers[15];
      if (core.IPSR === HARD_FAULT && !this.isMeantToOverflow) return this.fail('the processor faulted');
      if (address < romEnd) {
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
      if (core.registers[13] < this.lowestStackPointer) this.deepen();
      profile?.count(address, cycles, misses);
      clock.tick(nanos);
    }
  }

  /** The deepest that the stack has been, in bytes. The vector table's first word is its top. */
  get deepestStack() {
    return this.mcu.flashView.getUint32(this.chip.vectorTable, true) - this.lowestStackPointer;
  }

  /** Checks what must be so once the firmware has started. */
  inspect() {
    if (this.backlight?.isLit === false) this.fail('the backlight is off');
    if (!this.panel.state.on || !this.panel.state.awake) this.fail('the panel is asleep or switched off');
    this.chip.inspect().forEach((fault) => this.fail(fault));
    const { display, buttons } = this.board;
    for (const name of /** @type {const} */ (['sck', 'mosi', 'cs', 'dc'])) {
      if (display[name] !== null && this.mcu.gpio[display[name]].driveStrength !== FOUR_MILLIAMPS) this.fail(`${name.toUpperCase()} is not driven at 4 mA`);
    }
    for (const pin of this.board.held_high) {
      if (this.mcu.gpio[pin].value !== GPIOPinState.High) this.fail(`GPIO ${pin} is not held high`);
    }
    for (const [index, pin] of buttons.entries()) {
      const { pullupEnabled, pulldownEnabled } = this.mcu.gpio[pin];
      if (!pullupEnabled || pulldownEnabled) this.fail(`button ${BUTTONS[index]} has no pull-up`);
    }
  }
}
