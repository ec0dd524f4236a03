// A light on a pin, as the eye sees it through PWM.

import { GPIOPinState } from 'rp2040js';

/** A gap longer than this is seen as dark. */
const PERSISTENCE_MS = 1;

export class Lamp {
  /**
   * @param {import('rp2040js').GPIOPin} pin
   * @param {() => number} now The time in milliseconds.
   * @param {boolean} isActiveLow
   */
  constructor(pin, now, isActiveLow = false) {
    const onState = isActiveLow ? GPIOPinState.Low : GPIOPinState.High;
    this.onSwitchedOn = () => {};
    this.now = now;
    this.isOn = false;
    this.changedMs = -Infinity;
    this.pastMs = 0;
    pin.addListener((state) => {
      if (this.isOn === (state === onState)) return;
      [this.pastMs, this.isOn, this.changedMs] = [this.litMs, !this.isOn, now()];
      if (this.isOn) this.onSwitchedOn();
    });
  }

  get isLit() {
    return this.isOn || this.now() - this.changedMs < PERSISTENCE_MS;
  }

  /** How long it has been on, in all. */
  get litMs() {
    return this.pastMs + (this.isOn ? this.now() - this.changedMs : 0);
  }
}
