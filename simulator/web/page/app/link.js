// Opening links, and making them. The game reads and writes what they say.

import { openDialog } from './dialogs.js';
import { find } from './dom.js';
import { causeOf, dismiss, warn } from './messages.js';

/** @typedef {import('./main.js').Parts} Parts */

/**
 * Opens the link in an address or a message. Returns whether there was one, and it opened.
 * @param {Parts} parts
 * @param {string} text
 * @param {boolean} isExpected it is a mistake if the text has no link
 */
function openLink({ game, replay, pause }, text, isExpected) {
  try {
    if (!game.hasLink(text, isExpected)) return false;
    if (document.body.classList.contains('has-started')) pause();
    const earlier = game.openLink(text);
    replay.stop();
    dismiss('link');
    if (earlier.length > 0) {
      const run = () => void replay.watch('The link', earlier).catch((error) => warn('link', `The link cannot be watched: ${causeOf(error)}.`));
      warn('link', 'This link was played on an earlier version of Lob.', { label: 'Watch it', run });
    }
    return true;
  } catch (error) {
    warn('link', `This link cannot be followed: ${causeOf(error)}.`);
    return false;
  }
}

/**
 * Opens the link in the page's address, and any that is pasted or comes later.
 * @param {Parts} parts
 */
export function listenForLinks(parts) {
  function followAddress() {
    // A save is not a link, and `transfer.js` takes it.
    const hash = location.hash.startsWith('#save=') ? '' : location.hash;
    if (!openLink(parts, location.search + hash, false)) return;
    // Or a reload would start the round again, over whatever the player had gone on to.
    history.replaceState(null, '', location.pathname + (hash ? '' : location.hash));
  }
  followAddress();
  addEventListener('hashchange', followAddress);

  const field = find('#pasted-link', HTMLInputElement);
  /** @param {string} text */
  function openPasted(text) {
    openDialog()?.close();
    field.value = '';
    openLink(parts, text, true);
  }
  addEventListener('paste', (event) => {
    if (openDialog() && openDialog()?.id !== 'menu') return;
    event.preventDefault();
    openPasted(event.clipboardData?.getData('text') ?? '');
  });
  // A phone's keyboard can put text in with no paste event.
  field.addEventListener('change', () => field.value && openPasted(field.value));
  field.addEventListener('keydown', (event) => event.key === 'Enter' && field.value && openPasted(field.value));
}

/** Where Lob can be opened by itself. In another site's frame, the page's own address may not last. */
export function ownAddress() {
  const address = new URL(document.querySelector('link[rel=canonical]')?.getAttribute('href') ?? '', location.href);
  address.search = '';
  address.hash = '';
  return address;
}

/** Whether the page is in a frame of another site's, as on a portal for games. */
export function isInFrame() {
  try {
    return top?.location.origin !== location.origin;
  } catch {
    return true;
  }
}
