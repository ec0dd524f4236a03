import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';

import { HOP, released, replayed, saveAfterFirstShot, saveWithMatch, saved } from './desktop.js';
import { repository } from './host.js';
import { FIRST_SHOT, visit } from './tab.js';

const MARKUP = '<img src=x onerror=alert(1)>';

const choose = (tab, input, save) => tab.page.setInputFiles(input, { name: 'desk.save', mimeType: 'application/octet-stream', buffer: save });

async function answer(tab, input, save, button) {
  await choose(tab, input, save);
  await tab.page.getByRole('button', { name: button }).click();
}

test('a save goes from the desktop to the browser and back, with what each has added', async (t) => {
  const tab = await visit(t);
  const full = released('saves/full.save');
  await tab.importSave(full);
  await tab.open();
  const { records, stars } = saved(await tab.exportSave());
  assert.deepEqual({ records, stars }, { records: saved(full).records, stars: saved(full).stars });

  await answer(tab, '#replacement', saveAfterFirstShot(), 'Replace it');
  await tab.told('desk.save is now your save.');
  await tab.open('?game=hop&stage=first-steps');
  for (const [, ms] of String(readFileSync(repository('core/assets/stages/hop/tour/01-first-steps.solution'))).matchAll(/a:(\d+)/g)) {
    await tab.run(2000, 10);
    await tab.key('Space', true);
    await tab.run(500);
    await tab.key('Space', false, { offsetMs: ms - 500 });
    await tab.run(500);
  }
  await tab.run(5000, 10);
  assert.deepEqual(saved(saveAfterFirstShot(await tab.exportSave())).stars, { 'first-shot': 3, 'first-steps': 3 });
});

test('replacing shows both saves and asks, no is no, and the old save can be had back', async (t) => {
  const tab = await visit(t, FIRST_SHOT);
  await tab.winFirstShot();
  const before = await tab.stored();
  await choose(tab, '#replacement', released('saves/full.save'));
  await tab.page.getByText(/desk.save has .* 25 records and an unfinished round\.\s+Your save here has 3 stars/).waitFor();
  await tab.photograph('replace');
  await tab.page.getByRole('button', { name: 'Keep mine' }).click();
  assert.equal(await tab.stored(), before);
  await answer(tab, '#replacement', released('saves/survival.save', '0.2.0'), 'Replace it');
  await tab.untilSummary('It has no stars, no records and an unfinished round.');
  assert.equal((await tab.exportReplaced()).toString('base64'), before);
});

test('an import asks only if it would take the place of an unfinished round', async (t) => {
  const tab = await visit(t);
  await tab.importSave(released('saves/the-mason.save', '0.2.0'));
  const landscapes = async () => saved(await tab.exportSave()).unfinished.map((round) => round.landscape).sort();
  await tab.importSave(released('saves/meadow.save'));
  // A match that has been played under today's format is later than any that has not.
  const winner = saveWithMatch();
  const before = await landscapes();
  await answer(tab, '#file', winner, 'Keep mine');
  assert.deepEqual(await landscapes(), before);
  await answer(tab, '#file', winner, 'Merge it');
  await tab.told('2 unfinished rounds');
  assert.notDeepEqual(await landscapes(), before);
});

test('after an import and a replacement, Download still has all that was played', async (t) => {
  const tab = await visit(t, FIRST_SHOT);
  await tab.winFirstShot();
  await tab.importSave(released('saves/full.save'));
  await tab.run(500);
  await answer(tab, '#replacement', released('saves/meadow.save'), 'Replace it');
  await tab.told('desk.save is now your save.');
  await tab.run(500);
  const recording = await tab.recording();
  assert.match(recording, /^0 link \?game=artillery&stage=first-shot\n.* a up\n.*^\d+ saved .*^\d+ erase\n\d+ saved /ms);
  assert.equal(replayed(recording).saved.unfinished_match.landscape, 'meadow');
});

test('a stage that is dropped is played, earns no saved stars, and is in the recording', async (t) => {
  const tab = await visit(t);
  const text = String(readFileSync(repository('core/assets/stages/artillery/puzzles/01-first-shot.stage')));
  await tab.drop('bad.stage', text.replace('place ', 'place <b>'));
  await tab.told(/bad.stage cannot be opened: line 4: .*<b>meadow/);
  await tab.photograph('bad-stage');
  await tab.drop('Mine.STAGE', text);
  await tab.page.waitForFunction(() => {
    window.display.run(100, 10);
    return window.display.screen() === 'artillery';
  });
  assert.deepEqual(await tab.messages(), []);
  await tab.photograph('dropped-stage');
  await tab.winFirstShot();
  assert.equal(await tab.screen(), 'artillery-results');
  assert.equal(await tab.stored(), null);
  assert.equal(replayed(await tab.recording()).stars, 3);
});

test('a file that cannot be used gets its cause as plain text, and changes nothing', async (t) => {
  const tab = await visit(t, FIRST_SHOT);
  await tab.winFirstShot();
  await tab.open();
  const before = await tab.stored();
  const save = released('saves/full.save');
  const cases = [
    [released('replays/hop-race.png'), 'it is not a Lob replay or save'],
    ['', 'it is not a Lob replay or save'],
    [HOP.replace('1100 a', '1100 <b>q</b>'), 'line 6: there is no button called `<b>q</b>`'],
    [HOP.replace('game hop', 'game hop stage moon'), 'line 4: hop has no stage called `moon`'],
    [HOP.replace('rules 3', 'saved 01ff'), 'line 2: this saved item cannot be used under rules 1'],
    [save.subarray(0, 300), 'it is damaged'],
    [Buffer.concat([save.subarray(0, 8), Buffer.from([99]), save.subarray(9)]), 'it is from a newer version of Lob'],
  ];
  for (const [index, [bytes, cause]] of cases.entries()) {
    await tab.drop(`${index}${MARKUP}`, bytes);
    await tab.told(`${index}${MARKUP} cannot be opened`);
    assert.ok((await tab.messages())[0].includes(cause), (await tab.messages())[0]);
    assert.equal(await tab.page.locator('img, b').count(), 0);
  }
  await tab.page.evaluate(() => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([new Uint8Array(64 * 2 ** 20 + 1)], 'film.mp4'));
    dispatchEvent(new DragEvent('drop', { dataTransfer }));
  });
  await tab.told('film.mp4 cannot be opened: it is over the limit of 64 MiB.');
  assert.equal(await tab.stored(), before);
  await tab.assertPlaysFromTitle();
});
