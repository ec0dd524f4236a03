import assert from 'node:assert/strict';
import { test } from 'node:test';

import { released } from './desktop.js';
import { FIRST_SHOT, visit } from './tab.js';

const linkIn = (tab) => tab.readInMenu('#link', 'value');
/** The screen below the banner that tells a friend that a link is practice and sets no record. */
const courseIn = (tab) => tab.page.evaluate(() => new Uint32Array(document.querySelector('#screen').getContext('2d').getImageData(0, 100, 240, 140).data.buffer).join());

test('the menu\'s link gives a friend the same course', async (t) => {
  const tab = await visit(t, '?game=hop&mode=sprint', { permissions: ['clipboard-read', 'clipboard-write'] });
  const mine = await courseIn(tab);
  await tab.page.click('#open-menu');
  await tab.page.click('#copy-link');
  await tab.page.getByText('Copied').waitFor();
  const link = await tab.page.evaluate(() => navigator.clipboard.readText());
  const query = link.replace(tab.host.url, '');
  assert.match(query, /^\?game=hop&mode=sprint&course=[0-9A-Z]{5}$/);
  const friend = await visit(t, query);
  assert.ok((await courseIn(friend)) === mine);
  assert.equal(await linkIn(friend), friend.host.url + query);
  await friend.open('?game=hop&mode=sprint&course=7K2QX');
  assert.ok((await courseIn(friend)) !== mine);
});

test('every released link opens its round, and a link carries the CPU\'s level', async (t) => {
  const tab = await visit(t);
  for (const query of [...String(released('links.txt', '0.2.0')).trim().split('\n'), 'game=artillery&mode=cpu-duel&course=7K2QX-3']) {
    await tab.open(`?${query}`);
    assert.deepEqual(await tab.messages(), []);
    assert.equal(await linkIn(tab), `${tab.host.url}?${query}`);
  }
});

test('a reload does not start a link\'s round again', async (t) => {
  const tab = await visit(t, FIRST_SHOT);
  assert.equal(await tab.screen(), 'artillery');
  await tab.page.reload();
  await tab.started();
  await tab.assertPlaysFromTitle();
});

test('a link is read in any case, with spaces and with an app\'s own fields', async (t) => {
  const tab = await visit(t);
  const cases = [
    ['?utm_source=chat&Game=HOP&MODE=Sprint+&course=7k2qo#top', '?game=hop&mode=sprint&course=7K2Q0'],
    ['?game=archery&stage=Windfalls&mode=', '?game=archery&stage=windfalls'],
    ['index.html?game=hop&stage=the-summit', 'index.html?game=hop&stage=the-summit'],
    ['?fbclid=1', ''],
  ];
  for (const [given, plain] of cases) {
    await tab.open(given);
    assert.deepEqual(await tab.messages(), []);
    assert.equal(await linkIn(tab), tab.host.url + plain);
  }
});

test('a bad link gets its cause as plain text, and a working game', async (t) => {
  const tab = await visit(t);
  const cases = [
    ['game=chess', 'there is no game called `chess`'],
    ['game=<img src=x onerror=alert(1)>', '`<img src=x onerror=alert(1)>`'],
    [`game=${'x'.repeat(5000)}`, `\`${'x'.repeat(32)}\``],
    ['game=hop&stage=windfalls', 'hop has no stage called `windfalls`'],
    ['game=hop&mode=%FF%0A!', 'hop has no mode called'],
    ['game=hop%00', 'a character that no link can have'],
    ['game=hop&course=123', '`123` is not a course code'],
    ['game=hop&mode=sprint&stage=jelly', 'both a mode and a stage'],
    ['game=hop&stage=jelly&course=7K2QX', 'takes no course code'],
    ['game=hop&game=archery', 'more than one game'],
    ['course=7K2QX', 'it names no game'],
  ];
  for (const [query, cause] of cases) {
    await tab.open(`?${query}`);
    const [message] = await tab.messages();
    assert.ok(message.startsWith('This link cannot be followed: ') && message.includes(cause), message);
    assert.equal(await tab.page.locator('img').count(), 0);
    await tab.assertPlaysFromTitle();
  }
});
