// The repository's second game, exported in each form and played as a stranger would.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, readdirSync, renameSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";

import { openPage, serve } from "./harness/browser.js";
import { BINARY, ROOT, colours, scratch, waitFor } from "./harness/common.js";
import { openWindow } from "./harness/desktop.js";
import { playRoute } from "./harness/route.js";

/** @typedef {import("./harness/common.js").Game} Game */

const GAME = join(ROOT, "games", readdirSync(join(ROOT, "games"))[0]);
const SMALL = { viewport: { width: 480, height: 270 } };

/** In playing order. */
const ROOMS = readdirSync(GAME, { recursive: true, encoding: "utf8" })
  .filter((path) => /(^|\/)\d+-[\w-]+\.replay$/.test(path))
  .sort()
  .map((path) => ({
    name: /^name: (.*)/m.exec(readFileSync(join(GAME, path.replace(".replay", ".txt")), "utf8"))?.[1],
    route: readFileSync(join(GAME, path), "utf8"),
  }));

/**
 * Gives the path of the export.
 * @param {import("./harness/common.js").Test} t
 * @param {string} name
 * @param {string[]} flags
 */
function exported(t, name, ...flags) {
  const path = join(scratch(t), name);
  execFileSync(BINARY, ["export", GAME, "-o", path, ...flags]);
  return path;
}

/**
 * Presses Enter on a title or on results, until the status matches.
 * @param {Game} game
 * @param {RegExp} status
 */
const goOnTo = (game, status) =>
  waitFor(game, status, async () => {
    if (/^(title|results)/.test(await game.status())) await game.tap("Enter");
  });

/**
 * Plays one room, starts the game again, and goes on from the second room to the ending.
 * @param {Game} game
 * @param {() => Promise<Game>} restart
 */
async function playWithRestart(game, restart) {
  await waitFor(game, /^title$/);
  await goOnTo(game, new RegExp(`^play: ${ROOMS[0].name};`));
  await playRoute(game, ROOMS[0].route);
  await goOnTo(game, new RegExp(`^play: ${ROOMS[1].name};`));
  const again = await restart();
  await waitFor(again, /^title$/);
  for (const { name, route } of ROOMS.slice(1)) {
    await goOnTo(again, new RegExp(`^play: ${name};`));
    await playRoute(again, route);
  }
  await goOnTo(again, /^ending/);
  assert.deepEqual([game.complaints(), again.complaints()].flat(), []);
  assert.equal(await again.stored("save/ghost-1-first-light.ron"), null);
}

test("an exported page plays from the disk to its ending, and goes on after a restart", async (t) => {
  const game = await openPage(t, { address: pathToFileURL(exported(t, "game.html")).href, device: SMALL });
  assert.ok(readFileSync(join(GAME, "about.game"), "utf8").includes(`title: ${await game.page.title()}\n`));
  assert.ok(colours(await game.screenshot("export-title")) > 200);
  await playWithRestart(game, () => game.page.reload().then(() => game));
});

test("the zip for itch.io does the same in a frame", async (t) => {
  const folder = scratch(t);
  execFileSync("python3", ["-m", "zipfile", "-e", exported(t, "game.zip"), folder]);
  assert.deepEqual(readdirSync(folder), ["index.html"]);
  // This Chromium lets another site's frame store nothing, so the frame is the same site's.
  const game = await openPage(t, { address: await serve(t, { folder }), framed: "own" });
  const focus = async () => {
    await waitFor(game, /^title$/);
    await game.frame.locator("canvas").focus();
    return game;
  };
  await playWithRestart(await focus(), () => game.frame.goto(game.frame.url()).then(focus));
});

test("an exported program does the same from another folder", async (t) => {
  const program = [join(scratch(t), "moved")];
  renameSync(exported(t, "game", "--desktop"), program[0]);
  const game = await openWindow(t, [], { program });
  await playWithRestart(game, async () => {
    game.process.kill();
    await game.exited;
    return openWindow(t, [], { program, home: game.home });
  });
});
