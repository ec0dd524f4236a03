// The keyboard. Keys go by their place, so WASD is the same shape in any layout.

/** @type {Record<string, import('./buttons.js').Button | undefined>} */
const KEYS = {
  ArrowUp: 'up', KeyW: 'up',
  ArrowDown: 'down', KeyS: 'down',
  ArrowLeft: 'left', KeyA: 'left',
  ArrowRight: 'right', KeyD: 'right',
  Space: 'a', KeyZ: 'a', Enter: 'a', NumpadEnter: 'a',
  KeyX: 'b', Backspace: 'b',
  KeyC: 'x',
  KeyP: 'y', Escape: 'y',
};

/**
 * @param {import('./buttons.js').Buttons} buttons
 * @param {() => void} toggleMute
 */
export function listenToKeyboard(buttons, toggleMute) {
  addEventListener('keydown', (event) => {
    if (event.altKey || event.ctrlKey || event.metaKey || document.querySelector('dialog[open]')) return;
    if (event.code === 'KeyM' && !event.repeat) toggleMute();
    const button = KEYS[event.code];
    if (!button) return;
    // Space and Enter belong to one of the page's own buttons, if Tab has gone to it.
    if (event.target instanceof HTMLButtonElement && ['Space', 'Enter'].includes(event.code)) return;
    event.preventDefault();
    if (!event.repeat) buttons.set(event.code, [button], event.timeStamp);
  });
  addEventListener('keyup', (event) => buttons.set(event.code, [], event.timeStamp));
  // A click must not leave the focus on a button, where it would take Space from the game.
  addEventListener('click', (event) => {
    if (event.detail > 0 && event.target instanceof Element) event.target.closest('button')?.blur();
  });
  labelKeys().catch(console.warn);
}

/** Shows each key as this keyboard has it, where the browser can say. */
async function labelKeys() {
  const layout = await navigator.keyboard?.getLayoutMap();
  for (const label of document.querySelectorAll('kbd')) {
    const letters = label.dataset.keys?.split(' ').map((code) => layout?.get(code));
    if (letters?.every(Boolean)) label.textContent = letters.join('').toUpperCase();
  }
}
