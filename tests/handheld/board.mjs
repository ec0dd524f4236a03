// A board's wiring, as `firmware/board` reads it from the board's file. `wiring.rs` there says what each field means.

/**
 * @typedef {object} Display
 * @property {number} sck
 * @property {number} mosi
 * @property {number} dc
 * @property {number | null} cs
 * @property {number | null} reset
 * @property {number | null} te
 * @property {number} rows
 * @property {number} offset
 * @property {number} quarter_turns
 * @property {boolean} is_mirrored
 * @property {boolean} is_bgr
 * @property {boolean} is_inverted
 * @property {number} gate
 * @property {number} vcom
 */

/**
 * @typedef {object} Battery
 * @property {number} pin
 * @property {number} full_scale_millivolts
 * @property {number} diode_millivolts
 * @property {number | null} connect
 * @property {number | null} usb
 * @property {number | null} charging
 */

/**
 * @typedef {object} Board
 * @property {string} name
 * @property {'rp2040' | 'rp2350'} chip
 * @property {Display} display
 * @property {number[]} buttons
 * @property {{kind: string, pin: number, is_active_low: boolean}[]} lamps
 * @property {{Piezo?: number, Speaker?: number} | null} sound
 * @property {Battery | null} battery
 * @property {number[]} held_high
 */

/** In the order of a board's `buttons`. */
export const BUTTONS = ['up', 'down', 'left', 'right', 'a', 'b', 'x', 'y'];

/**
 * Every pin that the firmware may drive. Any other may be wired to a button, or to a part's output.
 * @param {Board} board
 */
export function outputs({ display, lamps, sound, battery, held_high: heldHigh }) {
  const { sck, mosi, dc, cs, reset } = display;
  return [sck, mosi, dc, cs, reset, sound?.Piezo, sound?.Speaker, battery?.connect, ...lamps.map(({ pin }) => pin), ...heldHigh];
}

/**
 * The panel's voltages and gamma, as its makers send them: each command's bytes, in hexadecimal.
 * @param {Display} display
 */
export const tuning = ({ gate, vcom }) => ({
  b7: gate.toString(16).padStart(2, '0'),
  bb: vcom.toString(16).padStart(2, '0'),
  c0: '2c',
  c2: '01',
  c3: '12',
  c4: '20',
  d0: 'a4a1',
  e0: 'd0040d11132b3f544c180d0b1f23',
  e1: 'd0040c11132c3f44512f1f1f2023',
});
