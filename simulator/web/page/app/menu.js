// The page's own menu, for what a handheld has no need of.

import { showDialog } from './dialogs.js';
import { copyOnClick, find, onClick } from './dom.js';
import { isInFrame, ownAddress } from './link.js';
import { describeOwnSave } from './saves.js';

const field = find('#link', HTMLInputElement);

/** @param {import('./main.js').Parts} parts */
export function openMenu({ game, storage }) {
  const address = ownAddress().href;
  const message = game.message(address);
  field.value = message || address;
  const what = message.includes('#') ? 'this' : 'this round';
  find('#link-heading', HTMLElement).textContent = `Send a friend ${message ? what : 'Lob'}`;
  find('#link-note', HTMLElement).hidden = !isInFrame();
  find('#copy-link', HTMLElement).textContent = 'Copy';
  find('#save-summary', HTMLElement).textContent = `It has ${describeOwnSave(game)}.`;
  find('#export-replaced', HTMLElement).hidden = !storage.loadReplaced();
  void showDialog('#menu');
}

/** @param {import('./main.js').Parts} parts */
export function setUpMenu(parts) {
  onClick('#open-menu', () => openMenu(parts));
  // Where the clipboard is refused, the player can copy the selection.
  onClick('#copy-link', () => field.select());
  copyOnClick('#copy-link', () => field.value);
}
