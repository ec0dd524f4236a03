// Where the save file is kept. A tab writes only over what it has itself read or written, so it can
// never undo another tab's play.

import { RELOAD, dismiss, warn } from './messages.js';

/** @typedef {import('./game.js').Bytes} Bytes */

const KEY = 'lob.save';
const BLOCKED = 'This browser does not let Lob store anything, so this game will not be kept. You can export your save from the menu.';
const FULL = 'This browser has no room for the save, so what you do now will not be kept. You can export your save from the menu.';
const OVERTAKEN = 'Lob has saved in another tab, so what you do in this one will not be kept. Reload to carry on from there.';

/** @param {Bytes} file */
function encode(file) {
  return btoa(Array.from(file, (byte) => String.fromCharCode(byte)).join(''));
}

/** @param {string} text */
function decode(text) {
  try {
    return Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));
  } catch {
    // The game will find that it is damaged.
    return new TextEncoder().encode(text);
  }
}

export class SaveStorage {
  /** @type {string | null} What this tab last read or wrote. */
  #known = null;
  /** What is stored is damaged, and must be copied before it is replaced. */
  #mustSetAside = false;
  /** The last warning, so that each is given once. */
  #trouble = '';

  constructor() {
    addEventListener('storage', (event) => {
      if (event.key === KEY && event.newValue !== null) this.#report(OVERTAKEN);
    });
    const tabs = new BroadcastChannel('lob');
    tabs.addEventListener('message', (event) => {
      if (event.data === 'opened') tabs.postMessage('here');
      else warn('tabs', 'Lob is open in another tab too. Only the tab that saves first will go on saving.');
    });
    tabs.postMessage('opened');
  }

  /** The stored file, which is empty if there is none. */
  load() {
    try {
      this.#known = localStorage.getItem(KEY);
    } catch {
      this.#report(BLOCKED);
    }
    return decode(this.#known ?? '');
  }

  /** The file that another tab has saved since, if one has. */
  loadOtherTabs() {
    return this.#trouble === OVERTAKEN ? decode(localStorage.getItem(KEY) ?? '') : undefined;
  }

  keepAsDamaged() {
    this.#mustSetAside = true;
  }

  /**
   * Returns whether it is kept. If not, the player is told why.
   * @param {Bytes} file
   * @param {boolean} [isImport] the player has agreed to replace whatever is there
   */
  store(file, isImport = false) {
    try {
      const stored = localStorage.getItem(KEY);
      if (stored !== null && stored !== this.#known && !isImport) {
        this.#report(OVERTAKEN);
        return false;
      }
      if (stored !== null && this.#mustSetAside) setAside(stored);
      this.#mustSetAside = false;
      const text = encode(file);
      localStorage.setItem(KEY, text);
      this.#known = text;
    } catch (error) {
      this.#report(error instanceof DOMException && error.name === 'QuotaExceededError' ? FULL : BLOCKED);
      return false;
    }
    if (this.#trouble) dismiss('save');
    this.#trouble = '';
    return true;
  }

  /** @param {string} trouble */
  #report(trouble) {
    if (trouble !== this.#trouble) warn('save', trouble, trouble === OVERTAKEN ? RELOAD : undefined);
    dismiss('tabs');
    this.#trouble = trouble;
  }
}

/** @param {string} text */
function setAside(text) {
  let count = 1;
  while (localStorage.getItem(`${KEY}.damaged-${count}`) !== null) count += 1;
  localStorage.setItem(`${KEY}.damaged-${count}`, text);
}
