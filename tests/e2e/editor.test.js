import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, readFileSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { openPage, serve } from "./harness/browser.js";
import { BINARY, click, scratch, until, waitFor } from "./harness/common.js";
import { openWindow } from "./harness/desktop.js";
import { STROLL, file } from "./harness/rooms.js";
import { playRoute } from "./harness/route.js";

/** @typedef {import("./harness/common.js").Game} Game */

const DRAWN = [
  ...Array(8).fill("....................!..........."),
  "..P.................!.......E...",
  ...Array(3).fill("GGGGGGGGLLLGGGGGGGGGGGGGGGGGGGGG"),
].join("\n");

/** @param {Game} game */
const share = (game) => click(game, 1130, 26);

/**
 * Types `keys`, then drags from one tile of the starter level to another.
 * @param {Game} game
 * @param {string} keys
 * @param {number[]} from
 * @param {number[]} [to]
 */
async function draw(game, keys, from, to = from) {
  /** @param {number[]} tile */
  const point = ([x, y]) => game.point(Math.round(790 + (x - 15.5) * 28.4), Math.round(364 + (y - 5.5) * 28.4));
  await game.type(keys);
  await point(from);
  await game.mouse(true);
  await point(to);
  await game.mouse(false);
}

/**
 * Clears the starter level, draws another, waits for the verdict and saves.
 * @param {Game} game
 */
async function makeRoom(game) {
  await waitFor(game, /^edit: My Room; 32 by 12/);
  await game.tap("ControlLeft", "KeyA");
  await game.tap("Delete");
  await waitFor(game, /Not playable/);
  await draw(game, "3g", [0, 9], [31, 11]);
  await draw(game, "l", [8, 9], [10, 11]);
  await draw(game, "2!", [20, 0], [20, 8]);
  await draw(game, "1p", [2, 8]);
  await draw(game, "e", [28, 8]);
  await waitFor(game, /unsaved; Beatable in/);
  await game.tap("ControlLeft", "KeyS");
  await waitFor(game, /; saved/);
}

/**
 * Plays the level from the editor to its exit, shares it, and gives the route.
 * @param {Game} game
 * @param {string} level A file with the same level in it.
 */
async function proveAndShare(game, level) {
  assert.ok(readFileSync(level, "utf8").includes(DRAWN));
  const route = execFileSync(BINARY, ["solve", level], { encoding: "utf8" });
  await game.tap("Enter");
  await waitFor(game, /^play: My Room/);
  await playRoute(game, route);
  await waitFor(game, /^edit:/);
  await share(game);
  await waitFor(game, /copied with a ghost/);
  return route;
}

/**
 * @param {Game} game
 * @param {string} route
 */
async function finish(game, route) {
  await waitFor(game, /^play: My Room/);
  await playRoute(game, route);
  await waitFor(game, /^results/);
  assert.deepEqual(game.complaints(), []);
}

/**
 * The editor in a fresh profile that may use the clipboard.
 * @param {import("./harness/common.js").Test} t
 */
async function openEditor(t) {
  const device = { permissions: ["clipboard-read", "clipboard-write"] };
  const game = await openPage(t, { address: `${await serve(t)}#edit`, device });
  await waitFor(game, /^edit:/);
  return game;
}

test("in a browser, a room is drawn, proved and played, and its link is finished in a fresh profile", async (t) => {
  const maker = await openEditor(t);
  await makeRoom(maker);
  await maker.screenshot("page-editor");
  const route = await proveAndShare(maker, file(t, "room.txt", (await maker.stored("levels/My Room.txt")) ?? ""));
  const link = await until("the link", () => maker.page.evaluate(() => navigator.clipboard.readText()));
  assert.ok(link.startsWith(maker.address.replace("#edit", "")) && link.length < 1000, link);
  assert.deepEqual(maker.complaints(), []);
  await maker.page.close();

  const friend = await openPage(t, { address: link });
  await finish(friend, route);
  assert.ok((await friend.stored("levels/My Room.txt"))?.includes(DRAWN));
});

test("in a browser, tiles are pasted, unsaved work outlives the tab, and levels are dropped and downloaded", async (t) => {
  const game = await openEditor(t);
  await game.page.evaluate(() => navigator.clipboard.writeText("***"));
  await game.tap("ControlLeft", "KeyV");
  await waitFor(game, /placing/);
  await draw(game, "", [1, 0]);
  await waitFor(game, /unsaved/);
  await game.page.reload();
  await waitFor(game, /unsaved/);
  const download = () => game.download(() => game.tap("ControlLeft", "KeyD"));
  assert.match(await download(), /^\*\*\*\.{29}$/m);

  const typed = `; mine\r\n${STROLL.replaceAll("\n", "\r\n")}`;
  await game.drop("stroll.txt", typed);
  await waitFor(game, /^edit: Stroll/);
  assert.equal(await download(), typed);
  assert.deepEqual(game.complaints(), []);
});

test("in a window, a room is drawn, proved and played, and its file and its code are finished elsewhere", async (t) => {
  const level = join(scratch(t), "room.txt");
  const maker = await openWindow(t, ["edit", level]);
  await makeRoom(maker);
  const route = await proveAndShare(maker, level);
  const code = await maker.run("xclip", "-out", "-selection", "clipboard");
  await maker.screenshot("window-share");
  maker.process.kill();
  assert.deepEqual([await maker.exited, maker.complaints()], [0, []]);
  for (const source of [level, code]) {
    const friend = await openWindow(t, ["play", source]);
    await finish(friend, route);
    friend.process.kill();
  }
});

test("in a window, unsaved work outlives a killed process", async (t) => {
  const first = await openWindow(t, ["edit"]);
  await draw(first, "*", [0, 0]);
  const drafts = join(first.home, "drafts");
  await until("a draft", () => existsSync(drafts) && readdirSync(drafts).some((name) => name.endsWith(".draft")));
  first.process.kill("SIGKILL");
  const second = await openWindow(t, ["edit"], { home: first.home });
  await second.tap("ControlLeft", "KeyS");
  assert.match(await until("the save", () => second.stored("levels/My Room.txt")), /^\*\.{31}$/m);
});

/**
 * Adds a room to the starter game, moves it up and waits for the review.
 * @param {Game} game
 */
async function addRoom(game) {
  await waitFor(game, /^game: .*reviewed$/);
  await game.tap("KeyN");
  await waitFor(game, /name\?$/);
  await click(game, 690, 404);
  await waitFor(game, />Room 4/);
  await click(game, 1146, 411);
  await waitFor(game, /; >Room 4 \(Beatable\), Out of the Door.*reviewed$/);
}

test("in a browser, a dropped game is changed, outlives the tab, and is exported as a page that plays", async (t) => {
  const folder = scratch(t);
  execFileSync(BINARY, ["new", "--game", "pond"], { cwd: folder });
  execFileSync("python3", ["-m", "zipfile", "-c", "pond.zip", "pond"], { cwd: folder });
  const maker = await openEditor(t);
  await maker.drop("pond.zip", readFileSync(join(folder, "pond.zip")));
  await addRoom(maker);
  await maker.screenshot("page-game");
  await maker.page.reload();
  await waitFor(maker, /^game: Pond; >Room 4/);
  // Only a released build has this file, and the browser complains of its absence.
  await maker.page.route("**/LICENSES.txt", (route) => route.fulfill({ body: "Licences" }));
  writeFileSync(join(folder, "index.html"), await maker.download(() => click(maker, 830, 662)));
  assert.deepEqual(maker.complaints(), []);
  await maker.page.close();

  const player = await openPage(t, { address: await serve(t, { folder }) });
  await waitFor(player, /^play: Room 4/, () => player.tap("Enter"));
});

test("in a window, a game's folder is changed", async (t) => {
  const folder = join(scratch(t), "pond");
  execFileSync(BINARY, ["new", "--game", folder]);
  const maker = await openWindow(t, ["edit", folder]);
  await addRoom(maker);
  await maker.screenshot("window-game");
  assert.deepEqual(readdirSync(folder).sort().slice(0, 2), ["1-room-4.txt", "2-out-of-the-door.txt"]);
  assert.deepEqual(maker.complaints(), []);
});
