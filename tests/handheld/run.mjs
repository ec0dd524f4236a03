// Runs one scenario, read as JSON from standard input, and prints what happened as JSON.
// `tests/src/handheld.rs` is the other end.

import { readFileSync } from 'node:fs';

import { GPIOPinState } from 'rp2040js';

import { BOARDS } from './boards.mjs';
import { Handheld } from './handheld.mjs';
import { Probe } from './rtt.mjs';

/**
 * Times are milliseconds from power-on.
 * @typedef {object} Scenario
 * @property {string} board
 * @property {string} uf2 Its path.
 * @property {[number, string, boolean][]} edges Time, button, and whether it goes down.
 * @property {number[]} pictures Keep the first frame that ends after each of these times.
 * @property {number} end_ms
 * @property {number | null} unplug_ms When the probe asks for blocking, and then goes away.
 * @property {number | null} profile_ms When to start counting cycles by address.
 */

/** @type {Scenario} */
const scenario = JSON.parse(readFileSync(0, 'utf8'));
const board = BOARDS[scenario.board];
const handheld = new Handheld(board);
const probe = new Probe(handheld.mcu);
const base64 = (/** @type {Uint8Array | Uint16Array} */ array) => Buffer.from(array.buffer).toString('base64');

/** @type {{start_ms: number, end_ms: number, busy_ms: number, visible: boolean, picture?: string}[]} */
const frames = [];
let isProbeAttached = true;
handheld.onFrame = (/** @type {number} */ startMs) => {
  const isWanted = handheld.panel.visible && scenario.pictures[0] <= handheld.nowMs;
  if (isWanted) scenario.pictures.shift();
  frames.push({
    start_ms: startMs,
    end_ms: handheld.nowMs,
    busy_ms: handheld.busyNanos / 1e6,
    visible: handheld.panel.visible,
    picture: isWanted ? base64(handheld.panel.picture(board.quarterTurn)) : undefined,
  });
  if (isProbeAttached) probe.poll();
};

/** @type {number[]} */
const piezoRises = [];
if (board.piezo !== undefined) {
  handheld.mcu.gpio[board.piezo].addListener((state) => state === GPIOPinState.High && piezoRises.push(handheld.nowMs));
}
for (const [ms, button, down] of scenario.edges) handheld.at(ms, () => handheld.setButton(button, down));
if (scenario.unplug_ms !== null) {
  handheld.at(scenario.unplug_ms, () => {
    probe.askToBlock();
    isProbeAttached = false;
  });
}

handheld.flash(readFileSync(scenario.uf2));
if (scenario.profile_ms !== null) {
  handheld.runUntil(scenario.profile_ms);
  handheld.profile = new Map();
}
handheld.runUntil(scenario.end_ms);
handheld.inspect();
if (isProbeAttached) probe.poll();

process.stdout.write(
  JSON.stringify({
    faults: [...handheld.faults].map(([fault, ms]) => `${ms.toFixed(3)} ms: ${fault}`),
    log: base64(Uint8Array.from(probe.bytes)),
    frames,
    piezo_rises_ms: piezoRises,
    deepest_stack: handheld.deepestStack,
    profile: [...(handheld.profile ?? [])],
  }),
);
