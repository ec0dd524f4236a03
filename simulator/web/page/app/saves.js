// Bringing another save into the player's: merging it, or replacing theirs with it.

import { ask } from './dialogs.js';
import { note, warn } from './messages.js';

/** @typedef {import('./game.js').Bytes} Bytes */
/** @typedef {import('./main.js').Parts} Parts */

/**
 * A few words on what the player's own save has.
 * @param {import('./game.js').Game} game
 */
export function describeOwnSave(game) {
  try {
    return game.describeSave(game.saveFile());
  } catch {
    return 'what this version of Lob cannot read';
  }
}

/**
 * @param {Parts} parts
 * @param {string} name what to call it in a message
 * @param {Bytes} file
 */
export async function importSave({ game, storage, pause }, name, file) {
  pause();
  const text = `${name} has an unfinished round that will take the place of yours. Your stars and records are all kept.`;
  if (game.wouldReplaceRound(file) && !(await ask({ heading: 'Merge this save?', text, no: 'Keep mine', yes: 'Merge it' }))) return;
  game.importSave(file);
  if (storage.failure) warn('file', `${name} is merged in only until you leave: ${storage.failure}. Keep the original.`);
  else note('file', `${name} is merged into your save, which now has ${describeOwnSave(game)}.`);
}

/**
 * @param {Parts} parts
 * @param {string} name
 * @param {Bytes} file
 */
export async function replaceSave({ game, storage, replay }, name, file) {
  const hasOwn = game.saveFile().length > 0;
  const own = hasOwn ? `Your save here has ${describeOwnSave(game)}. A copy of it will be kept.` : 'You have no save here yet.';
  const text = `${name} has ${game.describeSave(file)}.\n\n${own}`;
  if (!(await ask({ heading: 'Replace your save?', text, no: 'Keep mine', yes: 'Replace it' }))) return;
  replay.stop();
  const { copiesKept } = storage;
  game.replaceSave(file);
  note('file', `${name} is now your save.${storage.copiesKept > copiesKept ? ' The menu can export the old one.' : ''}`);
}
