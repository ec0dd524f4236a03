// Runs one scenario, read as JSON from standard input, and prints what happened as JSON.
// `tests/src/handheld.rs` is the other end, and says what each field means.

import { existsSync, readFileSync, writeFileSync } from 'node:fs';

import { GPIOPinState } from 'rp2040js';

import { BOARDS } from './boards.mjs';
import { boot, loadUf2 } from './boot.mjs';
import { Handheld } from './handheld.mjs';
import { Profile } from './profile.mjs';
import { Probe } from './rtt.mjs';

/**
 * Times are milliseconds from power-on.
 * @typedef {object} Scenario
 * @property {string} board
 * @property {string} uf2
 * @property {boolean} loads_uf2
 * @property {string | null} flash
 * @property {[number, string, boolean][]} edges
 * @property {number[]} pictures
 * @property {[number, number] | null} watched_pixel
 * @property {number} end_ms
 * @property {number | null} refresh_hz
 * @property {[number, number, boolean][]} battery
 * @property {[number, number][]} timer_jumps
 * @property {[number, number | null] | null} mishap
 * @property {number | null} unplug_ms
 * @property {number | null} profile_ms
 */

/** @type {Scenario} */
const scenario = JSON.parse(readFileSync(0, 'utf8'));
const board = BOARDS[scenario.board];
const base64 = (/** @type {Uint8Array | Uint16Array} */ array) => Buffer.from(array.buffer).toString('base64');
const FLASH_KEPT = 2 << 20;

const result = {
  faults: /** @type {string[]} */ ([]),
  logs: /** @type {string[]} */ ([]),
  frames: /** @type {object[]} */ ([]),
  piezo_rises_ms: /** @type {number[]} */ ([]),
  flash_writes_ms: /** @type {number[][]} */ ([]),
  panel_sleeps_ms: /** @type {number[]} */ ([]),
  endings: /** @type {[number, string][]} */ ([]),
  led_ms: /** @type {number[]} */ ([]),
  deepest_stack: 0,
  profile: /** @type {object[]} */ ([]),
};

/**
 * Runs from a reset to the end of the scenario, or to the next reset.
 * @param {Handheld} handheld
 * @param {number} startMs
 */
function live(handheld, startMs) {
  const { mcu, panel } = handheld;
  const probe = new Probe(mcu);
  const now = () => startMs + handheld.nowMs;
  const at = (/** @type {number} */ ms, /** @type {() => void} */ action) => ms >= startMs && handheld.at(ms - startMs, action);
  let isProbeAttached = true;
  const poll = () => isProbeAttached && probe.poll();

  handheld.onFrame = (/** @type {number} */ frameStartMs) => {
    const isWanted = handheld.isVisible && scenario.pictures[0] <= now();
    if (isWanted) scenario.pictures.shift();
    result.frames.push({
      start_ms: startMs + frameStartMs,
      end_ms: now(),
      busy_ms: handheld.busyNanos / 1e6,
      lit_ms: handheld.backlight.litMs,
      after_mark_ms: panel.afterMarkMs,
      visible: handheld.isVisible,
      pixel: scenario.watched_pixel && panel.pixel(...scenario.watched_pixel, board.quarterTurn),
      picture: isWanted ? base64(panel.picture(board.quarterTurn)) : undefined,
    });
    poll();
  };
  panel.onSleep = () => result.panel_sleeps_ms.push(now());
  if (board.piezo !== undefined) {
    mcu.gpio[board.piezo].addListener((state) => state === GPIOPinState.High && result.piezo_rises_ms.push(now()));
  }
  handheld.refreshAt(scenario.refresh_hz);
  for (const [ms, button, down] of scenario.edges) at(ms, () => handheld.setButton(button, down));
  for (const [ms, millivolts, charging] of scenario.battery) at(ms, () => handheld.setBattery(millivolts, charging));
  for (const [ms, micros] of scenario.timer_jumps) at(ms, () => (handheld.timerAheadNanos += micros * 1000));
  const { mishap, unplug_ms: unplugMs, profile_ms: profileMs } = scenario;
  if (mishap) at(mishap[0], () => handheld.derail(mishap[1]));
  if (unplugMs !== null) {
    at(unplugMs, () => {
      probe.askToBlock();
      isProbeAttached = false;
    });
  }

  boot(mcu);
  if (profileMs !== null) {
    handheld.runUntil(profileMs - startMs);
    handheld.profile = new Profile(mcu);
  }
  handheld.runUntil(scenario.end_ms - startMs);
  if (handheld.ending) result.endings.push([now(), handheld.ending]);
  else handheld.inspect();
  poll();
  result.faults.push(...[...handheld.faults].map(([fault, ms]) => `${(startMs + ms).toFixed(3)} ms: ${fault}`));
  result.logs.push(base64(Uint8Array.from(probe.bytes)));
  result.flash_writes_ms.push(...handheld.rom.writes.map((write) => write.map((ms) => startMs + ms)));
  result.led_ms = handheld.led.map((lamp) => lamp.litMs);
  result.deepest_stack = Math.max(result.deepest_stack, handheld.deepestStack);
  result.profile = [...(handheld.profile?.rows.values() ?? [])];
  return now();
}

let handheld = new Handheld(board);
if (scenario.flash && existsSync(scenario.flash)) handheld.mcu.flash.set(readFileSync(scenario.flash));
if (scenario.loads_uf2) loadUf2(handheld.mcu, readFileSync(scenario.uf2));
let nowMs = live(handheld, 0);
while (handheld.ending === 'watchdog') {
  handheld = handheld.restarted();
  nowMs = live(handheld, nowMs);
}
if (scenario.flash) writeFileSync(scenario.flash, handheld.mcu.flash.subarray(0, FLASH_KEPT));
process.stdout.write(JSON.stringify(result));
