// Two people, each in a profile of their own, who share nothing but links.

import assert from 'node:assert/strict';
import { test } from 'node:test';

import { linkOfDemo, pressesOf, replayed, saved, sharedByHandheld } from './desktop.js';
import { PHONE, newTab, visit } from './tab.js';

const CLIPBOARD = { permissions: ['clipboard-read', 'clipboard-write'] };
const fragmentOf = (text) => text.slice(text.indexOf('#'));

/** Holds a key in the page, which is much quicker than a real event. */
const hold = (tab, code, ms = 125) => tab.page.evaluate(([code, ms]) => window.display.hold(code, ms, 8), [code, ms]);

/** Lets the game run until a screen is up whose name matches. */
async function until(tab, pattern) {
  const screen = await tab.page.evaluate((source) => {
    for (let count = 0; count < 400 && !new RegExp(source).test(window.display.screen()); count += 1) window.display.run(500, 8);
    return window.display.screen();
  }, pattern.source);
  assert.match(screen, pattern);
  // Results ignore the buttons at first.
  await tab.run(750, 8);
}

/** Presses the key that shares, gives initials if they are asked for, and returns what was copied. */
async function share(tab, code) {
  await tab.page.bringToFront();
  await tab.page.evaluate(() => navigator.clipboard.writeText(''));
  await hold(tab, code);
  if ((await tab.screen()) === 'initials') for (const key of ['ArrowUp', 'Space', 'Space', 'Space']) await hold(tab, key);
  await tab.told('The link is copied');
  const copied = await tab.page.evaluate(() => navigator.clipboard.readText());
  assert.ok(copied.includes(`${tab.host.url}#lob=`) && copied.length <= 2000, copied);
  return copied;
}

/** Loads the page afresh, at a link. */
async function reopen(tab, link) {
  await tab.page.goto('about:blank');
  await tab.open(fragmentOf(link));
}

function paste(tab, text) {
  return tab.page.evaluate((text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData('text/plain', text);
    document.body.dispatchEvent(new ClipboardEvent('paste', { clipboardData, bubbles: true }));
  }, text);
}

/** Makes these presses, and waits for the results. */
async function answer(tab, presses) {
  await tab.page.evaluate((presses) => window.display.press(presses), presses);
  await until(tab, /results/);
}

test('two people play a whole match by link, and reload between turns', async (t) => {
  const players = [await visit(t, '?game=artillery&mode=by-link', CLIPBOARD), await visit(t, '', CLIPBOARD)];
  const links = [];
  for (let turn = 0; ; turn += 1) {
    const tab = players[turn % 2];
    if (turn > 0) await reopen(tab, links.at(-1));
    assert.equal(await tab.screen(), turn > 0 ? 'link-watch' : 'artillery');
    await until(tab, /^artillery$|link-send/);
    if ((await tab.screen()) === 'link-send') break;
    // Both shoot at their own feet, which is the quickest way to an end in any wind.
    await hold(tab, 'Space');
    await hold(tab, 'ArrowDown', 2500);
    await hold(tab, 'Space', 375);
    await until(tab, /link-send/);
    links.push(await share(tab, 'Space'));
    assert.ok(turn < 20);
  }
  for (const tab of players) {
    const [match] = saved(await tab.exportSave()).link_matches;
    assert.deepEqual(match, { friend: 'BAA', turn: links.length, state: 'over' });
  }
  await reopen(players[1], links[0]);
  await until(players[1], /^artillery$|link-send/);
  assert.equal(await players[1].screen(), 'link-send');
  await players[1].photograph('match-by-link');
});

/** Plays a stage's solution. The weaker player dawdles from this press on, and so loses the tie on time. */
const stageRound = (game, stage, lateFrom) => ({
  game,
  query: `?game=${game}&stage=${stage}`,
  play: (tab, isWeaker) => answer(tab, pressesOf(stage).map((press, index) => ({ ...press, atMs: press.atMs + (isWeaker && index >= lateFrom ? 1000 : 0) }))),
  merit: ({ saved: { bests } }) => 1000 * bests[stage].score - bests[stage].seconds,
});

/** Neither aims, and the weaker lets go long before the click. */
const rangeRound = {
  game: 'archery',
  query: '?game=archery&mode=range&course=7K2QX',
  async play(tab, isWeaker) {
    await tab.page.evaluate((ms) => {
      for (let count = 0; count < 200 && window.display.screen() === 'archery'; count += 1) {
        window.display.hold('Space', ms, 8);
        window.display.run(2000, 8);
      }
    }, isWeaker ? 375 : 750);
    await until(tab, /results/);
  },
  merit: ({ score }) => score,
};

for (const { game, query, play, merit } of [stageRound('artillery', 'first-shot', 0), rangeRound, stageRound('hop', 'first-steps', 2)]) {
  test(`one beats the other's challenge in ${game}, and sends it back`, async (t) => {
    const first = await visit(t, query, CLIPBOARD);
    await play(first, true);
    const challenge = await share(first, 'KeyP');
    assert.ok(challenge.length <= 600);

    const second = await visit(t, '', CLIPBOARD);
    await paste(second, `Beat this! (${challenge}).`);
    await second.run(100);
    assert.equal(await second.screen(), 'challenge');
    await hold(second, 'Space');
    if ((await second.screen()) === 'help') await hold(second, 'Space');
    await play(second, false);
    const reply = await share(second, 'KeyP');
    const [theirs, ours] = [replayed(await first.recording()), replayed(await second.recording())];
    assert.ok(merit(ours) > merit(theirs), `${merit(ours)} against ${merit(theirs)}`);
    assert.equal(ours.link, fragmentOf(reply));

    await reopen(first, reply);
    assert.deepEqual([await first.screen(), await first.messages()], ['challenge', []]);
    // Only a challenge whose presses have given its score can be watched.
    await hold(first, 'KeyC');
    assert.equal(await first.screen(), 'challenge-watch');
  });
}

test('a challenge from the emulated handheld is beaten on the page', async (t) => {
  const { link, replay } = sharedByHandheld();
  const tab = await visit(t, link);
  assert.equal(await tab.screen(), 'challenge');
  await hold(tab, 'KeyC');
  assert.equal(await tab.screen(), 'challenge-watch');
  await until(tab, /challenge$/);
  await hold(tab, 'Space');
  await answer(tab, pressesOf('first-shot'));
  await tab.photograph('challenge-beaten');
  const [theirs, ours] = [replayed(replay).saved, saved(await tab.exportSave())].map(({ bests }) => bests['first-shot'].score);
  assert.ok(ours > theirs && theirs > 0);
  assert.equal(replayed(replay).link, link);
});

test('a link that comes in the middle of a round waits for it', async (t) => {
  const tab = await visit(t, '?game=archery&mode=range');
  await tab.run(1000);
  const round = await tab.readInMenu('#link', 'value');
  await tab.page.evaluate((hash) => new Promise((resolve) => {
    addEventListener('hashchange', resolve);
    location.hash = hash;
  }), linkOfDemo('hop --stage first-steps'));
  await tab.run(100);
  assert.equal(await tab.screen(), 'link-question');
  await hold(tab, 'Space');
  assert.equal(await tab.readInMenu('#link', 'value'), round);
  for (const key of ['ArrowUp', 'Space']) await hold(tab, key);
  assert.equal(await tab.screen(), 'challenge');
});

test('a link that is cut or is no link gets a plain message, and a working game', async (t) => {
  const tab = await visit(t, linkOfDemo('hop --stage first-steps').slice(0, -12));
  await tab.told('This link cannot be followed: it has been cut short');
  await paste(tab, 'hello');
  await tab.told('it is not a Lob link');
  await tab.assertPlaysFromTitle();
});

test('on a phone, a touch opens the share sheet as the finger lifts', async (t) => {
  const prepare = () => (navigator.share = async ({ text }) => void (window.shared = { text, isActive: navigator.userActivation.isActive }));
  const tab = await visit(t, '?game=artillery&stage=first-shot', { ...PHONE, prepare });
  await tab.winFirstShot();
  for (const button of ['y', 'a', 'a', 'a']) {
    const finger = await tab.finger(1, button);
    await tab.touch('touchStart', finger);
    await tab.run(100);
    assert.equal(await tab.page.evaluate(() => window.shared), undefined);
    await tab.touch('touchEnd');
    await tab.run(100);
  }
  const { text, isActive } = await tab.page.evaluate(() => window.shared);
  assert.ok(text.startsWith(`${tab.host.url}#lob=`) && isActive);
});

test('the daily is the desktop\'s, and its streak is right across midnight and a change of time zone', async (t) => {
  const tab = await newTab(t, { ...CLIPBOARD, prepare: () => {
    const RealDate = Date;
    window.Date = class extends RealDate {
      constructor(...parts) {
        super(...(parts.length > 0 ? parts : [sessionStorage.getItem('now') ?? '2027-02-03T10:59:00Z']));
      }
    };
  } });
  const moveTo = async (timezoneId) => {
    await tab.devTools.send('Emulation.setTimezoneOverride', { timezoneId: '' });
    await tab.devTools.send('Emulation.setTimezoneOverride', { timezoneId });
  };
  /** Starts today's daily in the place of any that is saved, and returns its link and the save's dailies. */
  async function playToday() {
    await paste(tab, '?game=hop&mode=daily');
    await tab.run(250, 8);
    if ((await tab.screen()) === 'hop-continue') for (const key of ['ArrowUp', 'Space']) await hold(tab, key);
    await tab.run(750, 8);
    await hold(tab, 'Space');
    const link = (await tab.readInMenu('#link', 'value')).replace(tab.host.url, '');
    const { last, streak } = saved(await tab.exportSave()).dailies.hop;
    return { link, last, streak };
  }
  const desktops = (date) => linkOfDemo(`hop --mode daily --date ${date} --seconds 1`);

  await moveTo('Pacific/Auckland');
  await tab.open();
  assert.deepEqual(await playToday(), { link: desktops('2027-02-03'), last: '2027-02-03', streak: 1 });
  await tab.page.evaluate(() => sessionStorage.setItem('now', '2027-02-03T11:01:00Z'));
  await tab.run(250, 8);
  assert.deepEqual(await playToday(), { link: desktops('2027-02-04'), last: '2027-02-04', streak: 2 });
  await moveTo('Pacific/Honolulu');
  await tab.run(250, 8);
  assert.deepEqual(await playToday(), { link: desktops('2027-02-03'), last: '2027-02-04', streak: 2 });
  replayed(await tab.recording());
});
