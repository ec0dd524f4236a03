import assert from 'node:assert/strict';
import { test } from 'node:test';
import { gunzipSync, gzipSync } from 'node:zlib';

import { released } from './desktop.js';
import { FIRST_SHOT, visit } from './tab.js';

const engines = (host) => host.fetched.map(({ name }) => name).filter((name) => name.startsWith('engines/'));

/** Replaces what is on the host with a release that has another title. */
function publish(host, title) {
  const renamed = (text) => text.replace(/app-\w+/g, `app-${title}`);
  const edited = (text) => renamed(text).replace(/<title>\w+/, `<title>${title}`);
  const files = [...host.files].map(([name, bytes]) => {
    const isEdited = name === 'index.html' || name === 'worker.js';
    return [renamed(name), isEdited ? gzipSync(edited(String(gunzipSync(bytes)))) : bytes];
  });
  host.files = new Map(files);
}

test('the first visit fetches 500 KiB or less, and no frozen engine', async (t) => {
  const tab = await visit(t, FIRST_SHOT);
  await tab.keptForOffline();
  await tab.winFirstShot();
  assert.deepEqual(tab.host.fetched.filter(({ bytes }) => bytes === undefined), []);
  const total = tab.host.fetched.reduce((sum, { bytes }) => sum + bytes, 0);
  t.diagnostic(`The first visit fetched ${(total / 1024).toFixed(1)} KiB, gzipped, in ${tab.host.fetched.length} requests.`);
  assert.ok(total <= 500 * 1024);
  assert.deepEqual(engines(tab.host), []);
});

test('a frozen engine is fetched once, by the first replay that needs it, and is kept', async (t) => {
  const tab = await visit(t);
  const replay = released('golden/hop-perfect.replay');
  await tab.keptForOffline();
  tab.host.isDown = true;
  await tab.drop('old.replay', replay);
  await tab.told('Try again when you are online');
  tab.host.isDown = false;
  await tab.watch('online.replay', replay);
  tab.host.isDown = true;
  await tab.devTools.send('Network.clearBrowserCache');
  await tab.open();
  await tab.watch('offline.replay', replay);
  assert.equal(await tab.pixelsUnlike(released('golden/hop-perfect.png')), 0);
  assert.deepEqual(engines(tab.host), ['engines/rules-1.wasm']);
});

test('each new release is picked up and offered, and keeps the save', async (t) => {
  const tab = await visit(t, FIRST_SHOT);
  await tab.keptForOffline();
  await tab.winFirstShot();
  for (const title of ['Second', 'Third']) {
    publish(tab.host, title);
    await tab.setHidden(false);
    await tab.told('There is a new version of Lob');
    await tab.keptForOffline();
    tab.host.isDown = true;
    await Promise.all([tab.page.waitForEvent('load'), tab.page.getByRole('button', { name: 'Reload' }).click()]);
    await tab.started();
    assert.equal(await tab.page.title(), title);
    assert.equal(await tab.saveSummary(), 'It has 3 stars and no records.');
    tab.host.isDown = false;
  }
  assert.equal((await tab.page.evaluate(() => caches.keys())).length, 2);
});

test('Chromium finds nothing in the way of installing it', async (t) => {
  const tab = await visit(t);
  await tab.keptForOffline();
  const { installabilityErrors } = await tab.devTools.send('Page.getInstallabilityErrors');
  // A test's profile is a private one.
  assert.deepEqual(installabilityErrors.filter(({ errorId }) => errorId !== 'in-incognito'), []);
  assert.deepEqual((await tab.devTools.send('Page.getAppManifest')).errors, []);
});
