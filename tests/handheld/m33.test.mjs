// The mends to rp2350js, on the cases that a game's checksums may not reach. The opcodes are an
// assembler's, and the results are worked out from Arm's definitions.

import assert from 'node:assert/strict';
import { test } from 'node:test';

import { rp2350 } from './rp2350.mjs';

const RAM = 0x20000000;
const bitsOf = (value) => new Uint32Array(Float32Array.of(value).buffer)[0];

/** Runs some code on registers from r0 up, and returns the processor's registers. */
function run(halfwords, ...values) {
  const { mcu, core } = rp2350(assert.fail);
  core.ppb().cpacr = 0xf00000;
  halfwords.forEach((halfword, index) => mcu.writeUint16(RAM + 2 * index, halfword));
  core.registers.set(values);
  core.registers[13] = RAM + 0x1000;
  core.PC = RAM;
  while (core.PC < RAM + 2 * halfwords.length) core.executeInstruction();
  return core.regs;
}

const INTO_S0_S1 = [0xec41, 0x0a10];
const FROM_S0 = [0xee10, 0x0a10];

test('a long multiply and add keeps all 64 bits', () => {
  // umlal r0, r1, r2, r3
  assert.deepEqual([...run([0xfbe2, 0x0103], 2, 0, 0xffffffff, 0xffffffff).r.subarray(0, 2)], [3, 0xfffffffe]);
});

test('a call through the link register goes where it pointed', () => {
  // mov lr, r0; blx lr; movs r1, #1; nop
  const { r } = run([0x4686, 0x47f0, 0x2101, 0xbf00], RAM + 7, 0);
  assert.deepEqual([r[1], r[14]], [0, RAM + 5]);
});

test('usat saturates at its own width', () => {
  // usat r0, #8, r0
  assert.deepEqual([300, 255, -4].map((value) => run([0xf380, 0x0008], value).r[0]), [255, 255, 0]);
});

test('a subtraction with a borrow sets its flags at the ends of the range', () => {
  // sbcs.w r0, r0, r1, with the carry clear
  assert.equal(run([0xeb70, 0x0001], 5, 0xffffffff).C, false);
  assert.equal(run([0xeb70, 0x0001], 0, 0x7fffffff).V, false);
});

test('a multiply and add rounds twice, and a maximum prefers a number', () => {
  // vmla.f32 s0, s1, s1. The square is 1 + 2^-11 + 2^-24, and its last term is rounded away.
  assert.equal(run([...INTO_S0_S1, 0xee00, 0x0aa0, ...FROM_S0], bitsOf(-1), bitsOf(1 + 2 ** -12)).r[0], bitsOf(2 ** -11));
  // vmaxnm.f32 s0, s0, s1
  assert.equal(run([...INTO_S0_S1, 0xfe80, 0x0a20, ...FROM_S0], bitsOf(NaN), bitsOf(-3)).r[0], bitsOf(-3));
});

test('a double register carries any two integers through the stack', () => {
  // vpush {d0}, and then pop {r2, r3}
  assert.deepEqual([...run([...INTO_S0_S1, 0xed2d, 0x0b02, 0xbc0c], 0x7f800001, 7).r.subarray(2, 4)], [0x7f800001, 7]);
});

test('the boot ROM does not start a flash with no image in it', () => {
  assert.throws(() => rp2350(() => {}).boot());
});
