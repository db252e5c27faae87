// Runs a UF2 on rp2350js, which has both cores of both chips. chips.py talks to it, a JSON line
// each way: bytes to send, whether the PC reads, and seconds to run;
// then the bytes received and the time.
// usage: node chips.mjs PACKAGE_FOLDER RP2040|RP2350 IMAGE PACKET_NANOSECONDS CACHE_MISS_CLOCKS
import Module, { createRequire } from "node:module";
import { createInterface } from "node:readline";

const [folder, chip, image, packetNanos, missClocks] = process.argv.slice(2);

// Version 2.0.1 does not align the PC for ADR.W, which the official Pico 2 images trip over.
const compile = Module.prototype._compile;
Module.prototype._compile = function (source, name) {
  const mended = source.replaceAll("rn === 15 ? regs.pc :", "rn === 15 ? regs.pc & ~3 :");
  return compile.call(this, mended, name);
};
const { RP2040, RP2350, USBCDC } = createRequire(`${folder}/`)("rp2350js");
const FLASH = 0x10000000;
const FORCE_OFF = 4;
const REGISTER = 0xfff;

const isNew = chip === "RP2350";
const mcu = isNew ? new RP2350({ coreArch: "arm" }) : new RP2040();
const { clock, usbCtrl: usb } = mcu;
const [core0, core1] = mcu.core;
mcu.logger = { debug() {}, info() {}, warn() {}, error() {} };
mcu.loadFirmware(image, { initChip: false });
mcu.reset();
if (!isNew) core0.PC = FLASH;

// The emulator has no power state machine, through which a thread's start resets core 1.
const power = mcu.peripherals[isNew ? 0x40018 : 0x40010];
const core1Off = 1 << (isNew ? 24 : 16);
let forcedOff = 0;
const [readPower, writePower] = [power.readUint32.bind(power), power.writeUint32.bind(power)];
power.readUint32 = (at) => ((at & REGISTER) === FORCE_OFF ? forcedOff : readPower(at));
power.writeUint32 = (at, value) => {
  if ((at & REGISTER) !== FORCE_OFF) return writePower(at, value);
  if (forcedOff & core1Off && !(value & core1Off)) {
    const { cycles } = core1;
    if (isNew) Object.assign(core1.ppb(), { vtor: 0, nvicEnabled: [0, 0], nvicPending: [0, 0] });
    else Object.assign(core1, { VTOR: 0, enabledInterrupts: 0, PM: false });
    core1.reset();
    core1.cycles = cycles;
    core1.waiting = false;
  }
  forcedOff = value;
};

function watchWrites(block, onWrite) {
  const write = block.writeUint32.bind(block);
  block.writeUint32 = (at, value) => {
    onWrite(at & REGISTER, value);
    write(at, value);
  };
}

// The processor's clock follows the PLL, which multiplies the crystal's rate and divides it twice.
const CRYSTAL_HERTZ = 12e6;
const [PLL_MULTIPLIER, PLL_DIVIDERS] = [0x8, 0xc];
let multiplier = 0;
watchWrites(mcu.peripherals[isNew ? 0x40050 : 0x40028], (register, value) => {
  if (register === PLL_MULTIPLIER) multiplier = value;
  if (register === PLL_DIVIDERS) {
    mcu.clkSys = (CRYSTAL_HERTZ * multiplier) / ((value >> 16) & 7) / ((value >> 12) & 7);
  }
});

// The flash chip's clock is the processor's, divided. MicroPython raises the divider with CLOCK.
const FLASH_DIVIDER = 0x14;
let flashDivider = 2;
if (!isNew) {
  watchWrites(mcu.peripherals[0x18000], (register, value) => {
    if (register === FLASH_DIVIDER) flashDivider = value;
  });
}

// The RP2040 runs code from flash through a cache of 16 KB: 1,024 sets of two 8-byte lines. A miss
// stalls the core that caused it, and is assumed to replace the less recently used line.
const FLASH_END = 0x11000000;
const LINE_BITS = 3;
const SETS = 1024;
const [newer, older] = [new Int32Array(SETS), new Int32Array(SETS)];
function readThroughCache(address) {
  const line = address >>> LINE_BITS;
  const set = line % SETS;
  if (newer[set] === line) return;
  if (older[set] !== line) mcu.core[mcu.currentCore].cycles += missClocks * flashDivider;
  older[set] = newer[set];
  newer[set] = line;
}
for (const name of isNew ? [] : ["readUint8", "readUint16", "readUint32"]) {
  const read = mcu[name].bind(mcu);
  mcu[name] = (address) => {
    if (address >= FLASH && address < FLASH_END) readThroughCache(address);
    return read(address);
  };
}

const cdc = new USBCDC(usb);
let received = [];
let waiting = [];
let connected = false;
cdc.onDeviceConnected = () => (connected = true);
cdc.onSerialData = (data) => received.push(Buffer.from(data));

// A packet to the PC takes its time on the wire.
const ready = usb.indicateBufferReady.bind(usb);
let reading = true;
let held = false;
function release() {
  if (held && reading) {
    held = false;
    ready(cdc.inEndpoint, false);
  }
}
const packetGone = clock.createAlarm(() => {
  held = true;
  release();
});
usb.indicateBufferReady = (endpoint, out) =>
  endpoint === cdc.inEndpoint && !out ? packetGone.schedule(+packetNanos) : ready(endpoint, out);

// As mcu.stepCores, but a resting core 1 is not stepped through every cycle of its rest.
function stepCores() {
  if (!core1.waiting) return mcu.stepCores();
  const before = core0.cycles;
  mcu.currentCore = 0;
  const elapsed = core0.executeInstruction();
  mcu.currentCore = 1;
  if (core1.waiting) core1.cycles = Math.max(core1.cycles, core0.cycles);
  while (core1.cycles < core0.cycles) core1.executeInstruction();
  return isNew ? elapsed : core0.cycles - before;
}

function run(seconds) {
  const end = clock.nanos + seconds * 1e9;
  while (clock.nanos < end) {
    if (waiting.length && cdc.pendingOutReadSize) {
      const packet = waiting.splice(0, cdc.pendingOutReadSize);
      cdc.pendingOutReadSize = 0;
      usb.endpointReadDone(cdc.outEndpoint, Uint8Array.from(packet));
    }
    if (core0.waiting && core1.waiting) {
      clock.tick(Math.min(clock.nanosToNextAlarm || Infinity, end - clock.nanos));
    }
    clock.tick((stepCores() * 1e9) / mcu.clkSys);
  }
}

for await (const line of createInterface({ input: process.stdin })) {
  const request = JSON.parse(line);
  waiting = waiting.concat([...Buffer.from(request.send, "hex")]);
  reading = request.reading;
  release();
  run(request.seconds);
  const answer = { received: Buffer.concat(received).toString("hex"), nanos: clock.nanos };
  received = [];
  console.log(JSON.stringify({ ...answer, connected, busy: !core1.waiting, hertz: mcu.clkSys }));
}
