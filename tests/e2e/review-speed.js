// Runs the review's benchmark as WebAssembly in V8, which is Chromium's engine too. scripts/figures builds it and runs this.
import { readFileSync } from "node:fs";
import { join } from "node:path";

import { ROOT } from "./harness/common.js";

const host = {
  cpu_seconds() {
    const { user, system } = process.cpuUsage();
    return (user + system) / 1e6;
  },
  /** @param {number} text @param {number} length */
  print_line(text, length) {
    const { buffer } = /** @type {WebAssembly.Memory} */ (instance.exports.memory);
    console.log(Buffer.from(buffer, text, length).toString());
  },
};

const module = new WebAssembly.Module(readFileSync(process.argv[2] ?? join(ROOT, "dist/review.wasm")));
const instance = new WebAssembly.Instance(module, { host });
/** @type {Function} */ (instance.exports.main)();
