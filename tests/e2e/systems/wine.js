// The Windows build, under Wine.
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, symlinkSync } from "node:fs";
import { basename, join } from "node:path";

import { ROOT, defer, scratch, until } from "../harness/common.js";
import { openWindow } from "../harness/desktop.js";
import { openDisplay } from "../harness/display.js";
import { soundServer } from "../harness/sound.js";

export const EXE = process.env.BLINKSTEP_EXE ?? join(ROOT, "dist/blinkstep.exe");

const PREFIX = join(ROOT, "target/wine");
/** Without the overrides, Wine offers to download .NET and a browser engine, and complains of having no sound card. */
export const WINE = { WINEPREFIX: PREFIX, WINEDEBUG: "-all", WINEDLLOVERRIDES: "mscoree,mshtml,winealsa.drv=", LC_ALL: "C.UTF-8" };

/** Rust's library imports this function, which Wine 8 lacks. */
const PROCESS_PRNG = `#include <windows.h>
BOOLEAN NTAPI SystemFunction036(PVOID, ULONG);
__declspec(dllexport) BOOL WINAPI ProcessPrng(PBYTE data, SIZE_T size) { return SystemFunction036(data, size); }`;

/**
 * @param {string} program
 * @param {string[]} args
 */
const run = (program, ...args) => execFileSync(program, args, { env: { ...process.env, ...WINE }, stdio: "ignore" });

/** Makes a Windows folder the first time, with a font for Chinese where Windows has its own. */
function prepare() {
  const library = join(PREFIX, "drive_c/windows/system32/bcryptprimitives.dll");
  const font = execFileSync("fc-match", ["--format=%{file}", ":charset=521d"], { encoding: "utf8" });
  const installed = join(PREFIX, "drive_c/windows/Fonts", basename(font));
  if (existsSync(installed)) return;
  mkdirSync(PREFIX, { recursive: true });
  run("wineboot", "--init");
  run("wineserver", "--wait");
  if (!existsSync(library)) {
    execFileSync("x86_64-w64-mingw32-gcc", ["-shared", "-x", "c", "-", "-o", library], { input: PROCESS_PRNG });
  }
  symlinkSync(font, installed);
}

/**
 * A display with room for the window's frame. Wine's own processes keep to the first display that they see, so they
 * end with the test.
 * @param {import("../harness/common.js").Test} test
 */
export async function openWineDisplay(test) {
  prepare();
  const display = await openDisplay(test, [1600, 900]);
  // Unless X keeps the state of Scroll Lock too, Wine presses it again to put its own right.
  await display.run("xmodmap", "-e", "add mod3 = Scroll_Lock");
  defer(test, () => run("wineserver", "--wait"));
  return display;
}

/**
 * The place and size of the game's picture.
 * @param {import("../harness/display.js").Display} display
 */
export async function geometry(display) {
  const report = await display.run("xwininfo", "-name", "Blinkstep");
  const number = (/** @type {string} */ name) => Number(new RegExp(`${name}: +(-?\\d+)`).exec(report)?.[1]);
  return { x: number("upper-left X"), y: number("upper-left Y"), width: number("Width"), height: number("Height") };
}

/**
 * Runs `blinkstep.exe ARGS`, and waits for its window to take its place and the keys.
 * @param {import("../harness/common.js").Test} test
 * @param {string[]} args
 * @param {{ display: import("../harness/display.js").Display, sound: string, home?: string }} options
 */
export async function openWine(test, args, options) {
  const game = await openWindow(test, args, { ...options, program: ["wine", EXE], env: WINE });
  await game.focus();
  await until("the window to be centred", async () => (await geometry(options.display)).x > 100);
  /** Wine gives Pause a code that Windows does not, so its eight ticks are eight Inserts. */
  const taps = (/** @type {string[]} */ keys) => game.taps(keys.flatMap((key) => (key === "Pause" ? Array(8).fill("Insert") : key)));
  return { ...game, taps };
}

/** @type {import("./system.js").System} */
export async function wine(test) {
  const sound = await soundServer(test);
  const display = await openWineDisplay(test);
  const home = scratch(test);
  return async (screen) => {
    const game = await openWine(test, screen ? [screen] : [], { display, home, sound });
    return {
      ...game,
      copy: display.copy,
      copied: display.copied,
      width: 1280,
      async point(x, y) {
        const corner = await geometry(display);
        await game.point(corner.x + x, corner.y + y);
      },
      async quit() {
        await game.tap("AltLeft", "F4");
        await game.exited;
      },
    };
  };
}
