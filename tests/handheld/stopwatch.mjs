// Runs the image in `tests/chip` on a bare processor, and counts cycles for it:
//
//     node stopwatch.mjs ELF JOB...
//
// The image calls on this runner through breakpoints. `tests/chip/src/stopwatch.rs` is the other end.

import { readFileSync } from 'node:fs';

import { RP2040 } from 'rp2040js';

const FLASH = 0x10000000;
const RAM = 0x20000000;
const LOADED_SEGMENT = 1;

/**
 * Copies each segment to its place in flash.
 * @param {RP2040} mcu
 * @param {Buffer} elf
 */
function load(mcu, elf) {
  if (elf.toString('latin1', 0, 5) !== '\x7fELF\x01') throw new Error('the image is not a 32-bit ELF file');
  const [table, entrySize, count] = [elf.readUInt32LE(28), elf.readUInt16LE(42), elf.readUInt16LE(44)];
  for (let index = 0; index < count; index++) {
    const [kind, offset, , address, size] = [0, 4, 8, 12, 16].map((field) => elf.readUInt32LE(table + index * entrySize + field));
    if (kind === LOADED_SEGMENT && size > 0 && address >= FLASH) mcu.flash.set(elf.subarray(offset, offset + size), address - FLASH);
  }
}

/**
 * @param {RP2040} mcu
 * @param {string} job
 * @returns {{status: number, output: string}}
 */
function run(mcu, job) {
  const { core } = mcu;
  const { registers } = core;
  const text = () => String.fromCharCode(...Array.from({ length: registers[1] }, (_, index) => mcu.readUint8(registers[0] + index)));
  // A field, because a local that outgrows a small integer and is shared with a closure is slow.
  const watch = { cycles: 0 };
  let output = '';
  let status = -1;
  // By the breakpoint's number: exit, fetch the job, print, start the watch and read it.
  const services = [
    () => (status = registers[0]),
    () => {
      const bytes = Buffer.from(job);
      if (bytes.length > registers[1]) throw new Error('the job is too long');
      mcu.sram.set(bytes, registers[0] - RAM);
      registers[0] = bytes.length;
    },
    () => (output += text()),
    () => (watch.cycles = 0),
    () => (output += `${text()}\t${watch.cycles}\n`),
  ];
  mcu.onBreak = (number) => void services[number]();
  /** @type {(source: string, message: string) => never} */
  const fail = (_, message) => {
    throw new Error(`at 0x${core.PC.toString(16)}: ${message}`);
  };
  mcu.logger = { debug() {}, info() {}, warn: fail, error: fail };

  core.VTOR = FLASH;
  core.reset();
  while (status < 0) {
    // The boot ROM is below flash, and its float routines would round differently.
    if (registers[15] < FLASH) fail('', 'the image left flash');
    const cycles = core.executeInstruction();
    watch.cycles += cycles;
  }
  return { status, output };
}

const [path, ...job] = process.argv.slice(2);
const mcu = new RP2040();
load(mcu, readFileSync(path));
const { status, output } = run(mcu, job.join(' '));
process.stdout.write(output);
process.exitCode = status;
