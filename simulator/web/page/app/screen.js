// The screen, at a whole number of the display's pixels to each of the game's.

import { find } from './dom.js';

const SIDE = 240;
const canvas = find('#screen', HTMLCanvasElement);
const context = canvas.getContext('2d', { alpha: false });
const led = find('#led', HTMLElement);
/** The style sheet makes this as large as the screen may be. */
const room = find('#room', HTMLElement);

function fit() {
  const { width, height } = room.getBoundingClientRect();
  // A ratio such as 2.625 can leave the product a hair under a whole number.
  const scale = Math.max(1, Math.floor((Math.min(width, height) * devicePixelRatio) / SIDE + 0.001));
  document.documentElement.style.setProperty('--screen', `${(scale * SIDE) / devicePixelRatio}px`);
}

export function keepScreenFitted() {
  new ResizeObserver(fit).observe(room);
  // A move to another display can change the ratio and nothing else.
  const followRatio = () => {
    fit();
    matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener('change', followRatio, { once: true });
  };
  followRatio();
}

/**
 * @param {Uint8ClampedArray<ArrayBuffer>} pixels
 * @param {string} name of what is on it
 * @param {Uint8Array} lights the screen's brightness, and the LED's red, green and blue
 */
export function show(pixels, name, [brightness, ...colour]) {
  context?.putImageData(new ImageData(pixels, SIDE), 0, 0);
  const label = `The game: ${name}`;
  if (canvas.getAttribute('aria-label') !== label) canvas.setAttribute('aria-label', label);
  canvas.style.filter = brightness < 255 ? `brightness(${brightness / 255})` : '';
  led.style.setProperty('--light', colour.some(Boolean) ? `rgb(${colour.join(' ')})` : null);
}
