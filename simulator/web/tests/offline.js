import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';

import { released, screenshotPath } from './desktop.js';
import { maintenancePage, notFound, repository } from './host.js';
import { FIRST_SHOT, PHONE, THREE_STARS, WITH_WORKER, launch, visit } from './tab.js';

const OLD_REPLAY = released('golden/hop-perfect.replay');

const engines = (host) => host.fetched.map(({ name }) => name).filter((name) => name.startsWith('engines/'));

/** The worker keeps an engine a moment after it has given it to the page. */
function engineKept(tab) {
  return tab.page.evaluate(async () => {
    while (!(await caches.match('engines/rules-1.wasm')));
  });
}

/** Replaces what is on the host with a release that has another title. */
function publish(host, title) {
  const renamed = (text) => text.replace(/app-\w+/g, `app-${title}`);
  host.files = new Map([...host.files].map(([name, bytes]) => [renamed(name), bytes]));
  host.edit('index.html', (text) => renamed(text).replace(/<title>\w+/, `<title>${title}`));
  host.edit('worker.js', renamed);
}

test('the first visit fetches 600 KiB or less, and no frozen engine', async (t) => {
  const tab = await visit(t, FIRST_SHOT, WITH_WORKER);
  await tab.keptForOffline();
  await tab.winFirstShot();
  assert.deepEqual(tab.host.fetched.filter(({ bytes }) => bytes === undefined), []);
  const total = tab.host.fetched.reduce((sum, { bytes }) => sum + bytes, 0);
  t.diagnostic(`The first visit fetched ${(total / 1024).toFixed(1)} KiB, gzipped, in ${tab.host.fetched.length} requests.`);
  assert.ok(total <= 600 * 1024);
  assert.deepEqual(engines(tab.host), []);
});

test('a frozen engine is fetched once, by the first replay that needs it, and is kept', async (t) => {
  const tab = await visit(t, '', WITH_WORKER);
  await tab.keptForOffline();
  tab.host.isDown = true;
  await tab.drop('old.replay', OLD_REPLAY);
  await tab.told('did not load: the host cannot be reached');
  tab.host.isDown = false;
  await tab.takeOffer('Try again');
  await tab.page.getByRole('heading', { name: 'old.replay' }).waitFor();
  await engineKept(tab);
  tab.host.isDown = true;
  await tab.devTools.send('Network.clearBrowserCache');
  await tab.open();
  await tab.watch('offline.replay', OLD_REPLAY);
  assert.equal(await tab.pixelsUnlike(released('golden/hop-perfect.png')), 0);
  assert.deepEqual(engines(tab.host), ['engines/rules-1.wasm']);
});

test('a maintenance page in the place of an engine is not kept', async (t) => {
  const tab = await visit(t, '', WITH_WORKER);
  await tab.keptForOffline();
  tab.host.faults.set('rules-1.wasm', maintenancePage);
  await tab.drop('old.replay', OLD_REPLAY);
  await tab.told('did not load: the host sent the wrong file');
  tab.host.faults.clear();
  await tab.open();
  await tab.watch('old.replay', OLD_REPLAY);
  assert.deepEqual(await tab.messages(), ['The replay is over.']);
});

test('a maintenance page that release 0.2.0 kept as an engine is replaced', async (t) => {
  const tab = await visit(t, '', WITH_WORKER);
  await tab.keptForOffline();
  await tab.page.evaluate(async (scope) => (await caches.open(`lob ${scope} engines`)).put('engines/rules-1.wasm', new Response('<h1>Back soon</h1>')), tab.host.url);
  await tab.watch('online.replay', OLD_REPLAY);
  tab.host.isDown = true;
  await tab.open();
  await tab.watch('offline.replay', OLD_REPLAY);
  assert.deepEqual(await tab.messages(), ['The replay is over.']);
});

for (const [name, fault] of Object.entries({ 'a 404': notFound, 'a maintenance page': maintenancePage })) {
  test(`${name} while a release is half uploaded leaves the old one playing, and does not stop the update`, async (t) => {
    const tab = await visit(t, '', WITH_WORKER);
    await tab.keptForOffline();
    publish(tab.host, 'Second');
    tab.host.faults.set('app-Second/menu.js', fault);
    const outcome = await tab.page.evaluate(async () => {
      const { installing } = await (await navigator.serviceWorker.ready).update();
      while (installing?.state === 'installing') await new Promise((resolve) => (installing.onstatechange = resolve));
      return installing?.state ?? 'redundant';
    });
    assert.equal(outcome, 'redundant');
    await tab.assertPlaysFromTitle();

    tab.host.faults.clear();
    await tab.setHidden(false);
    await tab.told('There is a new version of Lob');
    await tab.keptForOffline();
    tab.host.isDown = true;
    await tab.open();
    assert.equal(await tab.page.title(), 'Second');
  });
}

test('each new release is picked up and offered, and keeps the save', async (t) => {
  const tab = await visit(t, FIRST_SHOT, WITH_WORKER);
  await tab.keptForOffline();
  await tab.winFirstShot();
  for (const title of ['Second', 'Third']) {
    publish(tab.host, title);
    await tab.setHidden(false);
    await tab.told('There is a new version of Lob');
    await tab.keptForOffline();
    tab.host.isDown = true;
    await Promise.all([tab.page.waitForEvent('load'), tab.takeOffer('Reload')]);
    await tab.started();
    assert.equal(await tab.page.title(), title);
    assert.equal(await tab.saveSummary(), THREE_STARS);
    tab.host.isDown = false;
  }
  assert.equal((await tab.page.evaluate(() => caches.keys())).length, 2);
});

test('Chromium finds nothing in the way of installing it', async (t) => {
  // The headless shell cannot install anything.
  const browser = await launch(process.env.CHROMIUM);
  const tab = await visit(t, '', { ...WITH_WORKER, browser }).finally(() => t.after(() => browser.close()));
  await tab.keptForOffline();
  const { installabilityErrors } = await tab.devTools.send('Page.getInstallabilityErrors');
  // A test's profile is a private one.
  assert.deepEqual(installabilityErrors.filter(({ errorId }) => errorId !== 'in-incognito'), []);
  assert.deepEqual((await tab.devTools.send('Page.getAppManifest')).errors, []);
});

test("the menu leads to each board's UF2, and none is fetched until it is asked for", async (t) => {
  const tab = await visit(t, '', { ...WITH_WORKER, ...PHONE });
  await tab.keptForOffline();
  await tab.page.click('#open-menu');
  await tab.photograph('menu');
  const fetched = (part) => tab.host.fetched.map(({ name }) => name).filter((name) => name.includes(part));
  assert.deepEqual(fetched('handheld/'), []);
  const [page] = await Promise.all([tab.context.waitForEvent('page'), tab.page.getByRole('link', { name: 'On a handheld' }).click()]);
  const links = page.getByRole('link', { name: /^Download/ });
  await links.first().waitFor();
  await page.screenshot({ path: screenshotPath('downloads'), fullPage: true });
  assert.deepEqual([await links.count(), await page.getByRole('listitem').count(), fetched('.uf2')], [5, 15, []]);
  const [download] = await Promise.all([page.waitForEvent('download'), links.last().click()]);
  assert.equal(download.suggestedFilename(), 'lob-breadboard.uf2');
  assert.ok(readFileSync(await download.path()).equals(readFileSync(repository('target/lob-breadboard.uf2'))));
});
