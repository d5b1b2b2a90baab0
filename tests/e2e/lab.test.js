import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { openPage } from "./harness/browser.js";
import { BINARY, click, colours, headless, until, waitFor } from "./harness/common.js";
import { openWindow } from "./harness/desktop.js";
import { file } from "./harness/rooms.js";
import { frozen, step } from "./harness/route.js";

/** @typedef {import("./harness/common.js").Game} Game */

/** Tall enough for any jump here, with its exit out of reach. */
const HALL = `name: Hall\n\nE\n${".\n".repeat(20)}....P${".".repeat(35)}\n${"#".repeat(40)}\n`;
/** @type {Record<string, [number, number]>} */
const PLACES = {
  search: [1090, 204],
  firstParameter: [1000, 339],
  presetsTab: [1047, 59],
  firstPreset: [1020, 265],
  firstOnPage: [1020, 229],
};

/** @param {Game} game */
async function openLab(game) {
  await waitFor(game, /^play: Hall/);
  await game.tap("Tab");
  return waitFor(game, /^lab: Hall; A: default; predicts ([\d.]+)/);
}

/**
 * Types into the field that is opening.
 * @param {Game} game
 * @param {string} text
 */
async function enter(game, text) {
  await waitFor(game, /typing/);
  // A field ignores what is typed in its first frame, and each press is a frame.
  await game.taps(["ShiftLeft", "ShiftLeft"]);
  await game.type(text);
  await game.tap("Enter");
}

/**
 * Drags jump_speed, jumps, and saves the tuning as `springy`. Returns the jump's height.
 * @param {Game} game
 * @param {string} picture
 */
async function tuneAndSave(game, picture) {
  const [, before] = await openLab(game);
  await click(game, ...PLACES.search);
  await enter(game, "jump_speed");
  await waitFor(game, /predicts [\d.]+$/);
  const [x, y] = PLACES.firstParameter;
  await game.point(x, y);
  await game.mouse(true);
  await game.point(x + 25, y);
  await game.mouse(false);
  const [, predicted] = await waitFor(game, /A: default \*; predicts ([\d.]+)/);
  assert.ok(Number(predicted) > Number(before) + 1, `${before} became ${predicted}`);
  await frozen(game, async () => {
    await game.down("Space");
    await step(game, 160);
    await game.up("Space");
    assert.equal((await waitFor(game, /jumped ([\d.]+)/))[1], predicted);
    assert.ok(colours(await game.screenshot(picture)) > 200);
  });
  await game.tap("ControlLeft", "KeyS");
  await enter(game, "springy");
  await waitFor(game, /A: springy;/);
  return predicted;
}

/**
 * Loads the saved tuning in a game that has just started. Returns the height that it predicts.
 * @param {Game} game
 * @param {[number, number]} place
 */
async function findAgain(game, place) {
  await openLab(game);
  await click(game, ...PLACES.presetsTab);
  return (await waitFor(game, /A: springy; predicts ([\d.]+)/, () => click(game, ...place)))[1];
}

/**
 * Plays on the wall clock, with a change of tuning and a rewind, until over two seconds are recorded. Returns the last hash.
 * @param {Game} game
 */
async function playAbout(game) {
  const pause = async () => {
    await game.tap("KeyP");
    return waitFor(game, /paused at (\d+) of \d+; hash (\w+)/);
  };
  for (let ticks = 0, round = 0; ; round++) {
    const way = round % 2 ? "ArrowLeft" : "ArrowRight";
    await game.down(way);
    await game.taps(["Space", "KeyX", "KeyB"]);
    await game.up(way);
    const [, tick, hash] = await pause();
    if (ticks > 240 && Number(tick) > ticks) return hash;
    ticks = Number(tick);
    await game.taps(["Comma", "KeyP"]);
    await waitFor(game, /^(?!.*paused)/);
  }
}

/**
 * The hash at the end of the replay that is being watched, once all its own hashes have matched.
 * @param {Game} game
 */
async function watchToEnd(game) {
  await waitFor(game, /^watch: /);
  await game.tap("End");
  return (await waitFor(game, /paused at (\d+) of \1; hash (\w+); hashes match/))[2];
}

test("in the window, a slider changes the jump as predicted, and the saved preset outlasts a restart", async (t) => {
  const level = file(t, "hall.txt", HALL);
  const first = await openWindow(t, ["play", level]);
  const height = await tuneAndSave(first, "lab-window");
  first.process.kill();
  assert.equal(await first.exited, 0);
  const measured = headless("measure", "--preset", join(first.home, "presets/springy.tuning")).jump_height;
  assert.ok(Math.abs(measured - Number(height)) < 0.001);
  const second = await openWindow(t, ["play", level], { home: first.home });
  assert.equal(await findAgain(second, PLACES.firstPreset), height);
  assert.deepEqual([...first.complaints(), ...second.complaints()], []);
});

test("and so in the browser", async (t) => {
  const game = await openPage(t);
  await game.drop("hall.txt", HALL);
  const height = await tuneAndSave(game, "lab-page");
  await game.page.reload();
  await waitFor(game, /^title/);
  await game.drop("hall.txt", HALL);
  assert.equal(await findAgain(game, PLACES.firstOnPage), height);
  assert.deepEqual(game.complaints(), []);
});

test("a recording keeps its hashes from the desktop to the browser and back, and a tampered one is caught", async (t) => {
  const desktop = await openWindow(t, ["lab", file(t, "hall.txt", HALL)]);
  const recorded = await playAbout(desktop);
  await desktop.tap("F2");
  const exports = join(desktop.home, "exports");
  await until("the replay", () => readdirSync(desktop.home).includes("exports"));
  const name = await until("the replay", () => readdirSync(exports).find((name) => name.endsWith(".replay")));
  desktop.process.kill();
  assert.equal(headless("replay", join(exports, name)).hash, recorded);

  const page = await openPage(t, { device: { viewport: { width: 480, height: 270 } } });
  await page.drop("run.replay", readFileSync(join(exports, name), "utf8"));
  assert.equal(await watchToEnd(page), recorded);
  await page.tap("KeyT");
  await waitFor(page, /^lab: /);
  const extended = await playAbout(page);
  const text = await page.download(() => page.tap("F2"));
  assert.deepEqual(page.complaints(), []);
  await page.page.close();
  assert.notEqual(extended, recorded);
  assert.equal(await watchToEnd(await openWindow(t, ["watch", file(t, "back.replay", text)])), extended);

  const tampered = file(t, "tampered.replay", text.replace(/^hash: 240 \w+/m, "hash: 240 0"));
  const { status, stderr } = spawnSync(BINARY, ["replay", tampered], { encoding: "utf8" });
  assert.equal(status, 1);
  assert.match(stderr, /at second 2\b/);
});
