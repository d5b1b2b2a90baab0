import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { BINARY, colours, headless, scratch, until, waitFor } from "./harness/common.js";
import { openWindow } from "./harness/desktop.js";
import { openDisplay } from "./harness/display.js";
import { HURDLES, HURDLES_ROUTE, STROLL, file } from "./harness/rooms.js";
import { playRoute } from "./harness/route.js";
import { assertClean, soundServer } from "./harness/sound.js";

test("real keys finish a room, and its recording replays headless to the same hash", async (t) => {
  const recording = join(scratch(t), "run.replay");
  const game = await openWindow(t, ["play", file(t, "hurdles.txt", HURDLES), "--record", recording]);
  await playRoute(game, HURDLES_ROUTE);
  const [, hash] = await waitFor(game, /^results: .*hash (\w+)/);
  const replayed = headless("replay", recording);
  assert.deepEqual([replayed.finished, replayed.deaths, replayed.hash], [true, 0, hash]);
  assert.ok(colours(await game.screenshot("window-results")) > 200);
  assert.deepEqual(game.complaints(), []);
});

test("so does a run on the wall clock, whatever the frame rate", async (t) => {
  const recording = join(scratch(t), "run.replay");
  const game = await openWindow(t, ["play", file(t, "stroll.txt", STROLL), "--record", recording]);
  await game.down("KeyD");
  await game.taps(["Space", "KeyX"]);
  const [, hash] = await waitFor(game, /^results: .*hash (\w+)/);
  assert.equal(headless("replay", recording).hash, hash);
});

test("losing focus pauses, a saved level reloads meanwhile, and quitting writes the recording", async (t) => {
  const level = file(t, "room.txt", STROLL);
  const recording = join(scratch(t), "run.replay");
  const game = await openWindow(t, ["play", level, "--record", recording]);
  await game.blur();
  await waitFor(game, /^pause/);
  writeFileSync(level, STROLL.replace("P.", "P?"));
  await waitFor(game, /play: Stroll.*errors/);
  await game.screenshot("window-errors");
  writeFileSync(`${level}.new`, STROLL.replace("Stroll", "Ramble"));
  renameSync(`${level}.new`, level);
  await waitFor(game, /play: Ramble; deaths 0$/);
  await game.focus();
  await game.tap("Escape");
  await waitFor(game, /^play: Ramble/);
  game.process.kill();
  assert.equal(await game.exited, 0);
  assert.equal(headless("replay", recording).finished, false);
});

test("a window of one pixel is survived", async (t) => {
  const game = await openWindow(t, ["play", file(t, "stroll.txt", STROLL)]);
  await game.point(0, 0);
  await game.run("xdotool", "search", "--name", "^Blinkstep$", "windowsize", 1, 1);
  await game.down("ArrowRight");
  await waitFor(game, /^results/);
  assert.deepEqual(game.complaints(), []);
});

test("at 200% the window opens twice as large, as far as the screen allows", async (t) => {
  const display = await openDisplay(t, [2000, 1600]);
  await display.run("xprop", "-root", "-format", "RESOURCE_MANAGER", "8s", "-set", "RESOURCE_MANAGER", "Xft.dpi: 192");
  const game = await openWindow(t, ["edit"], { display });
  const size = () => game.run("xdotool", "search", "--name", "^Blinkstep$", "getwindowgeometry");
  await until("nine tenths of the screen's width", async () => (await size()).includes("1800x1012"));
});

test("a crash leaves the attempt's replay and says where", async (t) => {
  const game = await openWindow(t, ["play", file(t, "hurdles.txt", HURDLES)]);
  await playRoute(game, HURDLES_ROUTE);
  await waitFor(game, /^results/);
  await game.taps(["ScrollLock", "ContextMenu"]);
  assert.notEqual(await game.exited, 0);
  const [, path] = /crashed: a script asked[^]*replay is (.*)/.exec(game.complaints().join("\n")) ?? [];
  assert.ok(headless("replay", path ?? "").finished);
});

test("with no display, it says so in one line", () => {
  const { status, stderr } = spawnSync(BINARY, [], { env: {}, encoding: "utf8" });
  assert.equal(status, 2);
  assert.match(stderr, /^[^\n]*needs a display[^\n]*\n$/);
});

test("the window's sound is not silent, clipped or broken", async (t) => {
  const sound = await soundServer(t);
  const game = await openWindow(t, ["play", file(t, "hurdles.txt", HURDLES)], { sound });
  // Software rendering of a whole window would take every core from the sound.
  await game.point(0, 0);
  await game.run("xdotool", "search", "--name", "^Blinkstep$", "windowsize", 160, 90);
  await assertClean(t, sound, game);
});
