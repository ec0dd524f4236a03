import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';

import { repository } from './host.js';
import { PHONE, visit } from './tab.js';

const golden = (name) => readFileSync(repository(`tests/golden/${name}.png`));
const lettersOn = (tab) => tab.page.locator('#buttons span').allTextContents();

/** Opens Artillery's card of instructions, which does not move. */
async function openCard(tab) {
  for (const key of ['Space', 'ArrowUp', 'ArrowUp', 'ArrowUp', 'Space', 'Space']) await tab.hold(key, 100);
  assert.equal(await tab.screen(), 'help');
}

test('the game and the page name keys after a key, and buttons after a touch', async (t) => {
  const tab = await visit(t, '', PHONE);
  assert.deepEqual(await lettersOn(tab), ['X', 'Y', 'A', 'B']);
  await openCard(tab);
  assert.deepEqual(await lettersOn(tab), ['C', 'P', 'Space', 'X']);
  assert.equal(await tab.pixelsUnlike(golden('keys-artillery-card')), 0);
  await tab.page.tap('#screen');
  await tab.run(100);
  assert.deepEqual(await lettersOn(tab), ['X', 'Y', 'A', 'B']);
  assert.equal(await tab.pixelsUnlike(golden('artillery-card')), 0);
});

test('keys are named as the player\'s own keyboard prints them', async (t) => {
  const dvorak = () => {
    const layout = new Map(Object.entries({ KeyX: 'q', KeyC: 'j', KeyP: 'l', KeyW: ',', KeyS: 'o', KeyD: 'e' }));
    Object.defineProperty(navigator, 'keyboard', { value: { getLayoutMap: async () => layout } });
  };
  const tab = await visit(t, '', { prepare: dvorak });
  await openCard(tab);
  assert.deepEqual(await lettersOn(tab), ['J', 'L', 'Space', 'Q']);
  assert.equal(await tab.page.textContent('#dpad-keys'), 'Arrows or ,AOE');
  assert.notEqual(await tab.pixelsUnlike(golden('keys-artillery-card')), 0);
});

test('where the browser gives no layout, it is learnt from the keys that are pressed', async (t) => {
  const tab = await visit(t, '', { prepare: () => delete Navigator.prototype.keyboard });
  await tab.key('KeyX', true, { key: 'q' });
  // The game has no Cyrillic, and such a keyboard carries the US letters too.
  await tab.key('KeyC', true, { key: '\u0441' });
  assert.deepEqual(await lettersOn(tab), ['C', 'P', 'Space', 'Q']);
});
