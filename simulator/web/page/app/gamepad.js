// Gamepads, in the browser's standard layout.

/** @typedef {import('./buttons.js').Button} Button */

/** @type {[number, Button][]} */
const BUTTONS = [[0, 'a'], [1, 'b'], [2, 'x'], [3, 'y'], [9, 'y'], [12, 'up'], [13, 'down'], [14, 'left'], [15, 'right']];
/** @type {[number, number, Button][]} An axis of the left stick, and its sign. */
const LEANS = [[0, -1, 'left'], [0, 1, 'right'], [1, -1, 'up'], [1, 1, 'down']];
/** A stick closes a direction past the first, and opens it again under the second, so it cannot flutter. */
const STICK_CLOSES = 0.58;
const STICK_OPENS = 0.4;
/** A gamepad has no events, and its timestamp is only that of its latest change. So it is read more often than a frame. */
const POLL_MS = 4;

/**
 * @param {import('./buttons.js').Buttons} buttons
 * @param {() => void} pause
 * @param {() => void} onPress
 */
export function listenToGamepads(buttons, pause, onPress) {
  /** @type {Map<number, Button[]>} As last read. */
  const held = new Map();
  let timer = 0;

  function poll() {
    const gamepads = navigator.getGamepads().filter((gamepad) => gamepad !== null);
    if (gamepads.length === 0) clearInterval(timer);
    for (const gamepad of gamepads) {
      const before = held.get(gamepad.index) ?? [];
      const pressed = BUTTONS.filter(([index]) => gamepad.buttons[index]?.pressed).map(([, name]) => name);
      const leaning = LEANS.filter(([axis, sign, name]) => sign * gamepad.axes[axis] > (before.includes(name) ? STICK_OPENS : STICK_CLOSES));
      const now = [...pressed, ...leaning.map(([, , name]) => name)];
      held.set(gamepad.index, now);
      if (String(now) === String(before) || document.hidden || document.querySelector('dialog[open]')) continue;
      const control = `gamepad ${gamepad.index}`;
      // A button that is held through a pause is no new press.
      const live = now.filter((name) => !before.includes(name) || buttons.heldBy(control).includes(name));
      buttons.set(control, live, gamepad.timestamp);
      onPress();
    }
  }

  function startPolling() {
    clearInterval(timer);
    timer = window.setInterval(poll, POLL_MS);
  }

  addEventListener('gamepadconnected', startPolling);
  addEventListener('gamepaddisconnected', pause);
  // One may have connected while the game was loading. Only a secure page can be sure of having them.
  if ('getGamepads' in navigator) startPolling();
}
