// Drives the real window, on a display of its own.
import { execFile } from "node:child_process";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { promisify } from "node:util";

import { BINARY, HEIGHT, WIDTH, scratch, screenshotPath, start, waitFor } from "./common.js";

/** @type {Record<string, string>} */
const KEYSYMS = {
  Space: "space",
  Enter: "Return",
  Backspace: "BackSpace",
  ControlLeft: "Control_L",
  ShiftLeft: "Shift_L",
  AltLeft: "Alt_L",
  ScrollLock: "Scroll_Lock",
  ContextMenu: "Menu",
  PageUp: "Prior",
  PageDown: "Next",
  Backquote: "grave",
  Comma: "comma",
  Period: "period",
  Minus: "minus",
  Equal: "equal",
  Slash: "slash",
  BracketLeft: "bracketleft",
  BracketRight: "bracketright",
};

/** @param {string} key */
const keysym = (key) => KEYSYMS[key] ?? key.replace(/^Arrow|^Digit/, "").replace(/^Key(.)$/, (_, k) => k.toLowerCase());

/**
 * Runs `blinkstep ARGS` and waits for its first frame.
 * @param {import("./common.js").Test} test
 * @param {string[]} args
 * @param {{ home?: string, sound?: string }} [options] A data folder to reuse, and a server from `soundServer`.
 */
export async function openWindow(test, args, { home = scratch(test), sound } = {}) {
  const xvfb = start(test, "Xvfb", ["-displayfd", "1", "-nolisten", "tcp", "-screen", "0", `${WIDTH}x${HEIGHT}x24`]);
  const [display] = await once(createInterface(xvfb.child.stdout), "line");
  const env = {
    DISPLAY: `:${display}`,
    BLINKSTEP_HOME: home,
    BLINKSTEP_SCRIPTED: "1",
    // Without a server of the test's own, the game finds no sound device at all.
    PULSE_SERVER: sound ?? `unix:${join(home, "no-sound-server")}`,
    ALSA_CONFIG_PATH: "/dev/null",
  };
  /** @param {string} program @param {(string | number)[]} words */
  const run = async (program, ...words) =>
    (await promisify(execFile)(program, words.map(String), { env: { ...process.env, ...env } })).stdout.trim();
  /** @param {(string | number)[]} words */
  const xdotool = async (...words) => void (await run("xdotool", ...words));

  const { child, exited } = start(test, BINARY, args, env);
  /** @type {string[]} */
  const complaints = [];
  let status = "";
  createInterface(child.stderr).on("line", (line) => {
    if (line.startsWith("status: ")) status = line.slice("status: ".length);
    else complaints.push(line);
  });

  /** @type {import("./common.js").Game} */
  const game = {
    down: (key) => xdotool("keydown", keysym(key)),
    up: (key) => xdotool("keyup", keysym(key)),
    tap: (...keys) => xdotool("key", keys.map(keysym).join("+")),
    taps: async (keys) => void (keys.length && (await xdotool("key", "--delay", 1, ...keys.map(keysym)))),
    type: (text) => xdotool("type", "--", text),
    point: (x, y) => xdotool("mousemove", x, y),
    mouse: (down, button = "left") => xdotool(down ? "mousedown" : "mouseup", { left: 1, middle: 2, right: 3 }[button]),
    wheel: (notches) => xdotool("click", "--repeat", Math.abs(notches), "--delay", 10, notches > 0 ? 5 : 4),
    status: async () => status,
    stored: (entry) => readFile(join(home, entry), "utf8").catch(() => null),
    async screenshot(name) {
      await run("import", "-window", "root", screenshotPath(name));
      return screenshotPath(name);
    },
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
    focus: () => xdotool("search", "--name", "^Blinkstep$", "windowfocus", "--sync"),
    blur: () => xdotool("windowfocus", 0),
  };
}
