// An X display of a test's own, with real keys, a real mouse and a clipboard.
import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { promisify } from "node:util";

import { HEIGHT, WIDTH, screenshotPath, start, until } from "./common.js";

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
 * @param {import("./common.js").Test} test
 * @param {number[]} [size]
 */
export async function openDisplay(test, [width, height] = [WIDTH, HEIGHT]) {
  const screen = ["-screen", "0", `${width}x${height}x24`];
  const xvfb = start(test, "Xvfb", ["-displayfd", "1", "-nolisten", "tcp", "-noreset", ...screen]);
  const [number] = await once(createInterface(xvfb.child.stdout), "line");
  const env = { DISPLAY: `:${number}`, WAYLAND_DISPLAY: undefined };
  const options = { env: { ...process.env, ...env } };
  /** @param {string} program @param {(string | number)[]} words */
  const run = async (program, ...words) => (await promisify(execFile)(program, words.map(String), options)).stdout.trim();
  /** @param {(string | number)[]} words */
  const xdotool = async (...words) => void (await run("xdotool", ...words));
  const copied = () => run("xclip", "-out", "-selection", "clipboard").catch(() => "");

  /** @type {Omit<import("./common.js").Game, "status" | "stored" | "complaints">} */
  const devices = {
    down: (key) => xdotool("keydown", keysym(key)),
    up: (key) => xdotool("keyup", keysym(key)),
    tap: (...keys) => xdotool("key", keys.map(keysym).join("+")),
    taps: async (keys) => void (keys.length && (await xdotool("key", "--delay", 1, ...keys.map(keysym)))),
    type: (text) => xdotool("type", "--", text),
    point: (x, y) => xdotool("mousemove", x, y),
    mouse: (down, button = "left") => xdotool(down ? "mousedown" : "mouseup", { left: 1, middle: 2, right: 3 }[button]),
    wheel: (notches) => xdotool("click", "--repeat", Math.abs(notches), "--delay", 10, notches > 0 ? 5 : 4),
    async screenshot(name) {
      await run("import", "-window", "root", screenshotPath(name));
      return screenshotPath(name);
    },
  };
  return {
    devices,
    /** What puts a program on this display. */
    env,
    /** Runs another program on it. */
    run,
    /** The clipboard's text. */
    copied,
    /** @param {string} text */
    async copy(text) {
      // It stays to serve the text, until that is replaced or the display ends.
      spawn("xclip", ["-selection", "clipboard"], { ...options, stdio: ["pipe", "ignore", "ignore"] }).stdin.end(text);
      await until("the clipboard", async () => (await copied()) === text.trim());
    },
    /**
     * Waits for a window to show, and gives it the keys, as a window manager would.
     * @param {string} title A pattern.
     */
    focus: (title) =>
      until(`a window called ${title}`, () =>
        xdotool("search", "--onlyvisible", "--name", title, "windowfocus", "--sync").then(() => true, () => false),
      ),
  };
}

/** @typedef {Awaited<ReturnType<typeof openDisplay>>} Display */
