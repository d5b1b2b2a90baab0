// What is mended on Windows alone, under Wine.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { isDeepStrictEqual } from "node:util";

import { headless, until, waitFor } from "../harness/common.js";
import { file } from "../harness/rooms.js";
import { routeOf } from "../harness/route.js";
import { assertClean, soundServer } from "../harness/sound.js";
import { EXE, WINE, geometry, openWine, openWineDisplay } from "./wine.js";

/**
 * @param {import("../harness/common.js").Test} t
 * @param {string[]} args
 * @param {string} [layout] The keyboard's.
 */
async function open(t, args, layout = "us") {
  const sound = await soundServer(t);
  const display = await openWineDisplay(t);
  await display.run("setxkbmap", layout);
  return { game: await openWine(t, args, { display, sound }), display, sound };
}

test("a command prints to its terminal, and gives Linux's hash", async (t) => {
  const { env } = await openWineDisplay(t);
  const replay = file(t, "run.replay", routeOf("first-light"));
  const options = { env: { ...process.env, ...env, ...WINE } };
  const printed = execFileSync("wine", [EXE, "replay", replay, "--json"], options);
  assert.equal(JSON.parse(String(printed)).hash, headless("replay", replay).hash);
});

test("on QWERTZ, Ctrl+Z undoes", async (t) => {
  const { game, display } = await open(t, ["edit"], "de");
  await game.tap("ControlLeft", "KeyA");
  await game.tap("Delete");
  await waitFor(game, /Not playable/);
  // By its number: the key right of T.
  await display.run("xdotool", "keydown", "Control_L", "key", 29, "keyup", "Control_L");
  await waitFor(game, /Beatable/);
});

test("the window gets its place back after full screen", async (t) => {
  const { game, display } = await open(t, []);
  const before = await geometry(display);
  await game.tap("F11");
  await until("full screen", async () => (await geometry(display)).width === 1600);
  await game.focus();
  await game.tap("F11");
  await until("the old place", async () => isDeepStrictEqual(await geometry(display), before));
});

test("the sound is neither silent nor clipped", async (t) => {
  const { game, sound } = await open(t, ["play", "first-light"]);
  // Its gaps would be those of Wine's own buffers.
  await assertClean(t, sound, game, Infinity);
});
