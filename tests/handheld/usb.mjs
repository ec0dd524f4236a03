// The chip's USB controller, and a host with a serial driver. The emulators' own controller takes
// each packet at once, so it could not show a host that has stopped reading.

/** @import { Chip } from './rp2040.mjs' */

const CONTROLLER = 0x50110;
const [ADDRESS, SIE_CTRL, SIE_STATUS, BUFF_STATUS, INTR, INTE, INTS] = [0x00, 0x4c, 0x50, 0x58, 0x8c, 0x90, 0x98];
const [PULL_UP, SETUP_RECEIVED, BUS_RESET] = [1 << 16, 1 << 17, 1 << 19];
/** Bits of a buffer's control word. */
const [LENGTH, AVAILABLE, STALL, DATA1, FULL] = [0x3ff, 1 << 10, 1 << 11, 1 << 13, 1 << 15];
const PACKET_BYTES = 64;
/** A longer packet to a Raspberry Pi 4 can lock an RP2040's controller: erratum E15. */
const LONGEST_BULK_IN = 50;
/** Section 9.2.6.3 of USB 2.0. */
const ADDRESS_MS = 2;
const POLL_NANOS = 100e3;
const [IN, OUT] = [0, 1];
const [SET_ADDRESS, GET_DESCRIPTOR, SET_CONFIGURATION, SET_CONTROL_LINES] = [5, 6, 9, 0x22];

/**
 * The program that has the port open.
 * @typedef {object} Terminal
 * @property {() => Uint8Array} write Returns up to a packet of bytes for the handheld.
 * @property {() => boolean} isReading
 * @property {(bytes: Uint8Array) => void} read
 */

export class UsbHost {
  /**
   * @param {Chip} chip
   * @param {Terminal} terminal
   * @param {(fault: string) => void} fail
   */
  constructor({ mcu, usbInterrupt }, terminal, fail) {
    this.mcu = mcu;
    this.usbInterrupt = usbInterrupt;
    this.terminal = terminal;
    this.fail = fail;
    this.registers = new Uint32Array(1024);
    /** Whether each endpoint's next packet should be DATA1, for each direction. */
    this.toggles = new Array(32).fill(false);
    /** @type {string | undefined} Its ids and serial number, once it has been set up as a serial port. */
    this.device = undefined;
    /** When the cable is plugged in. */
    this.pluggedMs = 0;
    /** Whether the host starts both data endpoints' toggles again, as some do when a port is opened. */
    this.clearsHalts = false;
    /** @type {Set<number>} The endpoints on which the two ends disagree about the next packet. */
    this.outOfStep = new Set();
    mcu.usbCtrl.DPRAMUpdated = () => {};
    mcu.peripherals[CONTROLLER] = {
      readUint32: (offset) => this.readRegister(offset),
      writeUint32: (offset, value) => this.writeRegister(offset, value, 0),
      writeUint32Atomic: (offset, value, kind) => this.writeRegister(offset, value, kind),
    };
    const steps = this.run();
    const poll = mcu.clock.createAlarm(() => steps.next().done || poll.schedule(POLL_NANOS));
    poll.schedule(POLL_NANOS);
  }

  /**
   * @param {number} offset
   * @returns {number}
   */
  readRegister(offset) {
    if (offset === INTS) return this.readRegister(INTR) & this.readRegister(INTE);
    if (offset !== INTR) return this.registers[(offset & 0xfff) / 4];
    const status = this.readRegister(SIE_STATUS);
    return (status & SETUP_RECEIVED ? 1 << 16 : 0) | (status & BUS_RESET ? 1 << 12 : 0) | (this.readRegister(BUFF_STATUS) ? 1 << 4 : 0);
  }

  /**
   * @param {number} offset
   * @param {number} value
   * @param {number} kind Which alias: plain, toggle, set or clear.
   */
  writeRegister(offset, value, kind) {
    const old = this.registers[offset / 4];
    const isStatus = offset === SIE_STATUS || offset === BUFF_STATUS;
    this.registers[offset / 4] = isStatus ? old & ~value : [value, old ^ value, old | value, old & ~value][kind];
    this.updateInterrupt();
  }

  /**
   * @param {number} offset
   * @param {number} bit
   */
  raise(offset, bit) {
    this.registers[offset / 4] |= bit;
    this.updateInterrupt();
  }

  updateInterrupt() {
    this.mcu.setInterrupt(this.usbInterrupt, this.readRegister(INTS) !== 0);
  }

  /**
   * One packet, if the firmware is ready for it.
   * @param {number} endpoint
   * @param {number} direction
   * @param {() => Uint8Array | undefined} [source] The bytes that go out, if there are any.
   */
  transact(endpoint, direction, source = () => new Uint8Array()) {
    const { usbDPRAM: memory, usbDPRAMView: view } = this.mcu;
    const index = 2 * endpoint + direction;
    const control = view.getUint32(0x80 + 4 * index, true);
    const setting = endpoint === 0 ? 0x80000100 : view.getUint32(4 * index, true);
    if (control & STALL) this.fail(`USB endpoint ${endpoint} stalled`);
    if (!(control & AVAILABLE) || !(setting >>> 31)) return undefined;
    const buffer = setting & 0xffc0;
    const packet = direction === IN ? memory.slice(buffer, buffer + (control & LENGTH)) : source();
    if (!packet) return undefined;
    if (endpoint > 0 && direction === IN && packet.length > LONGEST_BULK_IN) this.fail('a USB packet was over 50 bytes');
    if (Boolean(control & DATA1) !== this.toggles[index]) this.fail(`USB endpoint ${endpoint} is out of sequence`);
    this.toggles[index] = !this.toggles[index];
    // A packet with the wrong toggle is taken for a repeat: it is acknowledged, and thrown away.
    const isLost = this.outOfStep.delete(index);
    if (isLost && direction === OUT) {
      this.toggles[index] = !this.toggles[index];
      return undefined;
    }
    memory.set(packet, buffer);
    view.setUint32(0x80 + 4 * index, (control & DATA1) | (direction === OUT ? FULL : 0) | packet.length, true);
    this.raise(BUFF_STATUS, 1 << index);
    return isLost ? undefined : packet;
  }

  /**
   * @param {number} direction
   * @returns {Generator<void, Uint8Array>}
   */
  *controlPacket(direction) {
    for (;;) {
      yield;
      const packet = this.transact(0, direction);
      if (packet) return packet;
    }
  }

  /**
   * @param {number} type
   * @param {number} request
   * @param {number} value
   * @param {number} length How many bytes to ask for.
   * @returns {Generator<void, Buffer>}
   */
  *control(type, request, value, length = 0) {
    this.mcu.usbDPRAM.set([type, request, value & 0xff, value >> 8, 0, 0, length, 0]);
    this.toggles.fill(true, 0, 2);
    // A new request withdraws whatever was left from the last.
    this.mcu.usbDPRAM.fill(0, 0x80, 0x88);
    this.raise(SIE_STATUS, SETUP_RECEIVED);
    const packets = [];
    do packets.push(yield* this.controlPacket(IN));
    while (packets[packets.length - 1].length === PACKET_BYTES && packets.length * PACKET_BYTES < length);
    if (length > 0) yield* this.controlPacket(OUT);
    yield* this.wait(request === SET_ADDRESS ? ADDRESS_MS : 1);
    return Buffer.concat(packets);
  }

  /** @param {number} ms */
  *wait(ms) {
    for (let nanos = 0; nanos < ms * 1e6; nanos += POLL_NANOS) yield;
  }

  /** Sets the device up, and returns its data endpoints. */
  *enumerate() {
    const [INTERFACE, ENDPOINT, BULK, COMMUNICATIONS] = [4, 5, 2, 2];
    while (!(this.readRegister(SIE_CTRL) & PULL_UP)) yield;
    while (this.mcu.clock.nanos < this.pluggedMs * 1e6) yield;
    this.raise(SIE_STATUS, BUS_RESET);
    while (this.readRegister(SIE_STATUS) & BUS_RESET) yield;
    yield* this.wait(10);
    const device = yield* this.control(0x80, GET_DESCRIPTOR, 0x100, 18);
    yield* this.control(0, SET_ADDRESS, 7);
    if (this.readRegister(ADDRESS) !== 7) this.fail('the USB address was not taken within 2 ms');
    const configuration = yield* this.control(0x80, GET_DESCRIPTOR, 0x200, 255);
    const serialNumber = yield* this.control(0x80, GET_DESCRIPTOR, 0x300 | device[16], 255);
    const endpoints = [0, 0];
    let isSerial = false;
    for (let rest = configuration; rest[0] > 0; rest = rest.subarray(rest[0])) {
      if (rest[1] === INTERFACE && rest[5] === COMMUNICATIONS) isSerial = true;
      if (rest[1] === ENDPOINT && rest[3] === BULK) endpoints[rest[2] & 0x80 ? IN : OUT] = rest[2] & 0xf;
    }
    if (!isSerial || endpoints.includes(0)) this.fail('the USB device is not a serial port');
    yield* this.control(0, SET_CONFIGURATION, 1);
    yield* this.control(0x21, SET_CONTROL_LINES, 3);
    const id = (/** @type {number} */ offset) => device.readUInt16LE(offset).toString(16).padStart(4, '0');
    this.device = `${id(8)}:${id(10)} ${serialNumber.toString('utf16le', 2)}`;
    return endpoints;
  }

  *run() {
    const { terminal } = this;
    const endpoints = yield* this.enumerate();
    if (this.clearsHalts) this.outOfStep = new Set([2 * endpoints[IN] + IN, 2 * endpoints[OUT] + OUT]);
    const source = () => {
      const bytes = terminal.write();
      return bytes.length > 0 ? bytes : undefined;
    };
    for (;;) {
      this.transact(endpoints[OUT], OUT, source);
      const packet = terminal.isReading() ? this.transact(endpoints[IN], IN) : undefined;
      if (packet) terminal.read(packet);
      yield;
    }
  }
}
