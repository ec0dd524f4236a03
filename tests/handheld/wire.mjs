// The wires from the SPI block and four pins to the panel, with the time that each word takes.

import { GPIOPinState } from 'rp2040js';

/** @import { RP2040 } from 'rp2040js' */
/** @import { Board } from './boards.mjs' */
/** @import { Panel } from './panel.mjs' */

const FASTEST_HZ = 62.5e6;
const FUNCTION_SPI = 1;
const [CONTROL, IDLE_HIGH, SECOND_EDGE] = [0, 0x40, 0x80];

/**
 * @param {RP2040} mcu
 * @param {Board} board
 * @param {Panel} panel
 * @param {(fault: string) => void} fail
 */
export function connect(mcu, board, panel, fail) {
  const spi = mcu.spi[board.spi];
  const [sck, mosi, cs, dc, reset, backlight] = /** @type {const} */ (['sck', 'mosi', 'cs', 'dc', 'reset', 'backlight']).map(
    (name) => mcu.gpio[board.panel[name]],
  );
  // A pin that nothing drives is pulled low.
  const high = { cs: false, dc: false };
  let word = -1;

  const arrival = mcu.clock.createAlarm(() => {
    for (let shift = spi.dataBits - 8; shift >= 0 && !high.cs; shift -= 8) {
      if (high.dc) panel.takeData((word >> shift) & 0xff);
      else panel.takeCommand((word >> shift) & 0xff);
    }
    word = -1;
    spi.completeTransmit(0);
  });

  spi.onTransmit = (value) => {
    // The emulator's own `spiMode` has modes 2 and 3 the wrong way round.
    const mode = spi.readUint32(CONTROL) & (IDLE_HIGH | SECOND_EDGE);
    const [hz, bits] = [spi.clockFrequency, spi.dataBits];
    if (hz > FASTEST_HZ) fail(`the SPI clock is ${hz / 1e6} MHz, over the panel's 62.5`);
    if (mode === IDLE_HIGH || mode === SECOND_EDGE) fail('the panel needs SPI mode 0 or 3');
    if (bits % 8 !== 0) fail('the panel takes whole bytes');
    if (!spi.enabled || sck.functionSelect !== FUNCTION_SPI || mosi.functionSelect !== FUNCTION_SPI) {
      fail("the SPI block is not driving the panel's pins");
    }
    word = value;
    arrival.schedule(((bits + (mode === 0 ? 2 : 0.5)) * 1e9) / hz);
  };

  for (const [name, pin] of /** @type {const} */ ([['cs', cs], ['dc', dc]])) {
    pin.addListener((state) => {
      const isHigh = state === GPIOPinState.High;
      const isHeard = name === 'cs' || !high.cs;
      if (isHigh !== high[name] && word >= 0 && isHeard) fail(`${name.toUpperCase()} moved with bits still on the wire`);
      high[name] = isHigh;
    });
  }
  reset.addListener((state) => panel.setReset(state !== GPIOPinState.High));
  backlight.addListener((state) => state === GPIOPinState.High && !panel.state.on && fail('the backlight came on before DISPON'));
}
