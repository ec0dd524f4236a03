// How each board is wired. These facts are kept apart from the firmware's own, so that a wrong
// pin there is a failure here.

/**
 * @typedef {object} Board
 * @property {number} spi Which SPI block.
 * @property {{sck: number, mosi: number, cs: number, dc: number, reset: number, backlight: number}} panel
 * @property {boolean} quarterTurn Whether the glass is mounted a quarter turn round.
 * @property {Record<string, number>} buttons
 * @property {number[]} inputs Other pins that the board drives, and the firmware must not.
 * @property {number} [piezo]
 * @property {number} [te] The panel's mark of its refresh.
 * @property {number[]} [led] Red, green and blue.
 * @property {{usb: number, charger: number}} [battery] A third of the cell is on ADC 0.
 */

/** @type {Record<string, Board>} */
export const BOARDS = {
  picosystem: {
    spi: 0,
    panel: { sck: 6, mosi: 7, cs: 5, dc: 9, reset: 4, backlight: 12 },
    quarterTurn: false,
    buttons: { up: 23, down: 20, left: 22, right: 21, a: 18, b: 19, x: 17, y: 16 },
    inputs: [2, 8, 24, 26],
    piezo: 11,
    te: 8,
    led: [14, 13, 15],
    battery: { usb: 2, charger: 24 },
  },
  'pico-lcd13': {
    spi: 1,
    panel: { sck: 10, mosi: 11, cs: 9, dc: 8, reset: 12, backlight: 13 },
    quarterTurn: true,
    buttons: { up: 2, down: 18, left: 16, right: 20, a: 15, b: 17, x: 19, y: 21 },
    inputs: [3, 24, 29],
  },
};
