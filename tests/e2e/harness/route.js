// Plays a replay's inputs with real keys, exact to the tick on any machine. A scripted game lets Scroll Lock stop its
// clock; Insert then runs one tick, and Pause eight.
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";

import { ROOT } from "./common.js";

/** @typedef {import("./common.js").Player} Player */

/**
 * In the order in which presses can share a tick.
 * @type {Record<string, string>}
 */
const KEYS = { L: "ArrowLeft", R: "ArrowRight", U: "ArrowUp", D: "ArrowDown", G: "KeyZ", X: "KeyX", J: "Space" };

/**
 * Runs `work` with the game's clock stopped.
 * @param {Player} game
 * @param {() => Promise<unknown>} work
 */
export async function frozen(game, work) {
  await game.tap("ScrollLock");
  await work();
  await game.tap("ScrollLock");
}

/**
 * Runs this many ticks of a game whose clock is stopped.
 * @param {Player} game
 * @param {number} ticks
 */
export const step = (game, ticks) =>
  game.taps([...Array(Math.floor(ticks / 8)).fill("Pause"), ...Array(ticks % 8).fill("Insert")]);

/**
 * Restarts the room by holding R, then plays the inputs of `replay`, a text such as `"30,R\n20,R,J"`.
 * @param {Player} game
 * @param {string} replay
 */
export const playRoute = (game, replay) =>
  frozen(game, async () => {
    await game.down("KeyR");
    await step(game, 120);
    await game.up("KeyR");
    /** @type {string[]} */
    let held = [];
    await follow(game, replay, async (letters) => {
      const keys = Object.keys(KEYS).flatMap((letter) => (letters.includes(letter) ? [KEYS[letter]] : []));
      for (const key of held) if (!keys.includes(key)) await game.up(key);
      for (const key of keys) if (!held.includes(key)) await game.down(key);
      held = keys;
    });
  });

/**
 * Plays the lines of `replay` in a game whose clock is stopped, on any device.
 * @param {Player} game
 * @param {string} replay
 * @param {(letters: string) => Promise<unknown>} hold Holds just the inputs with these letters.
 */
export async function follow(game, replay, hold) {
  // The last line only lets go of everything.
  for (const [, ticks, letters] of `${replay}\n0`.matchAll(/^(\d+)((?:,[LRUDJXG])*)\s*(?:[;#].*)?$/gm)) {
    await hold(letters);
    await step(game, Number(ticks));
  }
}

/**
 * The text of a built-in room's proven route.
 * @param {string} room Such as `first-light`.
 */
export function routeOf(room) {
  const files = readdirSync(join(ROOT, "levels"), { recursive: true, encoding: "utf8" });
  const file = files.find((path) => new RegExp(`/\\d+-${room}\\.replay$`).test(path));
  if (!file) throw new Error(`${room} has no route`);
  return readFileSync(join(ROOT, "levels", file), "utf8");
}
