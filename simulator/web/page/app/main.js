// Puts the handheld together, and gives it frames.

import { Buttons } from './buttons.js';
import { setUpDialogs } from './dialogs.js';
import { listenForFiles } from './files.js';
import { Refusal, loadGame } from './game.js';
import { listenToGamepads } from './gamepad.js';
import { offerToInstall } from './install.js';
import { listenToKeyboard } from './keyboard.js';
import { Labels } from './labels.js';
import { listenForLinks } from './link.js';
import { hasFailed, hideLoading } from './loading.js';
import { openMenu, setUpMenu } from './menu.js';
import { RELOAD, causeOf, warn } from './messages.js';
import { keepForOffline } from './offline.js';
import { protectSave } from './protect.js';
import { ReplayPanel } from './replay.js';
import { keepScreenFitted, show } from './screen.js';
import { shareOnRequest } from './share.js';
import { Speaker } from './speaker.js';
import { SaveStorage } from './storage.js';
import { listenToTouch } from './touch.js';
import { receiveSave } from './transfer.js';
import { stayAwake } from './wake-lock.js';

/**
 * The parts of the page that the rest works on.
 * @typedef {object} Parts
 * @property {import('./game.js').Game} game
 * @property {SaveStorage} storage
 * @property {ReplayPanel} replay
 * @property {Speaker} speaker
 * @property {Buttons} buttons
 * @property {() => void} pause pauses the player's game, and lets go of every button
 */

/**
 * Starts the game on the stored save, and returns whether there was one.
 * @param {Parts} parts
 */
function powerOn({ game, storage }) {
  const found = game.powerOn();
  if (found === 'newer') {
    warn('save', 'Your save is from a newer version of Lob, and is left as it is. This game will not be kept.', RELOAD);
  } else if (found === 'damaged') {
    const copy = storage.copiesKept > 0 ? 'A copy is kept.' : 'No copy can be made, so it is left as it is.';
    const failure = storage.failure && ` This game will not be kept: ${storage.failure}.`;
    warn('save', `Your save was damaged. What could be read is in use. ${copy}${failure}`);
  }
  return found !== 'nothing';
}

/** @param {Parts} parts */
function listenToPlayer(parts) {
  const { game, replay, speaker, buttons, pause } = parts;
  const labels = new Labels(game);
  addEventListener('blur', pause);
  addEventListener('pagehide', pause);
  document.addEventListener('visibilitychange', () => document.hidden && pause());
  listenToTouch(buttons, pause);
  listenToKeyboard(buttons, {
    toggleMute: () => speaker.toggleMute(),
    escape() {
      const { isShowing } = replay;
      if (isShowing) replay.stop();
      return isShowing;
    },
  });
  listenToGamepads(buttons, {
    pause,
    openMenu: () => openMenu(parts),
    onPress() {
      labels.showFor('gamepad');
      speaker.wake();
      stayAwake();
    },
  });
}

/** @param {Parts} parts */
function run(parts) {
  const { game, replay, speaker } = parts;
  const shareIfAsked = shareOnRequest(parts);
  /** @param {number} nowMs */
  function frame(nowMs) {
    try {
      replay.beforeFrame();
      game.setDate(new Date());
      const pixels = game.frame(nowMs);
      if (pixels.length > 0) {
        speaker.play(game.samples());
        show(pixels, game.screen(), game.lights());
        replay.afterFrame();
        shareIfAsked();
      }
    } catch (error) {
      if (!(error instanceof Refusal)) {
        warn('game', `Lob has crashed: ${causeOf(error)}. Your save is as it was last written.`, RELOAD);
        return;
      }
      replay.fail(error);
    }
    requestAnimationFrame(frame);
  }
  requestAnimationFrame(frame);
}

async function start() {
  keepScreenFitted();
  offerToInstall();
  const speaker = new Speaker();
  const storage = new SaveStorage();
  const game = await loadGame(storage);
  if (hasFailed()) return;

  // The pause comes first, so that the releases fire nothing.
  const pause = () => {
    game.pause();
    buttons.releaseAll();
  };
  const replay = new ReplayPanel(game, pause);
  const buttons = new Buttons((atMs, button, down) => (replay.isShowing ? replay.press(button, down) : game.input(atMs, button, down)));
  const parts = { game, storage, replay, speaker, buttons, pause };
  setUpDialogs(pause);
  const hasSave = powerOn(parts);
  game.setDate(new Date());
  listenForLinks(parts);
  storage.onChange(game.followStorage);
  listenToPlayer(parts);
  listenForFiles(parts);
  setUpMenu(parts);
  receiveSave(parts, hasSave);
  protectSave(parts);

  document.body.classList.add('has-started');
  hideLoading();
  run(parts);
  keepForOffline().catch(console.warn);
}

// `rescue.js` shows what is reported.
start().catch(reportError);
