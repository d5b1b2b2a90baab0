// What a player does first, on each system besides X11 and Chromium.
import assert from "node:assert/strict";
import { test } from "node:test";

import { click, colours, headless, until, waitFor } from "../harness/common.js";
import { file } from "../harness/rooms.js";
import { frozen, playRoute, routeOf, step } from "../harness/route.js";
import { firefox, webkit } from "./browsers.js";
import { wayland } from "./wayland.js";
import { wine } from "./wine.js";

const ROOM = "first-light";
const OTHER_SCRIPTS = `name: 初光 Рассвет
hint: 按 {dash} 穿过去

..........
.P...!..E.
##########
`;

/**
 * On a busy machine a press now and then has no effect in WebKit or under Sway, so the keys are pressed again every few seconds.
 * @param {import("./system.js").Running} game
 * @param {string[]} keys
 * @param {RegExp} expected
 */
async function pressUntil(game, keys, expected) {
  let polls = 0;
  await waitFor(game, expected, async () => polls++ % 500 === 0 && game.tap(...keys));
}

/**
 * @param {import("./system.js").Running} game
 * @param {string} text
 * @param {RegExp} expected
 */
async function paste(game, text, expected) {
  await game.copy(text);
    await pressUntil(game, ["ControlLeft", "KeyV"], expected);
}

for (const [name, system] of Object.entries({ wine, wayland, firefox, webkit })) {
  test(`${name}: real keys clear a room, and the record is there after a restart`, async (t) => {
    const open = await system(t);
    const first = await open();
    await waitFor(first, /^title/);
    await first.tap("Enter");
    await waitFor(first, /^play: First Light/);
    await playRoute(first, routeOf(ROOM));
    await waitFor(first, /^play: (?!First Light)/);
    assert.deepEqual(first.complaints(), []);
    await first.quit();

    const second = await open();
    await second.tap("Enter");
    await waitFor(second, /^play: (?!First Light)/);
  });

  test(`${name}: a share code is copied and opened, and so is a level in other scripts`, async (t) => {
    const open = await system(t);
    const maker = await open("edit");
    await waitFor(maker, /^edit: My Room/);
    // A window that has only just opened may miss the first click.
    await waitFor(maker, /; copied/, () => click(maker, maker.width - 150, 26));
    const code = await until("the code", maker.copied);
    assert.deepEqual(maker.complaints(), []);
    await maker.quit();

    const friend = await open();
    await paste(friend, code, /^play: My Room/);
    await paste(friend, OTHER_SCRIPTS, /^play: 初光 Рассвет/);
    // The name and the hint fade in.
    await frozen(friend, () => step(friend, 120));
        // Keys are read in order, so the pause shows that all those ticks have been drawn.
        for (const screen of [/^pause/, /^play/]) await pressUntil(friend, ["Escape"], screen);
    assert.ok(colours(await friend.screenshot(`other-scripts-${name}`)) > 200);
    assert.deepEqual(friend.complaints(), []);
  });

  test(`${name}: a recording from the desktop plays to the same hash`, async (t) => {
    const { hash } = headless("replay", file(t, "run.replay", routeOf(ROOM)));
    const game = await (await system(t))();
    await paste(game, routeOf(ROOM), /^watch: /);
    await game.tap("End");
    assert.equal((await waitFor(game, /paused at (\d+) of \1; hash (\w+); hashes match/))[2], hash);
    assert.deepEqual(game.complaints(), []);
  });
}
