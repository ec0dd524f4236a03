// Runs one scenario, from the JSON file that is named, and prints what happened as JSON.
// `tests/src/handheld.rs` is the other end, and says what each field means.

import { existsSync, readFileSync, writeFileSync, writeSync } from 'node:fs';

import { GPIOPinState } from 'rp2040js';

import { BUTTONS } from './board.mjs';
import { loadUf2 } from './boot.mjs';
import { newHandheld } from './handheld.mjs';
import { Profile } from './profile.mjs';
import { Probe } from './rtt.mjs';
import { skipDrawing } from './skip.mjs';
import { CLOSED, flood, pseudoTerminal } from './terminal.mjs';
import { UsbHost } from './usb.mjs';

/** @import { Handheld } from './handheld.mjs' */

/**
 * Times are milliseconds from power-on.
 * @typedef {object} Scenario
 * @property {import('./board.mjs').Board} board
 * @property {string} uf2
 * @property {boolean} loads_uf2
 * @property {string | null} flash
 * @property {[number, string, boolean][]} edges
 * @property {number[]} pictures
 * @property {[number, number] | null} watched_pixel
 * @property {number} end_ms
 * @property {boolean} is_on_game_clock
 * @property {number | null} refresh_hz
 * @property {[number, number, boolean][]} battery
 * @property {boolean} has_te
 * @property {[number, boolean][]} charger_pin
 * @property {[number, number] | null} listens_ms
 * @property {{request: number[], reads_until_ms: number} | null} flood
 * @property {string | null} control
 * @property {boolean} clears_usb_halts
 * @property {number} usb_plugged_ms
 * @property {[number, number][]} timer_jumps
 * @property {[number, 'hang' | 'overflow' | {jump: number}] | null} failure
 * @property {number | null} unplug_ms
 * @property {number | null} profile_ms
 * @property {[number, number][]} skips
 * @property {number} draw_address
 */

/** @type {Scenario} */
const scenario = JSON.parse(readFileSync(process.argv[2], 'utf8'));
const { board } = scenario;
const base64 = (/** @type {Uint8Array | Uint16Array} */ array) => Buffer.from(array.buffer).toString('base64');
const FLASH_KEPT = 2 << 20;
const PARENT = process.ppid;
let isReady = false;

const result = {
  faults: /** @type {string[]} */ ([]),
  logs: /** @type {string[]} */ ([]),
  frames: /** @type {object[]} */ ([]),
  piezo_rises_ms: /** @type {number[]} */ ([]),
  flash_writes_ms: /** @type {number[][]} */ ([]),
  panel_sleeps_ms: /** @type {number[]} */ ([]),
  endings: /** @type {[number, string][]} */ ([]),
  led_ms: /** @type {number[]} */ ([]),
  speaker: /** @type {number[]} */ ([]),
  usb_device: /** @type {string | undefined} */ (undefined),
  usb_bytes_read: 0,
  glass: '',
  deepest_stack: 0,
  profile: /** @type {object[]} */ ([]),
};

/**
 * After the scenario's end it runs on, for commands on the pseudo-terminal, and obeys the control
 * file: that is empty, or a button to tap twice a second, or `end`.
 * @param {Handheld} handheld
 * @param {string} control
 */
function runOn(handheld, control) {
  if (!isReady) writeSync(1, 'ready\n');
  isReady = true;
  let nextTapMs = handheld.nowMs + 200;
  while (!handheld.ending && handheld.faults.size === 0) {
    if (process.ppid !== PARENT) throw new Error('the test has gone');
    const order = readFileSync(control, 'utf8');
    if (order === 'end') {
      // Time to restart after a restore, or to light up after a restart or a sleep.
      return handheld.runUntil(handheld.nowMs + 400);
    }
    if (!BUTTONS.includes(order)) {
      nextTapMs = handheld.nowMs + 200;
    } else if (handheld.nowMs > nextTapMs) {
      result.glass ||= base64(handheld.panel.picture(handheld.panel.margin));
      handheld.setButton(order, true);
      handheld.at(handheld.nowMs + 40, () => handheld.setButton(order, false));
      nextTapMs += 500;
    }
    handheld.runUntil(handheld.nowMs + 10);
  }
  // The test would otherwise hear only that its command got no answer.
  for (const fault of handheld.faults.keys()) console.error(`${board.name}: ${fault}`);
}

/**
 * Keeps the share of each 40 microseconds for which the speaker's pin is high.
 * @param {Handheld} handheld
 * @param {number} untilMs
 */
function listen(handheld, untilMs) {
  const SAMPLE_MS = 0.04;
  const before = handheld.speaker?.litMs ?? 0;
  handheld.at(handheld.nowMs + SAMPLE_MS, () => {
    result.speaker.push(((handheld.speaker?.litMs ?? 0) - before) / SAMPLE_MS);
    if (handheld.nowMs < untilMs) listen(handheld, untilMs);
  });
}

/**
 * Runs to the first frame, and moves the scenario's times from the game's clock to the handheld's.
 * Only the test can decode the log, so it is sent the log, and answers with when that clock was zero.
 * @param {Handheld} handheld
 * @param {Probe} probe
 */
function moveOffGameClock(handheld, probe) {
  while (result.frames.length === 0 && !handheld.ending && handheld.faults.size === 0) {
    handheld.runUntil(handheld.nowMs + 10);
  }
  writeSync(1, `${base64(Uint8Array.from(probe.bytes))}\n`);
  const zeroMs = Number(readFileSync(0, 'utf8'));
  // Half a millisecond keeps each edge clear of the rounding of its time.
  for (const edge of scenario.edges) edge[0] += zeroMs + 0.5;
  scenario.pictures = scenario.pictures.map((ms) => ms + zeroMs);
  scenario.end_ms += zeroMs;
  if (scenario.profile_ms !== null) scenario.profile_ms += zeroMs;
  scenario.skips = scenario.skips.map(([fromMs, untilMs]) => [fromMs + zeroMs, untilMs + zeroMs]);
}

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
      lit_ms: handheld.backlight?.litMs ?? handheld.nowMs,
      after_mark_ms: panel.afterMarkMs,
      visible: handheld.isVisible,
      pixel: scenario.watched_pixel && panel.pixel(...scenario.watched_pixel),
      picture: isWanted ? base64(panel.picture()) : undefined,
    });
    poll();
  };
  panel.onSleep = () => result.panel_sleeps_ms.push(now());
  if (board.sound?.Piezo !== undefined) {
    mcu.gpio[board.sound.Piezo].addListener((state) => state === GPIOPinState.High && result.piezo_rises_ms.push(now()));
  }
  let terminal = scenario.control ? pseudoTerminal(0) : CLOSED;
  if (scenario.flood) {
    const { request, reads_until_ms: untilMs } = scenario.flood;
    terminal = flood(request, () => now() < untilMs, (count) => (result.usb_bytes_read += count));
  }
  const usb = new UsbHost(handheld.chip, terminal, (fault) => handheld.fail(fault));
  usb.clearsHalts = scenario.clears_usb_halts;
  usb.pluggedMs = scenario.usb_plugged_ms;
  if (scenario.has_te) handheld.refreshAt(scenario.refresh_hz);
  for (const [ms, level] of scenario.charger_pin) at(ms, () => mcu.gpio[Number(board.battery?.charging)].setInputValue(level));
  for (const [ms, millivolts, charging] of scenario.battery) at(ms, () => handheld.setBattery(millivolts, charging));
  for (const [ms, micros] of scenario.timer_jumps) at(ms, () => (handheld.timerAheadNanos += micros * 1000));

  handheld.chip.boot();
  if (scenario.is_on_game_clock && startMs === 0) moveOffGameClock(handheld, probe);
  // One edge is booked at a time, since the clock searches all its alarms at every word on the wire.
  const edges = scenario.edges.filter(([ms]) => ms >= startMs).sort((one, other) => one[0] - other[0]);
  const book = (/** @type {number} */ index) => {
    if (index === edges.length) return;
    const [ms, button, down] = edges[index];
    at(ms, () => {
      handheld.setButton(button, down);
      book(index + 1);
    });
  };
  book(0);
  const { listens_ms: listensMs, failure, unplug_ms: unplugMs, profile_ms: profileMs } = scenario;
  if (failure) at(failure[0], () => handheld.provoke(failure[1]));
  if (listensMs) at(listensMs[0], () => listen(handheld, listensMs[1] - startMs));
  for (const [fromMs, untilMs] of scenario.skips) {
    at(fromMs, () => at(untilMs, skipDrawing(mcu, scenario.draw_address)));
    // The log is otherwise read as each frame ends.
    const keepPolling = () => {
      poll();
      if (now() < untilMs) at(now() + 15, keepPolling);
    };
    at(fromMs, keepPolling);
  }
  if (unplugMs !== null) {
    at(unplugMs, () => {
      probe.askToBlock();
      isProbeAttached = false;
    });
  }

  if (profileMs !== null) {
    handheld.runUntil(profileMs - startMs);
    handheld.profile = new Profile(mcu);
  }
  handheld.runUntil(Math.max(scenario.end_ms - startMs, handheld.nowMs));
  if (scenario.control && !handheld.ending) runOn(handheld, scenario.control);
  if (handheld.ending) result.endings.push([now(), handheld.ending]);
  else handheld.inspect();
  poll();
  result.faults.push(...[...handheld.faults].map(([fault, ms]) => `${(startMs + ms).toFixed(3)} ms: ${fault}`));
  result.logs.push(base64(Uint8Array.from(probe.bytes)));
  result.flash_writes_ms.push(...handheld.rom.writes.map((write) => write.map((ms) => startMs + ms)));
  result.led_ms = handheld.led.map((lamp) => lamp.litMs);
  result.usb_device = usb.device;
  result.deepest_stack = Math.max(result.deepest_stack, handheld.deepestStack);
  result.profile = [...(handheld.profile?.rows.values() ?? [])];
  return now();
}

let handheld = await newHandheld(board);
if (scenario.flash && existsSync(scenario.flash)) handheld.mcu.flash.set(readFileSync(scenario.flash));
if (scenario.loads_uf2) loadUf2(handheld.mcu, readFileSync(scenario.uf2), board.chip);
let nowMs = live(handheld, 0);
while (handheld.ending === 'watchdog') {
  handheld = handheld.restarted();
  nowMs = live(handheld, nowMs);
}
result.glass ||= base64(handheld.panel.picture(handheld.panel.margin));
if (scenario.flash) writeFileSync(scenario.flash, handheld.mcu.flash.subarray(0, FLASH_KEPT));
process.stdout.write(JSON.stringify(result));
