// Replays and saves, in and out as files.

import { find, onClick } from './dom.js';
import { causeOf, dismiss, note, warn } from './messages.js';

/** @typedef {import('./game.js').Bytes} Bytes */

/**
 * @typedef {object} Parts
 * @property {import('./game.js').Game} game
 * @property {import('./storage.js').SaveStorage} storage
 * @property {import('./replay.js').ReplayPanel} replay
 * @property {() => void} pause
 */

/**
 * @param {string} name
 * @param {Bytes} bytes
 */
function download(name, bytes) {
  const link = document.createElement('a');
  link.href = URL.createObjectURL(new Blob([bytes], { type: 'application/octet-stream' }));
  link.download = name;
  link.click();
  // Safari reads it some time after the click.
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/**
 * A few words on what the player's own save has.
 * @param {import('./game.js').Game} game
 * @param {Bytes} [file] if not this tab's
 */
export function describeOwnSave(game, file) {
  try {
    return game.describeSave(file ?? game.saveFile());
  } catch {
    return 'what this version of Lob cannot read';
  }
}

/**
 * @param {Parts} parts
 * @param {string} name
 * @param {Bytes} file
 */
async function importSave({ game, storage, replay, pause }, name, file) {
  const theirs = game.describeSave(file);
  pause();
  const ours = describeOwnSave(game, storage.loadOtherTabs());
  const question = find('#question', HTMLDialogElement);
  find('#question-text', HTMLElement).textContent = `${name} has ${theirs}. Your save here, which would be lost, has ${ours}.`;
  question.returnValue = '';
  question.showModal();
  await new Promise((resolve) => question.addEventListener('close', resolve, { once: true }));
  if (question.returnValue !== 'replace') return;
  replay.stop();
  game.powerOn(file);
  if (storage.store(file, true)) note('save', `${name} is now your save.`);
}

/**
 * @param {Parts} parts
 * @param {File[]} files
 */
async function open(parts, files) {
  const { game, replay, pause } = parts;
  // The answer to the question must be about the file that it names.
  if (files.length === 0 || find('#question', HTMLDialogElement).open) return;
  find('#menu', HTMLDialogElement).close();
  if (files.length > 1) {
    warn('file', 'Lob opens one file at a time.');
    return;
  }
  dismiss('file');
  const [file] = files;
  try {
    if (file.size > game.largestFileMiB * 2 ** 20) throw new Error(`it is over the limit of ${game.largestFileMiB} MiB`);
    const bytes = new Uint8Array(await file.arrayBuffer());
    if (game.isSave(bytes)) await importSave(parts, file.name, bytes);
    else await replay.watch(file.name, bytes, pause);
  } catch (error) {
    warn('file', `${file.name} cannot be opened: ${causeOf(error)}.`);
  }
}

/** @param {Parts} parts */
export function listenForFiles(parts) {
  const { game } = parts;
  onClick('#download-replay', () => download('lob.replay', game.recording()));
  onClick('#export-save', () => {
    const file = game.saveFile();
    if (file.length > 0) download('lob.save', file);
    else note('file', 'There is nothing in your save yet.');
  });

  const chooser = find('#file', HTMLInputElement);
  onClick('.open-file', () => chooser.click());
  chooser.addEventListener('change', () => {
    void open(parts, [...(chooser.files ?? [])]);
    // Or choosing the same file again would be no change.
    chooser.value = '';
  });
  addEventListener('dragover', (event) => event.preventDefault());
  addEventListener('drop', (event) => {
    event.preventDefault();
    void open(parts, [...(event.dataTransfer?.files ?? [])]);
  });
}
