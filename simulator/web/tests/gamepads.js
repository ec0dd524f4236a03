// No browser's driver can plug a gamepad in, so these use a stand-in.

import assert from 'node:assert/strict';
import { test } from 'node:test';

import { HOP } from './desktop.js';
import { assertHeld, names } from './edges.js';
import { visit } from './tab.js';

const [A, B, SELECT, UP] = [0, 1, 8, 12];

function plugIn() {
  window.gamepad = { index: 0, mapping: 'standard', timestamp: 0, axes: [0, 0], buttons: [] };
  navigator.getGamepads = () => {
    window.onRead?.();
    return [window.gamepad, null];
  };
  // A change is read 20 ms after the display's last frame.
  performance.now = () => window.display.now + 20;
  window.wakeLocks = 0;
  const request = async () => {
    window.wakeLocks += 1;
    return { release: () => (window.wakeLocks -= 1) };
  };
  Object.defineProperty(navigator, 'wakeLock', { value: { request } });
}

/** Changes the gamepad, waits until the page has read it, and plays 100 ms. */
async function move(tab, { pressed = [], offsetMs = 0, ...fields }) {
  await tab.page.evaluate(([pressed, offsetMs, fields]) => {
    const buttons = Array.from({ length: 16 }, (_, index) => ({ pressed: pressed.includes(index) }));
    Object.assign(window.gamepad, { timestamp: window.display.now + offsetMs, buttons }, fields);
    return new Promise((resolve) => (window.onRead = resolve));
  }, [pressed, offsetMs, fields]);
  await tab.run(100);
}

async function tap(tab, ...buttons) {
  for (const button of buttons) {
    await move(tab, { pressed: [button] });
    await move(tab, {});
  }
}

test('a gamepad is timed by its timestamps, its stick does not flutter, and unplugging it pauses', async (t) => {
  const tab = await visit(t, '?game=archery', { prepare: plugIn });
  for (const [pressed, lean, offsetMs] of [[[A], 0.5, 2], [[A], 0.7, 0], [[A], 0.5, 0], [[], -1, 9]]) {
    await move(tab, { pressed, axes: [lean, 0], offsetMs });
  }
  await tab.page.evaluate(() => {
    const { gamepad } = window;
    window.gamepad = null;
    dispatchEvent(Object.assign(new Event('gamepaddisconnected'), { gamepad }));
  });
  await tab.run(100);
  assert.equal(await tab.screen(), 'paused');
  const edges = await tab.edges();
  assert.equal(names(edges), 'a down, right down, left down, right up, a up, left up');
  assertHeld([edges[0], edges[4]], 307);
});

test('Safari\'s timestamps, which are seconds of the system\'s clock, neither freeze the game nor mistime a press', async (t) => {
  // A system that has been on for a minute, and one that has been on for a month.
  for (const seconds of [60, 2_600_000]) {
    const tab = await visit(t, '', { prepare: plugIn });
    await move(tab, { pressed: [A], timestamp: seconds });
    await tab.run(400);
    await move(tab, { timestamp: seconds + 0.5 });
    assert.equal(await tab.screen(), 'artillery-menu');
    assertHeld(await tab.edges(), 500);
  }
});

test('Firefox\'s d-pad on axes 6 and 7 works, and a trigger that rests at one end of them presses nothing', async (t) => {
  const tab = await visit(t, '?game=archery', { prepare: plugIn });
  for (const [six, seven] of [[-1, -1], [0, 0], [1, 0], [0, -1], [0, 0]]) {
    await move(tab, { mapping: '', axes: [0, 0, -1, 0, 0, -1, six, seven] });
  }
  assert.equal(names(await tab.edges()), 'right down, up down, right up, up up');
});

test('a gamepad opens the menu, chooses in it and closes it, and the game hears none of that', async (t) => {
  const tab = await visit(t, '', { prepare: plugIn });
  await tap(tab, SELECT);
  assert.ok(await tab.page.isVisible('#menu'));
  await tap(tab, B);
  assert.ok(await tab.page.isHidden('#menu'));
  await tap(tab, SELECT, UP, UP, UP, UP);
  await tab.photograph('menu-by-gamepad');
  await tap(tab, A);
  await tab.told('There is nothing in your save yet.');
  assert.deepEqual(await tab.edges(), []);
  assert.equal(await tab.page.textContent('[data-button=a]'), 'A');
});

test('the screen is kept lit under a gamepad and during a replay, but not by a hidden tab', async (t) => {
  const tab = await visit(t, '', { prepare: plugIn });
  const locks = () => tab.page.evaluate(() => window.wakeLocks);
  assert.equal(await locks(), 0);
  await tap(tab, UP, UP);
  assert.equal(await locks(), 1);
  await tab.setHidden(true);
  assert.equal(await locks(), 0);
  await tab.setHidden(false);
  await tab.watch('hop.replay', HOP);
  assert.equal(await locks(), 1);
});
