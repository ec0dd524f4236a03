// The emulated handheld must notice each mistake that would break a real one. These tests play a
// firmware's part through the chip's registers, once correctly and then with one mistake at a time.

import assert from 'node:assert/strict';
import { test } from 'node:test';

import { BUTTONS, tuning } from './board.mjs';
import { boot, crc32, loadUf2 } from './boot.mjs';
import { Handheld } from './handheld.mjs';
import { SIDE } from './panel.mjs';
import { rp2040 } from './rp2040.mjs';

const [IO, PADS, SIO] = [0x40014004, 0x4001c004, 0xd0000000];
const RED = 0xf800;

const UPRIGHT = {
  chip: 'rp2040',
  display: { sck: 6, mosi: 7, dc: 9, cs: 5, reset: 4, te: 8, rows: 240, offset: 0, quarter_turns: 0, is_bgr: false, is_inverted: true, gate: 0x14, vcom: 0x25 },
  buttons: [23, 20, 22, 21, 18, 19, 17, 16],
  lamps: [{ kind: 'Backlight', pin: 12, is_active_low: false }],
  held_high: [],
};
const withDisplay = (changes) => ({ ...UPRIGHT, display: { ...UPRIGHT.display, ...changes } });
const BOARDS = {
  upright: UPRIGHT,
  turned: withDisplay({ sck: 10, mosi: 11, quarter_turns: 1 }),
  wide: { ...withDisplay({ rows: 320, quarter_turns: 1 }), held_high: [13] },
  'no-cs': withDisplay({ cs: null }),
};

function start(mistake = '', boardName = 'upright') {
  const handheld = new Handheld(BOARDS[boardName], rp2040);
  const { mcu, board } = handheld;
  const pins = { ...board.display, backlight: board.lamps[0].pin };
  const spi = pins.sck === 10 ? 0x40040000 : 0x4003c000;
  const { margin } = handheld.panel;
  const unless = (name, action) => mistake !== name && action();
  const wait = (ms) => mcu.clock.tick(ms * 1e6);
  const drive = (pin, high) => {
    if (pin === null) return;
    mcu.writeUint32(SIO + (high ? 0x14 : 0x18), 1 << pin);
    mcu.writeUint32(SIO + 0x24, 1 << pin);
    mcu.writeUint32(IO + 8 * pin, 5);
  };
  const send = (byte, drain = true) => {
    mcu.writeUint32(spi + 8, byte);
    if (drain) wait(0.001);
  };
  const command = (code, ...bytes) => {
    drive(pins.dc, false);
    send(code, mistake !== 'dc early');
    drive(pins.dc, true);
    wait(0.001);
    bytes.forEach((byte) => send(byte));
  };

  if (mistake === 'fast clock') mcu.clkPeri = 133e6;
  mcu.writeUint32(spi, mistake === 'mode 1' ? 0x87 : 0xc7);
  mcu.writeUint32(spi + 0x10, 2);
  mcu.writeUint32(spi + 4, 2);
  unless('clock low', () => mistake === 'no pins' || drive(pins.sck, true));
  unless('no pins', () => [pins.sck, pins.mosi].forEach((pin) => mcu.writeUint32(IO + 8 * pin, 1)));
  for (const [index, pin] of board.buttons.entries()) unless(`float ${BUTTONS[index]}`, () => mcu.writeUint32(PADS + 4 * pin, 0x4a));
  for (const name of ['sck', 'mosi', 'cs', 'dc'].filter((name) => pins[name] !== null)) mcu.writeUint32(PADS + 4 * pins[name], mistake === `weak ${name}` ? 0x40 : 0x50);
  for (const pin of board.held_high) unless('card low', () => drive(pin, true));
  if (mistake === 'drive te') drive(8, true);
  if (mistake === 'early backlight') drive(pins.backlight, true);
  drive(pins.cs, false);
  wait(10);
  unless('reset low', () => drive(pins.reset, true));
  wait(mistake === 'short reset wait' ? 100 : 120.1);
  unless('no slpout', () => command(0x11));
  wait(mistake === 'short wake wait' ? 4 : 5.1);
  unless('no colmod', () => command(0x3a, 0x55));
  command(0x36, pins.quarter_turns && mistake !== 'not turned' ? 0x60 : 0);
  unless('no invon', () => command(0x21));
  for (const [code, bytes] of Object.entries(tuning(pins))) unless(`no ${code}`, () => command(parseInt(code, 16), ...Buffer.from(bytes, 'hex')));
  unless('no ramctrl', () => command(0xb0, 0x00, 0xc0));
  if (mistake === 'spi off') [0, 2].forEach((enable) => mcu.writeUint32(spi + 4, enable));
  unless('no porches', () => command(0xb2, 10, 10, 0, 0x33, 0x33));
  const width = SIDE + (mistake === 'no border' ? 1 : 2) * margin;
  command(0x2a, 0, 0, (width - 1) >> 8, (width - 1) & 0xff);
  command(0x2b, 0, 0, 0, SIDE - 1);
  if (mistake === 'early dispon') command(0x29);
  command(0x2c);
  for (let pixel = 0; pixel < width * SIDE; pixel++) {
    send(pixel === margin + 1 ? RED >> 8 : 0);
    send(0);
  }
  send(0, mistake !== 'cs early');
  drive(pins.cs, true);
  wait(0.001);
  drive(pins.cs, false);
  unless('no dispon', () => command(0x29));
  unless('no backlight', () => drive(pins.backlight, true));
  handheld.inspect();
  return { faults: [...handheld.faults.keys()], picture: handheld.panel.picture(), hz: handheld.panel.refreshHz };
}

for (const board of Object.keys(BOARDS)) {
  test(`a correct start on ${board} has no fault and shows its picture upright`, () => {
    const { faults, picture } = start('', board);
    assert.deepEqual(faults, []);
    assert.deepEqual([...picture.subarray(0, 3)], [0, RED, 0]);
  });
}

const MISTAKES = {
  'fast clock': /66.5 MHz/,
  'mode 1': /mode 0 or 3/,
  'no pins': /not driving/,
  'float y': /button y has no pull-up/,
  'drive te': /GPIO 8 is an input/,
  'early backlight': /backlight came on before/,
  'reset low': /reset pin low/,
  'short reset wait': /within 120 ms of a reset/,
  'no slpout': /before SLPOUT/,
  'short wake wait': /within 5 ms of SLPOUT/,
  'no colmod': /before COLMOD/,
  'weak sck': /SCK is not driven at 4 mA/,
  'weak dc': /DC is not driven at 4 mA/,
  'no bb': /0xbb did not get the maker's/,
  'no e1': /0xe1 did not get the maker's/,
  'no ramctrl': /grey dark colours/,
  'early dispon': /before a whole frame/,
  'dc early': /DC moved/,
  'cs early': /CS moved/,
  'no dispon': /switched off/,
  'no backlight': /backlight is off/,
};

for (const [mistake, expected] of Object.entries(MISTAKES)) {
  test(`it notices: ${mistake}`, () => assert.match(start(mistake).faults.join('\n'), expected));
}

test('on wide glass it notices a margin that is left as noise, and a selected card', () => {
  assert.match(start('no border', 'wide').faults.join(), /before a whole frame/);
  assert.match(start('card low', 'wide').faults.join(), /GPIO 13 is not held high/);
});

test('a stray edge of the clock matters only to a panel that is selected', () => {
  for (const mistake of ['clock low', 'spi off']) assert.match(start(mistake, 'no-cs').faults.join(), /out of step/);
});

test("the panel's rate follows its porches", () => {
  assert.deepEqual([start('no porches').hz.toFixed(1), start().hz.toFixed(2)], ['59.3', '60.02']);
});

test('without INVON the picture is a negative, and without MADCTL it is on its side', () => {
  assert.equal(start('no invon').picture[1], 0x07ff);
  assert.equal(start('not turned', 'turned').picture.indexOf(RED), (SIDE - 2) * SIDE);
});

test('the boot ROM refuses a wrong family and a wrong bootloader checksum', () => {
  assert.equal(crc32(Buffer.from('123456789')), 0x0376e6e7);
  const block = (family) => {
    const words = new Uint32Array(128);
    words.set([0x0a324655, 0x9e5d5157, 0x2000, 0x10000000, 256, 0, 1, family]);
    words[127] = 0x0ab16f30;
    return Buffer.from(words.buffer);
  };
  const { mcu } = new Handheld(UPRIGHT, rp2040);
  assert.throws(() => loadUf2(mcu, block(0xe48bff59), 'rp2040'), /family/);
  loadUf2(mcu, block(0xe48bff56), 'rp2040');
  assert.throws(() => boot(mcu), /checksum/);
});

test('the flash only clears bits, takes time, and must be written with interrupts off and from RAM', () => {
  const handheld = new Handheld(UPRIGHT, rp2040);
  const { mcu, rom } = handheld;
  const call = (name, ...values) => {
    mcu.core.registers.set([0, name.charCodeAt(0) | (name.charCodeAt(1) << 8)]);
    rom.call(mcu.readUint16(0x18) - 1);
    const address = mcu.core.registers[0] - 1;
    mcu.core.registers.set(values);
    rom.call(address);
  };
  call('EX');
  for (const byte of [0xf0, 0x3c]) {
    mcu.sram[0] = byte;
    call('RP', 0x1000, 0x20000000, 256);
  }
  assert.equal(mcu.flash[0x1000], 0x30);
  call('RE', 0x1000, 4096);
  assert.deepEqual([mcu.flash[0x1000], Math.round(handheld.nowMs)], [0xff, 46]);
  call('RE', 0x1100, 4096);
  mcu.core.PC = 0x10000100;
  handheld.runUntil(200);
  assert.match([...handheld.faults.keys()].join(), /interrupts on.*whole units.*ran from the flash/);
});

test('a line of flash costs 60 cycles to fetch, and again once two others have pushed it out', () => {
  const NOP = 0xbf00;
  const handheld = new Handheld(UPRIGHT, rp2040);
  const { mcu } = handheld;
  const cyclesAt = (address) => {
    const before = handheld.busyNanos;
    mcu.core.PC = address;
    handheld.runUntil(handheld.nowMs + 1e-6);
    return Math.round((handheld.busyNanos - before) / 8);
  };
  new Uint16Array(mcu.flash.buffer).fill(NOP, 0, 0x4000);
  mcu.writeUint16(0x20000000, NOP);
  mcu.core.SP = 0x20001000;
  // Addresses 8 KiB apart share a set, which holds two lines.
  const offsets = [0, 6, 8, 0x2000, 0, 0x4000, 0, 0x2000];
  assert.deepEqual(offsets.map((offset) => cyclesAt(0x10000000 + offset)), [61, 1, 61, 61, 1, 61, 1, 61]);
  assert.equal(cyclesAt(0x20000000), 1);
});
