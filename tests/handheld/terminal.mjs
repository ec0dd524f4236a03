// The programs that may have the handheld's serial port open.

import { readSync, writeSync } from 'node:fs';

/** @import { Terminal } from './usb.mjs' */

const NOTHING = new Uint8Array();

/** @type {Terminal} */
export const CLOSED = { write: () => NOTHING, isReading: () => false, read() {} };

/**
 * Whatever has the other end of a pseudo-terminal.
 * @param {number} file Its master, which does not block.
 * @returns {Terminal}
 */
export function pseudoTerminal(file) {
  const buffer = new Uint8Array(64);
  /** @param {() => number} transfer */
  const attempt = (transfer) => {
    try {
      return transfer();
    } catch (error) {
      // It is empty, or nobody has the other end open.
      if (['EAGAIN', 'EIO'].includes(/** @type {NodeJS.ErrnoException} */ (error).code ?? '')) return 0;
      throw error;
    }
  };
  return {
    write: () => buffer.slice(0, attempt(() => readSync(file, buffer))),
    isReading: () => true,
    read: (bytes) => void attempt(() => writeSync(file, bytes)),
  };
}

/**
 * One that sends the same request as fast as it can, and after a time reads no more.
 * @param {number[]} request
 * @param {() => boolean} isReading
 * @param {(count: number) => void} onRead
 * @returns {Terminal}
 */
export function flood(request, isReading, onRead) {
  return { write: () => Uint8Array.from(request), isReading, read: (bytes) => onRead(bytes.length) };
}
