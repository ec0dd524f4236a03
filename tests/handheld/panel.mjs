// An ST7789 controller behind 240 x 240 or 320 x 240 glass. It decodes bytes into a picture, and reports
// whatever its data sheet forbids or would leave a player looking at noise.

import { tuning } from './board.mjs';

export const SIDE = 240;
const ROWS = 320;
const [NOP, SWRESET, SLPIN, SLPOUT, NORON, INVOFF, INVON] = [0x00, 0x01, 0x10, 0x11, 0x13, 0x20, 0x21];
const [DISPOFF, DISPON, CASET, RASET, RAMWR, MADCTL, COLMOD] = [0x28, 0x29, 0x2a, 0x2b, 0x2c, 0x36, 0x3a];
const [TEON, TESCAN, RAMCTRL, PORCTRL, FRCTRL2] = [0x35, 0x44, 0xb0, 0xb2, 0xc6];
const [MIRROR_ROWS, MIRROR_COLUMNS, SWAP_AXES, BGR] = [0x80, 0x40, 0x20, 0x08];

/** How many bytes follow each command that takes any. */
const PARAMETERS = new Map([
  [CASET, 4], [RASET, 4], [MADCTL, 1], [COLMOD, 1], [TEON, 1], [TESCAN, 2], [RAMCTRL, 2], [PORCTRL, 5], [FRCTRL2, 1],
  // The voltages, and the gamma curves.
  [0xb7, 1], [0xbb, 1], [0xc0, 1], [0xc2, 1], [0xc3, 1], [0xc4, 1], [0xd0, 2], [0xe0, 14], [0xe1, 14],
]);

/** The registers, as a reset leaves them. */
const defaults = () => ({
  awake: false,
  on: false,
  inverted: false,
  marks: false,
  orientation: 0,
  format: 0x66,
  columns: [0, SIDE - 1],
  rows: [0, ROWS - 1],
  /** @type {Record<number, number[]>} The last bytes that each command was given. */
  settings: { [RAMCTRL]: [0x00, 0xf0], [PORCTRL]: [12, 12], [FRCTRL2]: [0x0f] },
});

export class Panel {
  /**
   * @param {import('./board.mjs').Display} display
   * @param {() => number} now The time in milliseconds.
   * @param {(fault: string) => void} fail
   * @param {(startMs: number) => void} onFrame Called as the last pixel of a frame arrives.
   */
  constructor(display, now, fail, onFrame) {
    this.display = display;
    /** How much glass there is at each end of the game, along the controller's rows. */
    this.margin = (display.rows - SIDE) / 2;
    this.now = now;
    this.fail = fail;
    this.onFrame = onFrame;
    this.memory = Uint16Array.from({ length: SIDE * ROWS }, (_, index) => Math.imul(index, 0x9e3779b1) >>> 16);
    this.written = new Uint8Array(SIDE * ROWS);
    this.state = defaults();
    this.onSleep = () => {};
    /** When TE last rose, and how long after that the last frame started. */
    this.markMs = -Infinity;
    this.afterMarkMs = Infinity;
    /** The pin's pull-down holds the panel in reset from power-on. */
    this.heldInReset = display.reset !== null;
    this.resetMs = 0;
    this.wokeMs = -Infinity;
    this.sleepChangedMs = -Infinity;
    this.command = NOP;
    /** @type {number[]} */
    this.parameters = [];
    this.column = 0;
    this.row = 0;
    this.highByte = -1;
    this.frameStartMs = 0;
  }

  get visible() {
    return this.state.awake && this.state.on;
  }

  /** Its nominal rate, by section 9.2.16 of the data sheet. */
  get refreshHz() {
    const [back, front] = this.state.settings[PORCTRL];
    return 10e6 / ((ROWS + back + front) * (250 + 16 * (this.state.settings[FRCTRL2][0] & 0x1f)));
  }

  checkSettings() {
    const sent = (/** @type {number} */ command) => Buffer.from(this.state.settings[command] ?? []).toString('hex');
    for (const [command, bytes] of Object.entries(tuning(this.display))) {
      if (sent(parseInt(command, 16)) !== bytes) this.fail(`command 0x${command} did not get the maker's setting`);
    }
    if (sent(RAMCTRL) !== '00c0') this.fail('RAMCTRL would grey dark colours');
  }

  /** @param {boolean} low */
  setReset(low) {
    if (low === this.heldInReset) return;
    if (!low && this.now() - this.resetMs < 0.01) this.fail('the reset pulse was under 10 us');
    this.heldInReset = low;
    this.reset();
  }

  reset() {
    this.state = defaults();
    this.resetMs = this.now();
  }

  /** @param {number} command */
  takeCommand(command) {
    const [sinceReset, sinceSleepChange] = [this.now() - this.resetMs, this.now() - this.sleepChangedMs];
    if (this.heldInReset) return this.fail('a command was sent with the reset pin low');
    if (sinceReset < 5) this.fail('a command was sent within 5 ms of a reset');
    if (sinceSleepChange < 5) this.fail('a command was sent within 5 ms of SLPOUT or SLPIN');
    if (this.parameters.length < (PARAMETERS.get(this.command) ?? 0)) this.fail('a command was cut short');
    this.command = command;
    this.parameters = [];
    switch (command) {
      case SWRESET:
        return this.reset();
      case SLPOUT:
        if (sinceReset < 120) this.fail('SLPOUT was sent within 120 ms of a reset');
        if (sinceSleepChange < 120) this.fail('SLPOUT was sent within 120 ms of SLPIN');
        this.state.awake = true;
        this.wokeMs = this.sleepChangedMs = this.now();
        return;
      case SLPIN:
        if (this.now() - this.wokeMs < 120) this.fail('SLPIN was sent within 120 ms of SLPOUT');
        this.state.awake = false;
        this.sleepChangedMs = this.now();
        return this.onSleep();
      case INVON:
      case INVOFF:
        this.state.inverted = command === INVON;
        return;
      case DISPON:
      case DISPOFF:
        this.state.on = command === DISPON;
        if (this.state.on && !this.state.awake) this.fail('DISPON was sent before SLPOUT');
        if (this.state.on) this.checkSettings();
        if (this.state.on && this.written.subarray(SIDE * this.display.offset).subarray(0, SIDE * this.display.rows).includes(0)) {
          this.fail('DISPON was sent before a whole frame, and would show noise');
        }
        return;
      case RAMWR:
        if ((this.state.format & 7) !== 5) this.fail('pixels were sent before COLMOD chose RGB565');
        [this.column, this.row, this.highByte] = [this.state.columns[0], this.state.rows[0], -1];
        this.frameStartMs = this.now();
        this.afterMarkMs = this.now() - this.markMs;
        return;
      default:
        if (command !== NOP && command !== NORON && !PARAMETERS.has(command)) {
          this.fail(`unknown command 0x${command.toString(16)}`);
        }
    }
  }

  /** @param {number} byte */
  takeData(byte) {
    if (this.command !== RAMWR) return this.takeParameter(byte);
    if (this.highByte < 0) {
      this.highByte = byte;
      return;
    }
    this.store((this.highByte << 8) | byte);
    this.highByte = -1;
    const { columns, rows } = this.state;
    if (this.column++ < columns[1]) return;
    this.column = columns[0];
    if (this.row++ < rows[1]) return;
    this.row = rows[0];
    if (columns[1] - columns[0] === SIDE - 1 && rows[1] - rows[0] === SIDE - 1) this.onFrame(this.frameStartMs);
  }

  /** @param {number} byte */
  takeParameter(byte) {
    const [count, bytes] = [PARAMETERS.get(this.command) ?? 0, this.parameters];
    if (bytes.push(byte) > count) this.fail(`command 0x${this.command.toString(16)} got too many bytes`);
    if (bytes.length !== count) return;
    this.state.settings[this.command] = bytes;
    const window = [(bytes[0] << 8) | bytes[1], (bytes[2] << 8) | bytes[3]];
    if (this.command === CASET) this.state.columns = window;
    if (this.command === RASET) this.state.rows = window;
    if (this.command === MADCTL) this.state.orientation = byte;
    if (this.command === TEON) this.state.marks = true;
    if (this.command === COLMOD) this.state.format = byte;
  }

  /** @param {number} pixel */
  store(pixel) {
    const { orientation } = this.state;
    let x = orientation & SWAP_AXES ? this.row : this.column;
    let y = orientation & SWAP_AXES ? this.column : this.row;
    if (x >= SIDE || y >= ROWS) return this.fail("a pixel was written outside the controller's memory");
    if (orientation & MIRROR_COLUMNS) x = SIDE - 1 - x;
    if (orientation & MIRROR_ROWS) y = ROWS - 1 - y;
    this.memory[y * SIDE + x] = pixel;
    this.written[y * SIDE + x] = 1;
  }

  /**
   * What a player sees at one place, as RGB565. A margin has x or y outside the game.
   * @param {number} x
   * @param {number} y
   */
  pixel(x, y) {
    if (!this.visible) return 0;
    const { display } = this;
    // From the picture as it is held, round to the glass's own columns and rows.
    let [column, row] = [display.is_mirrored ? SIDE - 1 - x : x, y];
    for (let turn = 0; turn < display.quarter_turns; turn++) [column, row] = [SIDE - 1 - row, column];
    let pixel = this.memory[(display.offset + this.margin + row) * SIDE + column];
    if (Boolean(this.state.orientation & BGR) !== display.is_bgr) pixel = (pixel << 11) | (pixel & 0x07e0) | (pixel >> 11);
    return (this.state.inverted === display.is_inverted ? pixel : ~pixel) & 0xffff;
  }

  /** @param {number} margin How much to take in at each end of the game. */
  picture(margin = 0) {
    const [left, top] = this.display.quarter_turns % 2 === 1 ? [margin, 0] : [0, margin];
    const [width, height] = [SIDE + 2 * left, SIDE + 2 * top];
    return Uint16Array.from({ length: width * height }, (_, index) => this.pixel((index % width) - left, Math.floor(index / width) - top));
  }
}
