// Sound. The game mixes its voices, and each frame's samples are queued to follow the last's.

import { find } from './dom.js';

const SAMPLE_RATE = 48_000;
/** How far ahead a new run of sound starts, in samples: enough to ride out a late frame. */
const LEAD = 0.04 * SAMPLE_RATE;
/** Past this, sound is dropped until it has caught up with the picture. */
const MAX_LEAD = 0.15 * SAMPLE_RATE;
const MUTE_KEY = 'lob.mute';

export class Speaker {
  /** @type {AudioContext | undefined} A browser allows one only after a gesture. */
  #context;
  #nextSample = 0;
  #isMuted = false;
  #button = find('#mute', HTMLButtonElement);

  constructor() {
    // A finger counts as a gesture when it lifts, and a key or a mouse when it goes down.
    for (const gesture of ['keydown', 'pointerdown', 'pointerup', 'touchend']) {
      addEventListener(gesture, () => this.wake(), { capture: true });
    }
    this.#button.addEventListener('click', () => this.toggleMute());
    try {
      if (localStorage.getItem(MUTE_KEY) === 'true') this.toggleMute();
    } catch {
      // Blocked storage is reported with the save.
    }
  }

  wake() {
    this.#context ??= new AudioContext({ sampleRate: SAMPLE_RATE, latencyHint: 'interactive' });
    this.#context.resume().catch(console.warn);
  }

  toggleMute() {
    this.#isMuted = !this.#isMuted;
    this.#button.setAttribute('aria-pressed', String(this.#isMuted));
    try {
      localStorage.setItem(MUTE_KEY, String(this.#isMuted));
    } catch {
      // It holds for this visit.
    }
  }

  /** @param {Float32Array<ArrayBuffer>} samples */
  play(samples) {
    const context = this.#context;
    if (context?.state !== 'running' || this.#isMuted || samples.length === 0) return;
    const now = Math.ceil(context.currentTime * SAMPLE_RATE);
    if (this.#nextSample < now) this.#nextSample = now + LEAD;
    if (this.#nextSample > now + MAX_LEAD) return;
    const buffer = context.createBuffer(1, samples.length, SAMPLE_RATE);
    buffer.copyToChannel(samples, 0);
    const source = new AudioBufferSourceNode(context, { buffer });
    source.connect(context.destination);
    source.start(this.#nextSample / SAMPLE_RATE);
    this.#nextSample += samples.length;
  }
}
