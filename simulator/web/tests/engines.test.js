// A short pass in Firefox, and in WebKitGTK, which has Safari's engine.

import assert from 'node:assert/strict';
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { test } from 'node:test';
import { setTimeout } from 'node:timers/promises';
import { gzipSync } from 'node:zlib';

import { base64, replayed, replaysIn, saved, screenshotPath } from './desktop.js';
import { installDisplay } from './display.js';
import { startFirefox, startWebKit } from './drivers.js';
import { notFound, startHost } from './host.js';

const FIRST_SHOT = '?game=artillery&stage=first-shot';

/** A replay that ends on whatever checksum the desktop's build comes to. */
function withDesktopsChecksum(golden) {
  const presses = String(golden.replay).replace(/^\d+ checksum .*\n/gm, '');
  const { checksum } = replayed(presses);
  return { ...golden, replay: presses.replace(/^(\d+) end/m, `$1 checksum ${checksum}\n$1 end`) };
}

/** A match and a whole run of each game under today's rules, and a replay for each frozen engine. */
const REPLAYS = [
  ...replaysIn('tests/golden').filter(({ name }) => /^(artillery-flood|archery-match-won|hop-works|\w+-whole-run)\./.test(name)).map(withDesktopsChecksum),
  ...replaysIn('tests/fixtures').filter(({ name }) => name.endsWith('replays/hop-sprint.replay')),
];

/** These drivers cannot add a script to a page, so the host does. */
async function startHostWithDisplay(t) {
  const host = await startHost(t);
  host.files.set('display.js', gzipSync(`(${installDisplay})();`));
  host.edit('index.html', (text) => text.replace('</title>', '</title><script src="display.js"></script>'));
  host.edit('worker.js', (text) => text.replace("FILES = '", "FILES = 'display.js "));
  return host;
}

async function until(browser, condition, ...values) {
  const deadline = Date.now() + 60_000;
  while (!(await browser.evaluate(condition, ...values))) {
    assert.ok(Date.now() < deadline, `gave up waiting for ${condition} with ${values}`);
    await setTimeout(20);
  }
}

const untilSaid = (browser, words) => until(browser, (words) => document.querySelector('main').textContent.includes(words), words);
const untilScreen = (browser, name) => until(browser, (name) => document.querySelector('#screen').getAttribute('aria-label') === `The game: ${name}`, name);

async function open(browser, url) {
  await browser.goto(url);
  await until(browser, () => window.display.isWanted());
}

function winFirstShot() {
  window.display.run(2000, 20);
  window.display.hold('Space', 540, 50);
  window.display.run(10_000, 10);
  return window.display.screen();
}

async function download(browser, button) {
  return Buffer.from(await browser.evaluate((button) => window.display.download(button), button), 'base64');
}

function measureLayout() {
  const [screen, message, ...controls] = ['#screen', '#messages > :last-child', '#mute', '#open-menu', '#dpad', '#buttons'].map((part) => document.querySelector(part).getBoundingClientRect());
  const overlap = (one, other) => one.left < other.right && other.left < one.right && one.top < other.bottom && other.top < one.bottom;
  return {
    screenWidth: screen.width,
    isClear: ![screen, ...controls].some((box) => overlap(box, message)),
    isInView: [screen, message, ...controls].every((box) => box.left >= 0 && box.top >= 0 && box.right <= innerWidth && box.bottom <= innerHeight),
  };
}

for (const [engine, start] of Object.entries({ firefox: startFirefox, webkit: startWebKit })) {
  const skip = engine === 'webkit' && process.platform !== 'linux' && 'only Linux has WebKitGTK';
  test(`in ${engine}`, { skip, timeout: 300_000 }, async (t) => {
    const browser = await start(t);

    await t.test('it starts on the real display, and answers a real key', async (t) => {
      await browser.goto((await startHost(t)).url);
      await untilScreen(browser, 'title');
      await browser.evaluate(() => document.querySelector('#mute').focus());
      await browser.press(' ');
      await untilScreen(browser, 'artillery-menu');
      assert.equal(await browser.evaluate(() => document.querySelector('#mute').getAttribute('aria-pressed')), 'false');
    });

    await t.test('a stage is finished with the desktop\'s checksums, and its stars are there after a reload and offline', async (t) => {
      const host = await startHostWithDisplay(t);
      await open(browser, host.url + FIRST_SHOT);
      assert.equal(await browser.evaluate(winFirstShot), 'artillery-results');
      const recording = String(await download(browser, '#download-replay'));
      const { checksum, stars } = replayed(recording);
      assert.deepEqual([checksum, stars], [recording.match(/checksum (\w+)\n\d+ end\n$/)[1], 3]);

      await until(browser, () => navigator.serviceWorker.controller?.state === 'activated');
      host.isDown = true;
      await open(browser, host.url);
      assert.deepEqual(saved(await download(browser, '#export-save')).stars, { 'first-shot': 3 });
    });

    await t.test('the desktop\'s replays keep their checksums and pictures', async (t) => {
      await open(browser, (await startHostWithDisplay(t)).url);
      assert.equal(REPLAYS.length, 8);
      for (const { name, replay, picture } of REPLAYS) {
        const outcome = await browser.evaluate(async (name, replay, picture) => {
          await window.display.watch(name, replay);
          return [window.display.messages(), await window.display.pixelsUnlike(picture)];
        }, name.replaceAll('/', ' '), base64(replay), base64(picture));
        assert.deepEqual(outcome, [['The replay is over.'], 0], name);
      }
    });

    await t.test('on a phone and a laptop, a message is clear of the game and the controls', async (t) => {
      const host = await startHostWithDisplay(t);
      for (const [name, width, height, screenWidth] of [['phone', 375, 553, 360], ['laptop', 1280, 585, 480]]) {
        await browser.gotoAtSize(host.url + FIRST_SHOT, width, height);
        await until(browser, () => window.display.isWanted());
        await browser.evaluate(() => window.display.drop('holiday.jpg', ''));
        await untilSaid(browser, 'holiday.jpg cannot be opened');
        await browser.evaluate(() => window.display.run(1000, 10));
        assert.deepEqual(await browser.evaluate(measureLayout), { screenWidth, isClear: true, isInView: true }, name);
        const path = screenshotPath(`${engine}-${name}`);
        mkdirSync(dirname(path), { recursive: true });
        writeFileSync(path, await browser.screenshot());
      }
    });

    await t.test('a file that does not arrive is reported', async (t) => {
      for (const [ending, cause] of [['menu.js', 'one of its scripts did not arrive'], ['lob.wasm', 'the host answered 404']]) {
        const host = await startHost(t);
        host.faults.set(ending, notFound);
        await browser.goto(host.url);
        await untilSaid(browser, `Lob cannot start: ${cause}.`);
      }
    });
  });
}

test('in firefox with storage blocked, there is a warning, play goes on, and the save can be exported', async (t) => {
  // This is "Block all cookies" in its settings.
  const browser = await startFirefox(t, { 'network.cookie.cookieBehavior': 2 });
  await open(browser, (await startHostWithDisplay(t)).url + FIRST_SHOT);
  await untilSaid(browser, 'does not let Lob store anything');
  assert.equal(await browser.evaluate(winFirstShot), 'artillery-results');
  assert.deepEqual(saved(await download(browser, '#export-save')).stars, { 'first-shot': 3 });
});
