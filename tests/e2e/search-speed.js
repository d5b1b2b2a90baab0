// Prints the CPU time of benches/search.rs on the desktop and as WebAssembly in V8, which is Chromium's engine too.
// scripts/figures builds both and runs this.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";

import { BINARY, ROOT } from "./harness/common.js";

const module = new WebAssembly.Module(readFileSync(process.argv[2] ?? join(ROOT, "dist/search.wasm")));

function desktop() {
  const program = join(dirname(BINARY), "examples/search");
  const times = execFileSync("bash", ["-c", 'TIMEFORMAT="%U %S"; { time "$0"; } 2>&1', program], { encoding: "utf8" });
  return times.split(" ").reduce((sum, seconds) => sum + Number(seconds), 0);
}

function web() {
  const { main } = new WebAssembly.Instance(module).exports;
  const before = process.cpuUsage();
  /** @type {Function} */ (main)();
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1e6;
}

const turns = Array.from({ length: 7 }, () => [desktop(), web()]);
const [native, wasm] = [0, 1].map((side) => Math.min(...turns.map((turn) => turn[side])));
console.log(`search: ${wasm.toFixed(2)} s against ${native.toFixed(2)} s: ${(wasm / native).toFixed(2)} times; target 1.5`);
