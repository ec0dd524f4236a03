// A light on a pin, as the eye sees it through PWM.

import { GPIOPinState } from 'rp2040js';

/** A gap longer than this is seen as dark. */
const PERSISTENCE_MS = 1;

export class Lamp {
  /**
   * @param {import('rp2040js').GPIOPin} pin
   * @param {() => number} now The time in milliseconds.
   */
  constructor(pin, now) {
    this.now = now;
    this.isHigh = false;
    this.changedMs = -Infinity;
    this.pastMs = 0;
    pin.addListener((state) => {
      if (this.isHigh === (state === GPIOPinState.High)) return;
      [this.pastMs, this.isHigh, this.changedMs] = [this.litMs, !this.isHigh, now()];
    });
  }

  get isLit() {
    return this.isHigh || this.now() - this.changedMs < PERSISTENCE_MS;
  }

  /** How long the pin has been high, in all. */
  get litMs() {
    return this.pastMs + (this.isHigh ? this.now() - this.changedMs : 0);
  }
}
