// The whole game in a browser, from its title, by touch and by gamepad. Keys only stop and step the clock.
import assert from "node:assert/strict";
import { test } from "node:test";

import { openPage } from "./harness/browser.js";
import { until, waitFor } from "./harness/common.js";
import { follow, frozen, playRoute, routeOf } from "./harness/route.js";

/** @typedef {Awaited<ReturnType<typeof openPage>>} Page */

const ROOM = "first-light";
const SAVE = "save/progress.ron";
const SMALL = { viewport: { width: 480, height: 270 } };
const PHONE = { viewport: { width: 844, height: 390 }, hasTouch: true, isMobile: true };

/**
 * Waits until the page has been through a whole frame.
 * @param {Page} game
 */
const frame = (game) =>
  game.frame.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));

/**
 * From -1 to 1 across and down.
 * @param {string} letters
 */
const direction = (letters) => ["LR", "UD"].map(([less, more]) => +letters.includes(more) - +letters.includes(less));

/** @param {Page} game */
const bestIsSaved = (game) => until("a best time", async () => (await game.stored(SAVE))?.includes(" best:"));

test("on a phone, fingers alone start the game, finish a room and pause", async (t) => {
  const game = await openPage(t, { device: PHONE });
  const session = await game.page.context().newCDPSession(game.page);
  /** @type {(type: "touchStart" | "touchMove" | "touchEnd", touchPoints: typeof fingers) => Promise<unknown>} */
  const send = (type, touchPoints) => session.send("Input.dispatchTouchEvent", { type, touchPoints });
  const stick = { id: 0, x: 160, y: 270 };
  const buttons = { X: { id: 1, x: 684, y: 336 }, J: { id: 2, x: 774, y: 304 } };
  let fingers = [stick];
  await frozen(game, async () => {
    await game.page.touchscreen.tap(700, 150);
    await waitFor(game, /^play/);
    await frame(game);
    await send("touchStart", fingers);
    await follow(game, routeOf(ROOM), async (letters) => {
      const [x, y] = direction(letters);
      const wanted = Object.entries(buttons).flatMap(([letter, button]) => (letters.includes(letter) ? [button] : []));
      const lifted = fingers.slice(1).filter((finger) => !wanted.includes(finger));
      if (lifted.length) await send("touchEnd", lifted);
      const thumb = { ...stick, x: stick.x + 30 * x, y: stick.y + 30 * y };
      await send("touchMove", [thumb, ...fingers.slice(1).filter((finger) => wanted.includes(finger))]);
      const pressing = wanted.some((finger) => !fingers.includes(finger));
      fingers = [thumb, ...wanted];
      if (pressing) await send("touchStart", fingers);
      await frame(game);
    });
    await send("touchEnd", []);
  });
  await bestIsSaved(game);
  await waitFor(game, /^play: (?!First Light)/);
  await game.page.touchscreen.tap(809, 35);
  await waitFor(game, /^pause/);
  await game.screenshot("phone-pause");
  assert.deepEqual(game.complaints(), []);
});

test("a gamepad alone starts the game and finishes a room, which is remembered after a reload", async (t) => {
  const game = await openPage(t, { device: SMALL });
  /** @param {string} letters */
  const hold = async (letters) => {
    await frame(game);
    const pad = {
      id: "Test pad",
      mapping: "standard",
      axes: [...direction(letters).map((push) => 0.7 * push), 0, 0],
      // In the standard layout, 0 is south and 2 is west.
      buttons: Array.from({ length: 17 }, (_, index) => ({ pressed: letters.includes("J-X"[index] ?? "-") })),
    };
    await game.frame.evaluate((pad) => void Object.assign(navigator, { getGamepads: () => [pad] }), pad);
    await frame(game);
  };
  await frozen(game, async () => {
    await hold("J");
    await waitFor(game, /^play: First Light/);
    await hold("");
    await follow(game, routeOf(ROOM), hold);
  });
  await bestIsSaved(game);
  await game.page.reload();
  await waitFor(game, /^title/);
  await hold("J");
  await waitFor(game, /^play: (?!First Light)/);
  assert.deepEqual(game.complaints(), []);
});

test("with storage forbidden, play goes on", async (t) => {
  const before = () =>
    Object.defineProperty(window, "localStorage", {
      get() {
        throw new DOMException("Access is denied", "SecurityError");
      },
    });
  const game = await openPage(t, { device: SMALL, before });
  await game.tap("Enter");
  await waitFor(game, /^play: First Light/);
  await playRoute(game, routeOf(ROOM));
  await waitFor(game, /^play: (?!First Light)/);
  await game.screenshot("page-no-storage");
  assert.deepEqual(game.complaints(), []);
});
