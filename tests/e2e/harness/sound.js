// A sound server of the test's own, and a measure of what is played to it.
import assert from "node:assert/strict";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { join } from "node:path";

import { scratch, start, until } from "./common.js";

const RATE = 48_000;

/**
 * Starts PulseAudio with only a null sink, and returns the value for `PULSE_SERVER`.
 * @param {import("./common.js").Test} test
 */
export async function soundServer(test) {
  const home = scratch(test);
  const socket = join(home, "socket");
  const modules = [
    `module-null-sink sink_name=out rate=${RATE} format=float32le norewinds=1`,
    `module-native-protocol-unix socket=${socket} auth-anonymous=1`,
  ];
  const args = ["-n", "--daemonize=no", "--exit-idle-time=-1", "--use-pid-file=no"];
  const env = { HOME: home, XDG_RUNTIME_DIR: home, XDG_CONFIG_HOME: home };
  start(test, "pulseaudio", [...args, ...modules.map((module) => `--load=${module}`)], env);
  await until("the sound server", () => existsSync(socket));
  return `unix:${socket}`;
}

/**
 * Records the next `seconds` that reach the sink. `gap` is the longest dead silence, in milliseconds.
 * @param {import("./common.js").Test} test
 * @param {string} server
 * @param {number} seconds
 */
async function listen(test, server, seconds) {
  const args = ["-s", server, "-d", "out.monitor", "--format=float32le", `--rate=${RATE}`, "--latency-msec=50"];
  const { child } = start(test, "parec", [...args, "--channels=2"]);
  const bytes = Buffer.alloc(seconds * RATE * 2 * 4);
  let filled = 0;
  child.stdout.on("data", (chunk) => {
    filled += chunk.copy(bytes, filled);
    if (filled === bytes.length) child.kill();
  });
  await once(child, "close");
  if (filled < bytes.length) throw new Error("the recording was cut short");

  let [peak, power, silence, gap] = [0, 0, 0, 0];
  const samples = new Float32Array(bytes.buffer, bytes.byteOffset, bytes.length / 4);
  for (const sample of samples) {
    peak = Math.max(peak, Math.abs(sample));
    power += sample * sample;
    silence = sample === 0 ? silence + 1 : 0;
    gap = Math.max(gap, silence);
  }
  return { peak, rms: Math.sqrt(power / samples.length), gap: (gap / 2 / RATE) * 1000 };
}

/**
 * Listens while the game jumps and dashes over its music. A machine that is busy with other things can starve any
 * program's sound, so it listens until one stretch is whole; clipping fails at once.
 * @param {import("./common.js").Test} test
 * @param {string} server
 * @param {import("./common.js").Player} game
 * @param {number} [longestGap] In milliseconds.
 */
export async function assertClean(test, server, game, longestGap = 1) {
  let heard = { peak: 0, rms: 0, gap: 0 };
  await until(
    () => `two whole seconds of sound; the last were ${JSON.stringify(heard)}`,
    async () => {
      [heard] = await Promise.all([listen(test, server, 2), game.taps(["Space", "KeyX"])]);
      assert.ok(heard.peak < 0.99, `the sound clips: ${JSON.stringify(heard)}`);
      return heard.rms > 0.003 && heard.gap < longestGap;
    },
  );
  test.diagnostic(JSON.stringify(heard));
  assert.deepEqual(game.complaints(), []);
}
