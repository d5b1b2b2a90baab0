// What the desktop and browser drivers share. Both give a test the same `Game`.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

/**
 * A running game. Keys have the names of the web's `KeyboardEvent.code`: `ArrowLeft`, `Space`, `KeyX`, `ControlLeft`.
 * Positions are in pixels of a 1280 × 720 window.
 * @typedef {object} Game
 * @property {(key: string) => Promise<void>} down
 * @property {(key: string) => Promise<void>} up
 * @property {(...keys: string[]) => Promise<void>} tap Presses the keys in order, then lets go of them.
 * @property {(keys: string[]) => Promise<void>} taps Taps one key after another.
 * @property {(text: string) => Promise<void>} type
 * @property {(x: number, y: number) => Promise<void>} point
 * @property {(down: boolean, button?: "left" | "middle" | "right") => Promise<void>} mouse
 * @property {(notches: number) => Promise<void>} wheel Positive scrolls down.
 * @property {() => Promise<string>} status The line that the screen on top gives as its `status`.
 * @property {(entry: string) => Promise<string | null>} stored An entry of the game's storage.
 * @property {(name: string) => Promise<string>} screenshot Writes `target/e2e/NAME.png`, and returns that path.
 * @property {() => string[]} complaints Whatever was printed to standard error or the console.
 */

/** @typedef {Omit<Game, "stored">} Player What it takes to play, without looking into storage. */

/** @typedef {import("node:test").TestContext} Test */

export const ROOT = resolve(import.meta.dirname, "../../..");
export const BINARY = process.env.BLINKSTEP_BINARY ?? join(ROOT, "target/debug/blinkstep");
export const [WIDTH, HEIGHT] = [1280, 720];

/** Long enough for a machine that is busy with other things. Only a failing test waits it out. */
const PATIENCE_MS = 60_000;

/**
 * Polls until `condition` gives something truthy, and returns that.
 * @template T
 * @param {string | (() => string)} what For the failure message.
 * @param {() => T | Promise<T>} condition
 * @returns {Promise<NonNullable<T>>}
 */
export async function until(what, condition) {
  for (const end = Date.now() + PATIENCE_MS; Date.now() < end; await sleep(20)) {
    const value = await condition();
    if (value) return value;
  }
  throw new Error(`gave up waiting for ${typeof what === "string" ? what : what()}`);
}

/**
 * Waits for the game's status to match, doing `meanwhile` over and over.
 * @param {Player} game
 * @param {RegExp} pattern
 * @param {() => Promise<unknown>} [meanwhile]
 */
export function waitFor(game, pattern, meanwhile) {
  let status = "";
  return until(
    () => `${pattern}; the status is "${status}" ${game.complaints().join("\n")}`,
    async () => pattern.exec((status = await game.status())) ?? void (await meanwhile?.()),
  );
}

/**
 * @param {Player} game
 * @param {number} x
 * @param {number} y
 */
export async function click(game, x, y) {
  // A control that has only just appeared ignores a pointer that has not been aimed at it since, so aim as a person does.
  await game.point(x - 12, y);
  await sleep(350);
  await game.point(x, y);
  await game.mouse(true);
  await game.mouse(false);
}

/** @type {WeakMap<Test, (() => unknown)[]>} */
const cleanUps = new WeakMap();

/**
 * Runs `cleanUp` when the test ends. The last registered runs first, so a game ends before its display does.
 * @param {Test} test
 * @param {() => unknown} cleanUp
 */
export function defer(test, cleanUp) {
  if (!cleanUps.has(test)) {
    cleanUps.set(test, []);
    test.after(async () => {
      for (const each of cleanUps.get(test) ?? []) await each();
    });
  }
  cleanUps.get(test)?.unshift(cleanUp);
}

/**
 * A folder that lasts as long as the test.
 * @param {Test} test
 */
export function scratch(test) {
  const folder = mkdtempSync(join(tmpdir(), "blinkstep-"));
  defer(test, () => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/**
 * A process that lasts at most as long as the test.
 * @param {Test} test
 * @param {string} program
 * @param {string[]} args
 * @param {NodeJS.ProcessEnv} [env] Added to this process's own.
 */
export function start(test, program, args, env) {
  const child = spawn(program, args, { env: { ...process.env, ...env } });
  const exited = once(child, "close").then(([code]) => /** @type {number | null} */ (code));
  defer(test, async () => {
    const impatience = setTimeout(() => child.kill("SIGKILL"), 5000);
    child.kill();
    await exited.catch(() => null);
    clearTimeout(impatience);
  });
  return { child, exited };
}

/** @param {string} name */
export function screenshotPath(name) {
  mkdirSync(join(ROOT, "target/e2e"), { recursive: true });
  return join(ROOT, "target/e2e", `${name}.png`);
}

/**
 * How many colours a picture has: a blank or flat window has very few.
 * @param {string} path
 */
export const colours = (path) => Number(execFileSync("identify", ["-format", "%k", path]));

/**
 * Runs a command that needs no window, with `--json`. It throws unless the command succeeds.
 * @param {string[]} args
 */
export const headless = (...args) => JSON.parse(execFileSync(BINARY, [...args, "--json"], { encoding: "utf8" }));
