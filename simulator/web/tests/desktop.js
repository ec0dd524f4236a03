// The desktop's `lob`, which judges the files that the browser makes.

import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

import { repository } from './host.js';

export const HOP = 'lob-replay 1\nrules 3\nseed 42\ngame hop\n500 a down\n1100 a up\n3000 end\n';
export const RELEASES = ['0.1.0', '0.2.0'];
export const released = (path, release = RELEASES[0]) => readFileSync(repository(`tests/fixtures/${release}/${path}`));

export const base64 = (bytes) => Buffer.from(bytes).toString('base64');
export const screenshotPath = (name) => repository(`target/web-screenshots/${name}.png`);

/** Every file under a folder of the repository whose name has this ending: its path from there, and its bytes. */
export function filesIn(folder, ending) {
  const names = readdirSync(repository(folder), { recursive: true }).filter((name) => name.endsWith(ending)).sort();
  return names.map((name) => [name.replaceAll('\\', '/'), readFileSync(repository(`${folder}/${name}`))]);
}

/** Every replay under a folder, with the picture that it ends on. */
export function replaysIn(folder) {
  return filesIn(folder, '.replay').map(([name, replay]) => {
    return { name, replay, picture: readFileSync(repository(`${folder}/${name.replace(/replay$/, 'png')}`)) };
  });
}

/** Runs `lob` in a folder that has `bytes` as `file`. Returns what it printed, and the file called `result`. */
function lob(words, bytes, { presses, result = 'file' } = {}) {
  const cwd = mkdtempSync(join(tmpdir(), 'lob-'));
  try {
    if (bytes) writeFileSync(join(cwd, 'file'), bytes);
    const env = { ...process.env, LOB_PRESSES: presses };
    const printed = execFileSync(repository('target/debug/lob-headless'), words.split(' '), { cwd, env, encoding: 'utf8' });
    return { printed, file: readFileSync(join(cwd, result)) };
  } finally {
    rmSync(cwd, { recursive: true });
  }
}

/** Plays a replay, and returns its summary. It fails at any checksum that differs. */
export const replayed = (replay) => JSON.parse(lob('replay file --json', replay).printed);
export const lastFrame = (replay) => lob('replay file --screenshot last.png', replay, { result: 'last.png' }).file;
export const soundOf = (replay) => lob('replay file --wav sound.wav', replay, { result: 'sound.wav' }).file;
export const saved = (save) => JSON.parse(lob('save file --json', save).printed);

/** The link at the end of a demo, such as `hop --stage jelly`. */
export const linkOfDemo = (words) => JSON.parse(lob(`demo ${words} --json`, 'x').printed).link;

const fromRust = (...words) => JSON.parse(execFileSync(repository('target/debug/for-browser'), words, { encoding: 'utf8' }));
export const pressesOf = (stage) => fromRust('presses', stage);
export const sharedByHandheld = () => fromRust('share');

/** A save with a quick match that has been left after one shot. */
export const saveWithMatch = () => lob('play artillery --seed 5 --save file', undefined, { presses: '2000 a:540 500' }).file;

/** The save after a go at Artillery's first stage. */
export function saveAfterFirstShot(save) {
  return lob('play artillery --stage first-shot --save file', save, { presses: '2000 a:540 10000' }).file;
}
