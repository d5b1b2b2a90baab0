// `node scripts/split.js FILE.wasm` replaces a module with one that only carries it, as the streams that
// assets/web/streams.js describes.
"use strict";

const { readFileSync, writeFileSync } = require("node:fs");
const { join } = require("node:path");

// The page's script is not a module, so it cannot be required.
const page = new Function(
  `${readFileSync(join(__dirname, "../assets/web/streams.js"), "utf8")} return { STREAM, walk, gather };`,
)();

const path = process.argv[2];
const whole = readFileSync(path);
/** @type {number[][]} */
const streams = [];
let done = 0;
page.walk(whole.length, (/** @type {number} */ stream) => {
  (streams[stream] ??= []).push(whole[done]);
  return whole[done++];
});

/** A custom section: its id, its size as four groups of seven bits, its name and its contents. */
function section(/** @type {number[]} */ contents = []) {
  const body = Buffer.from([page.STREAM.length, ...Buffer.from(page.STREAM), ...contents]);
  const size = [0, 7, 14, 21].map((shift) => ((body.length >> shift) & 0x7f) | (shift < 21 ? 0x80 : 0));
  return Buffer.concat([Buffer.from([0, ...size]), body]);
}

const carrier = Buffer.concat([whole.subarray(0, 8), ...Array.from(streams, (stream) => section(stream))]);
if (!whole.equals(page.gather(new WebAssembly.Module(carrier)) ?? Buffer.alloc(0))) {
  throw new Error(`${path} does not come back the same`);
}
writeFileSync(path, carrier);
