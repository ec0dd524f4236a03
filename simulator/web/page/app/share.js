// Sending a link when the player asks for that in the game: by a phone's share sheet, or the clipboard.

import { ownAddress } from './link.js';
import { openMenu } from './menu.js';
import { note, warn } from './messages.js';

/** @typedef {import('./main.js').Parts} Parts */

/**
 * @param {string} text
 * @param {() => void} onRefusal
 */
async function send(text, onRefusal) {
  try {
    if (navigator.share && matchMedia('(pointer: coarse)').matches) {
      await navigator.share({ text });
    } else {
      await navigator.clipboard.writeText(text);
      note('link', 'The link is copied. Paste it to a friend.');
    }
  } catch (error) {
    const isCancelled = error instanceof DOMException && error.name === 'AbortError';
    if (!isCancelled) onRefusal();
  }
}

/**
 * Returns a function to call after each frame.
 * @param {Parts} parts
 */
export function shareOnRequest(parts) {
  let isTouching = false;
  /** @type {(() => void) | undefined} A share that is waiting for a finger to lift. */
  let waiting;
  addEventListener('pointerdown', () => (isTouching = true), true);
  // A browser lets a touch share only as it ends.
  for (const type of ['pointerup', 'pointercancel']) {
    addEventListener(type, () => {
      isTouching = false;
      waiting?.();
      waiting = undefined;
    }, true);
  }
  return () => {
    if (!parts.game.takeShareRequest()) return;
    const text = parts.game.message(ownAddress().href);
    // A gamepad's press gives no leave to share, but a click does. The menu has the link as text.
    const byClick = { label: 'Share', run: () => void send(text, () => openMenu(parts)) };
    const share = () => void send(text, () => warn('link', 'Your link is ready.', byClick));
    if (isTouching) waiting = share;
    else share();
  };
}
