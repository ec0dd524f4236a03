// The wires from the SPI block and a few pins to the panel, with the time that each word takes.

import { GPIOPinState } from 'rp2040js';

/** @import { RP2040 } from 'rp2040js' */
/** @import { Display } from './board.mjs' */
/** @import { Panel } from './panel.mjs' */

/** @typedef {{active: number, dataSize: number, transCount: number, readAddr: number}} DmaChannel The fields that the emulator keeps private. */

/** The DMA channel that sends the pixels. */
export const PANEL_CHANNEL = 0;
const FASTEST_HZ = 62.5e6;
const FUNCTION_SPI = 1;
const SPI_1_CLOCKS = [10, 14, 26];
/** The most words that cross the wire as one event. Word by word, pixels would take a third of the run. */
const BURST = 240;
const [CONTROL, ENABLE, IDLE_HIGH, SECOND_EDGE] = [0, 4, 0x40, 0x80];

/**
 * @param {RP2040} mcu
 * @param {Display} display
 * @param {Panel} panel
 * @param {(fault: string) => void} fail
 */
export function connect(mcu, display, panel, fail) {
  const spi = mcu.spi[SPI_1_CLOCKS.includes(display.sck) ? 1 : 0];
  const [sck, mosi] = [mcu.gpio[display.sck], mcu.gpio[display.mosi]];
  // A pin that nothing drives is pulled low, and a module with no CS pin has it tied low.
  const high = { cs: false, dc: false, sck: false };
  /** How many bits the panel has taken from edges that were not part of a word. */
  let strayBits = 0;
  const takeStrayBit = () => (strayBits += Number(!high.cs && !panel.heldInReset));
  const words = new Uint16Array(BURST);
  let wordsOnWire = 0;

  const arrival = mcu.clock.createAlarm(() => {
    const { dataBits } = spi;
    for (let index = 0; index < wordsOnWire && !high.cs && sck.functionSelect === FUNCTION_SPI; index++) {
      for (let shift = dataBits - 8; shift >= 0; shift -= 8) {
        const byte = (words[index] >> shift) & 0xff;
        if (high.dc) panel.takeData(byte);
        else panel.takeCommand(byte);
      }
    }
    wordsOnWire = 0;
    spi.completeTransmit(0);
  });

  /** In the middle of a long DMA transfer, puts the queued words and those after them on the wire. */
  const takeBurst = () => {
    const channel = /** @type {DmaChannel} */ (/** @type {unknown} */ (mcu.dma.channels[PANEL_CHANNEL]));
    // The last words go one by one, so that the transfer ends when it would on the chip.
    if (!channel.active || channel.dataSize !== 2 || channel.transCount <= 2 * spi.txFIFO.size) return;
    // With an empty queue this is inside the channel's own write, which it has not yet counted.
    if (spi.txFIFO.empty) return;
    while (!spi.txFIFO.empty) words[wordsOnWire++] = spi.txFIFO.pull();
    while (wordsOnWire < BURST && channel.transCount > 2 * spi.txFIFO.size) {
      words[wordsOnWire++] = mcu.readUint16(channel.readAddr);
      channel.readAddr += 2;
      channel.transCount--;
    }
  };

  spi.onTransmit = (value) => {
    // The emulator's own `spiMode` has modes 2 and 3 the wrong way round.
    const mode = spi.readUint32(CONTROL) & (IDLE_HIGH | SECOND_EDGE);
    const [hz, bits] = [spi.clockFrequency, spi.dataBits];
    if (hz > FASTEST_HZ) fail(`the SPI clock is ${hz / 1e6} MHz, over the panel's 62.5`);
    if (mode === IDLE_HIGH || mode === SECOND_EDGE) fail('the panel needs SPI mode 0 or 3');
    if (bits % 8 !== 0) fail('the panel takes whole bytes');
    const hasClock = sck.functionSelect === FUNCTION_SPI;
    // With its clock held high by hand, the panel hears nothing.
    if (!spi.enabled || !(hasClock || high.sck) || mosi.functionSelect !== FUNCTION_SPI) {
      fail("the SPI block is not driving the panel's pins");
    }
    if (hasClock && !high.sck && mode !== 0) takeStrayBit();
    high.sck ||= hasClock && mode !== 0;
    if (hasClock && strayBits % 8 !== 0) fail('a stray edge of the clock has put the panel out of step');
    words[wordsOnWire++] = value;
    takeBurst();
    arrival.schedule((wordsOnWire * (bits + (mode === 0 ? 2 : 0.5)) * 1e9) / hz);
  };

  // Switching the block off may let its clock fall.
  const write = spi.writeUint32.bind(spi);
  spi.writeUint32 = (offset, value) => {
    write(offset, value);
    if (offset === ENABLE && !spi.enabled && sck.functionSelect === FUNCTION_SPI) high.sck = false;
  };
  sck.addListener((state) => {
    if (sck.functionSelect === FUNCTION_SPI) return;
    if (state === GPIOPinState.High && !high.sck) takeStrayBit();
    high.sck = state === GPIOPinState.High;
  });
  for (const name of /** @type {const} */ (['cs', 'dc'])) {
    if (display[name] === null) continue;
    mcu.gpio[display[name]].addListener((state) => {
      const isHigh = state === GPIOPinState.High;
      const isHeard = name === 'cs' || !high.cs;
      if (isHigh !== high[name] && wordsOnWire > 0 && isHeard) fail(`${name.toUpperCase()} moved with bits still on the wire`);
      high[name] = isHigh;
      if (high.cs) strayBits = 0;
    });
  }
  if (display.reset !== null) mcu.gpio[display.reset].addListener((state) => panel.setReset(state !== GPIOPinState.High));
}
