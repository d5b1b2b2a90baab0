// The order in which the game is downloaded. WebAssembly interleaves instructions with their operands, and gzip makes
// little of the mixture. So scripts/split.js deals the bytes out into streams of one kind each, and the page runs this
// as a worker to gather them up again. Both go through `walk`, so the module comes back the same whatever is in it.
"use strict";

/** The name of the custom sections that hold the streams. */
const STREAM = "stream";

/**
 * Goes through a module from its first byte to its last. An instruction's operands go to streams numbered after
 * its opcode, and all else to the main one. Misreading a rare instruction costs only a little compression.
 * @param {number} length Of the module.
 * @param {(stream: number) => number} move Moves the next byte, which belongs to this stream, and returns it.
 */
function walk(length, move) {
  const [HEADER_BYTES, CODE_SECTION] = [8, 10];
  const [LOAD, STORE, LAST_STORE, FLOAT, DOUBLE] = [0x28, 0x36, 0x3e, 0x43, 0x44];
  const [MAIN, ALIGNMENTS, HIGH_BYTES] = [0, 0x30, 0x70];
  // Branches, calls, variables and integer constants.
  const takesNumber = new Uint8Array(256);
  for (const opcode of [0x0c, 0x0d, 0x10, 0x20, 0x21, 0x22, 0x23, 0x24, 0x41, 0x42]) takesNumber[opcode] = 1;

  let done = 0;
  /** @param {number} stream */
  const byte = (stream) => (done++ < length ? move(stream) : 0);
  /**
   * @param {number} stream
   * @param {number} count
   */
  function bytes(stream, count) {
    for (; count > 0; count--) byte(stream);
  }
  /** @param {number} stream */
  function number(stream) {
    for (let value = 0, shift = 0; ; shift += 7) {
      const part = byte(shift > 0 ? HIGH_BYTES + stream : stream);
      value |= (part & 0x7f) << shift;
      if (part < 0x80) return value;
    }
  }

  bytes(MAIN, HEADER_BYTES);
  while (byte(MAIN) !== CODE_SECTION && done < length) bytes(MAIN, number(MAIN));
  for (const end = number(MAIN) + done; done < end; ) {
    const opcode = byte(MAIN);
    if (opcode >= LOAD && opcode <= LAST_STORE) {
      byte(ALIGNMENTS + opcode);
      number(opcode < STORE ? LOAD : STORE);
    } else if (opcode === FLOAT || opcode === DOUBLE) {
      bytes(opcode, opcode === FLOAT ? 4 : 8);
    } else if (takesNumber[opcode]) {
      number(opcode);
    }
  }
  bytes(MAIN, length - done);
}

/**
 * The bytes of the module that was split into `carrier`, or nothing if `carrier` is itself the game.
 * @param {WebAssembly.Module} carrier
 */
function gather(carrier) {
  const streams = WebAssembly.Module.customSections(carrier, STREAM).map((section) => new Uint8Array(section));
  if (streams.length === 0) return undefined;
  const whole = new Uint8Array(streams.reduce((sum, stream) => sum + stream.length, 0));
  const taken = new Uint32Array(streams.length);
  let done = 0;
  walk(whole.length, (stream) => (whole[done++] = streams[stream][taken[stream]++]));
  return whole;
}

async function load() {
  const response = await fetch("blinkstep.wasm");
  if (!response.ok) throw new Error(`blinkstep.wasm: HTTP status ${response.status}`);
  const loaded = new WebAssembly.Module(await response.arrayBuffer());
  const gathered = gather(loaded);
  return gathered ? WebAssembly.compile(gathered) : loaded;
}

if ("importScripts" in globalThis) {
  load()
    .catch((error) => new Error(String(error)))
    .then((result) => postMessage(result));
}
