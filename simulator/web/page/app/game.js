// The game, which is Rust: `src/lib.rs` is the other side of this interface.

import { NAMES } from './buttons.js';
import { downloadModule, isPublished } from './download.js';

const encoder = new TextEncoder();
const decoder = new TextDecoder();

/** @typedef {Uint8Array<ArrayBuffer>} Bytes */
/** @typedef {Record<string, (...numbers: (number | bigint)[]) => number> & { memory: WebAssembly.Memory }} Exports */

/** The game's own refusal of a link or a file. Any other error from it is a crash. */
export class Refusal extends Error {}

/**
 * @param {WebAssembly.Module} module
 * @param {WebAssembly.Imports} [imports]
 */
async function instantiate(module, imports) {
  return /** @type {Exports} */ ((await WebAssembly.instantiate(module, imports)).exports);
}

/**
 * @param {Exports} module
 * @param {number} address
 * @param {number} length
 */
function bytesAt(module, address, length) {
  return new Uint8Array(module.memory.buffer, address, length);
}

/** @param {import('./storage.js').SaveStorage} storage */
export async function loadGame(storage) {
  /** @type {Bytes | undefined} The save file that the game last asked for. */
  let fetched;
  /** @type {Exports} The frozen engine of the latest replay that needed one. */
  let engine;
  /** @type {(address: number, length: number) => string} */
  const textAt = (address, length) => decoder.decode(bytesAt(lob, address, length));

  /** @type {Record<string, (...numbers: number[]) => boolean | number | void>} */
  const page = {
    save_length: () => (fetched = storage.load())?.length ?? -1,
    read_save: (address) => bytesAt(lob, address, fetched?.length ?? 0).set(fetched ?? []),
    store_save: (address, length) => storage.store(bytesAt(lob, address, length).slice()),
    copy_save: (word, length) => storage.keepCopy(textAt(word, length)),
    remove_copies: () => storage.removeCopies(),
    engine_has: (name, length) => textAt(name, length) in engine,
    engine_call(name, length, address, count, wide, result) {
      const numbers = [...new BigUint64Array(lob.memory.buffer, address, count)];
      try {
        const value = engine[textAt(name, length)](...numbers.map((number, index) => ((wide >> index) & 1 ? number : Number(number))));
        new BigUint64Array(lob.memory.buffer, result, 1)[0] = typeof value === 'bigint' ? value : BigInt(value >>> 0);
        return true;
      } catch {
        return false;
      }
    },
    engine_read: (from, to, length) => bytesAt(lob, to, length).set(bytesAt(engine, from, length)),
    engine_write: (to, from, length) => bytesAt(engine, to, length).set(bytesAt(lob, from, length)),
  };
  const lob = await instantiate(await downloadModule(new URL('lob.wasm', import.meta.url).href), { page });

  /** @param {Bytes} bytes */
  function send(bytes) {
    bytesAt(lob, lob.inbox(bytes.length), bytes.length).set(bytes);
  }

  /** @param {number} length */
  function answer(length) {
    const bytes = bytesAt(lob, lob.outbox(), Math.abs(length)).slice();
    if (length < 0) throw new Refusal(decoder.decode(bytes));
    return bytes;
  }

  /**
   * Calls an export with these bytes in its inbox, and returns its answer as text.
   * @param {string} name
   * @param {Bytes} bytes
   * @param {number[]} numbers
   */
  function call(name, bytes = new Uint8Array(), ...numbers) {
    send(bytes);
    return decoder.decode(answer(lob[name](...numbers)));
  }

  return {
    largestFileMiB: lob.largest_file_mib(),
    powerOn: () => /** @type {'nothing' | 'save' | 'damaged' | 'newer'} */ (call('power_on', undefined, Math.floor(Math.random() * 1e6))),
    /** @type {(text: string, isExpected: boolean) => boolean} */
    hasLink: (text, isExpected) => call('has_link', encoder.encode(text), Number(isExpected)) !== '',
    /**
     * Opens a link. Returns a replay of it, which is empty unless an earlier release must show it.
     * @param {string} text
     */
    openLink: (text) => encoder.encode(call('open_link', encoder.encode(text))),
    /** @param {Date} now */
    setDate: (now) => void lob.set_date(now.getFullYear(), now.getMonth() + 1, now.getDate()),
    /**
     * @param {string} name
     * @param {Bytes} file
     */
    playStage(name, file) {
      const start = encoder.encode(name);
      const both = new Uint8Array(start.length + file.length);
      both.set(start);
      both.set(file, start.length);
      call('play_stage', both, start.length);
    },
    /** @param {string} address */
    message: (address) => call('message', encoder.encode(address)),
    takeShareRequest: () => lob.take_share_request() !== 0,
    /** @type {(atMs: number, button: import('./buttons.js').Button, down: boolean) => void} */
    input: (atMs, button, down) => void lob.input(atMs, NAMES.indexOf(button), Number(down)),
    /** @param {string} printed what is on the keys for A, B, X and Y, or nothing for prompts to name the buttons */
    setKeyboard(printed) {
      send(encoder.encode(printed));
      lob.set_keyboard();
    },
    pause: () => void lob.pause(),
    /** @param {number} nowMs */
    frame: (nowMs) => new Uint8ClampedArray(answer(lob.frame(nowMs)).buffer),
    samples: () => new Float32Array(answer(lob.samples()).buffer),
    lights: () => answer(lob.lights()),
    screen: () => call('screen'),
    recording: () => answer(lob.recording()),
    saveFile: () => answer(lob.save_file()),
    /** @param {Bytes} file */
    describeSave: (file) => call('describe_save', file),
    stars: () => lob.stars(),
    followStorage: () => void lob.follow_storage(),
    /** @param {Bytes} file */
    importSave: (file) => void call('import_save', file),
    /** @param {Bytes} file */
    replaceSave: (file) => void call('replace_save', file),
    /** @param {Bytes} file */
    wouldReplaceRound(file) {
      send(file);
      return lob.would_replace_round() !== 0;
    },
    /** @param {Bytes} file */
    isSave(file) {
      send(file);
      return lob.is_save() !== 0;
    },
    /** @param {Bytes} file */
    replayRules: (file) => Number(call('replay_rules', file)),
    /**
     * Starts a replay. If it is refused, whatever was playing goes on.
     * @param {Bytes} file
     * @param {Exports} [frozen]
     */
    startReplay(file, frozen) {
      const before = engine;
      engine = frozen ?? before;
      try {
        call('start_replay', file, Number(frozen !== undefined));
      } catch (error) {
        engine = before;
        throw error;
      }
    },
    stopReplay: () => void lob.stop_replay(),
    /** @param {number} speed */
    setReplaySpeed: (speed) => void lob.set_replay_speed(speed),
    replayLacksEnd: () => lob.replay_lacks_end() !== 0,
    replayProgress: () => lob.replay_progress(),
  };
}

/** @typedef {Awaited<ReturnType<typeof loadGame>>} Game */

/** @type {Map<string, WebAssembly.Module>} The frozen engines that this visit has compiled, by their paths. */
const engineModules = new Map();

/**
 * Starts the frozen engine for these rules, if there is one.
 * @param {number} rules
 * @param {AbortSignal} signal
 */
export async function loadEngine(rules, signal) {
  const path = `engines/rules-${rules}.wasm`;
  if (!isPublished(path)) return undefined;
  const module = engineModules.get(path) ?? (await downloadModule(path, signal));
  engineModules.set(path, module);
  return instantiate(module);
}
