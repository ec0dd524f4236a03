// How each board is wired. These facts are kept apart from the firmware's own, so that a wrong
// pin there is a failure here.

/**
 * @typedef {object} Board
 * @property {'rp2040' | 'rp2350'} chip
 * @property {number} spi Which SPI block.
 * @property {{sck: number, mosi: number, cs: number, dc: number, reset: number, backlight: number}} panel
 * @property {boolean} quarterTurn Whether the glass is mounted a quarter turn round.
 * @property {number} margin How many columns of glass there are on each side of the game.
 * @property {Record<string, string>} tuning The maker's settings for the panel: each command's bytes, in hexadecimal.
 * @property {Record<string, number>} buttons
 * @property {number[]} inputs Other pins that the board drives, and the firmware must not.
 * @property {number} [piezo]
 * @property {number} [speaker] It draws current while its pin is high.
 * @property {number} [card] The chip select of an SD card, which must stay high.
 * @property {number} [te] The panel's mark of its refresh.
 * @property {number[]} [led] Red, green and blue, or just one.
 * @property {boolean} [isLedLitWhenLow]
 * @property {number} [vsys] While this is high, a third of VSYS is on ADC 3.
 * @property {{usb: number, charger: number}} [battery] A third of the cell is on ADC 0.
 */

const TUNING = {
  c0: '2c',
  c2: '01',
  c3: '12',
  c4: '20',
  d0: 'a4a1',
  e0: 'd0040d11132b3f544c180d0b1f23',
  e1: 'd0040c11132c3f44512f1f1f2023',
};

/** @type {Board} */
const PICO_LCD13 = {
  chip: 'rp2040',
  spi: 1,
  panel: { sck: 10, mosi: 11, cs: 9, dc: 8, reset: 12, backlight: 13 },
  quarterTurn: true,
  margin: 0,
  tuning: { ...TUNING, b7: '35', bb: '19' },
  buttons: { up: 2, down: 18, left: 16, right: 20, a: 15, b: 17, x: 19, y: 21 },
  inputs: [3, 24, 29],
};

/** @type {Record<string, Board>} */
export const BOARDS = {
  picosystem: {
    chip: 'rp2040',
    spi: 0,
    panel: { sck: 6, mosi: 7, cs: 5, dc: 9, reset: 4, backlight: 12 },
    quarterTurn: false,
    margin: 0,
    tuning: { ...TUNING, b7: '14', bb: '25' },
    buttons: { up: 23, down: 20, left: 22, right: 21, a: 18, b: 19, x: 17, y: 16 },
    inputs: [2, 8, 24, 26],
    piezo: 11,
    te: 8,
    led: [14, 13, 15],
    battery: { usb: 2, charger: 24 },
  },
  'pico-lcd13': PICO_LCD13,
  'pico2-lcd13': { ...PICO_LCD13, chip: 'rp2350' },
  picopad: {
    chip: 'rp2040',
    spi: 0,
    panel: { sck: 18, mosi: 19, cs: 21, dc: 17, reset: 20, backlight: 16 },
    quarterTurn: true,
    margin: 40,
    tuning: { ...TUNING, b7: '14', bb: '37' },
    buttons: { up: 4, down: 5, left: 3, right: 2, a: 7, b: 6, x: 9, y: 8 },
    inputs: [12, 24, 29],
    speaker: 15,
    card: 13,
    led: [22],
    isLedLitWhenLow: true,
    vsys: 25,
  },
};
