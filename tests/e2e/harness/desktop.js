// Drives the real window, on a display of its own.
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { createInterface } from "node:readline";

import { BINARY, scratch, start, waitFor } from "./common.js";
import { openDisplay } from "./display.js";

/**
 * @typedef {object} Options
 * @property {string} [home] A data folder to reuse.
 * @property {string} [sound] A server from `soundServer`.
 * @property {import("./display.js").Display} [display] Instead of a new one.
 * @property {string[]} [program] Instead of the Linux binary.
 * @property {NodeJS.ProcessEnv} [env]
 */

/**
 * Runs `blinkstep ARGS` and waits for its first frame.
 * @param {import("./common.js").Test} test
 * @param {string[]} args
 * @param {Options} [options]
 */
export async function openWindow(test, args, { home = scratch(test), sound, display, program = [BINARY], env } = {}) {
  const { devices, run, focus, env: onDisplay } = display ?? (await openDisplay(test));
  const { child, exited } = start(test, program[0], [...program.slice(1), ...args], {
    ...onDisplay,
    BLINKSTEP_HOME: home,
    BLINKSTEP_SCRIPTED: "1",
    // Without a server of the test's own, the game finds no sound device at all.
    PULSE_SERVER: sound ?? `unix:${join(home, "no-sound-server")}`,
    ALSA_CONFIG_PATH: "/dev/null",
    ...env,
  });
  /** @type {string[]} */
  const complaints = [];
  let status = "";
  createInterface(child.stderr).on("line", (line) => {
    if (line.startsWith("status: ")) status = line.slice("status: ".length);
    else complaints.push(line);
  });

  /** @type {import("./common.js").Game} */
  const game = {
    ...devices,
    status: async () => status,
    stored: (entry) => readFile(join(home, entry), "utf8").catch(() => null),
    complaints: () => complaints,
  };
  await waitFor(game, /./);
  return {
    ...game,
    home,
    process: child,
    /** Gives the exit status. */
    exited,
    /** Runs another program on the game's display. */
    run,
    // With no window manager, keys go to the window under the pointer until one of these is called.
    focus: () => focus("^Blinkstep$"),
    blur: () => run("xdotool", "windowfocus", 0),
  };
}
