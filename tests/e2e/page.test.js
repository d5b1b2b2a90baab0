import assert from "node:assert/strict";
import { test } from "node:test";

import { openPage } from "./harness/browser.js";
import { colours, headless, waitFor } from "./harness/common.js";
import { HURDLES, HURDLES_ROUTE, STROLL, file } from "./harness/rooms.js";
import { playRoute } from "./harness/route.js";
import { assertClean, soundServer } from "./harness/sound.js";

/** Software rendering is slow, and most of these tests are not about the picture. */
const SMALL = { viewport: { width: 480, height: 270 } };

/**
 * Opens the page and drops a level on it.
 * @param {import("./harness/common.js").Test} t
 * @param {string} level
 * @param {import("./harness/browser.js").Options} [options]
 */
async function openLevel(t, level, options) {
  const game = await openPage(t, { device: SMALL, ...options });
  await game.drop("level.txt", level);
  await waitFor(game, new RegExp(`^play: ${/name: (.*)/.exec(level)?.[1]}`));
  return game;
}

test("under a sub-path, real keys finish a room, and its replay gives the same hash on the desktop", async (t) => {
  const game = await openLevel(t, HURDLES, { device: {} });
  await playRoute(game, HURDLES_ROUTE);
  const [, hash] = await waitFor(game, /^results: .*hash (\w+)/);
  assert.ok(colours(await game.screenshot("page-results")) > 200);
  const replayed = headless("replay", file(t, "run.replay", await game.download(() => game.tap("F2"))));
  assert.deepEqual([replayed.finished, replayed.deaths, replayed.hash], [true, 0, hash]);
  assert.deepEqual(game.complaints(), []);
});

test("in a frame, it plays on the wall clock and never scrolls its host", async (t) => {
  const game = await openLevel(t, STROLL, { framed: "own" });
  await game.frame.locator("canvas").click({ position: { x: 5, y: 5 } });
  await game.taps(["Space", "ArrowDown", "PageDown", "End"]);
  await game.down("ArrowRight");
  await waitFor(game, /^results/);
  assert.equal(await game.page.evaluate(() => scrollY), 0);
  assert.deepEqual(game.complaints(), []);
});

test("a dropped file is read as its byte-order mark says", async (t) => {
  const game = await openPage(t, { device: SMALL });
  /** @type {Record<string, (text: string) => Buffer>} */
  const encodings = {
    Eight: (text) => Buffer.from(text),
    Little: (text) => Buffer.from(text, "utf16le"),
    Big: (text) => Buffer.from(text, "utf16le").swap16(),
  };
  for (const [name, encode] of Object.entries(encodings)) {
    await game.drop("level.txt", encode(`\ufeff${STROLL.replace(/name: .*/, `name: Café ${name}`)}`));
    await waitFor(game, new RegExp(`^play: Café ${name}`));
  }
});

test("a standard gamepad that is plugged in during play finishes a room", async (t) => {
  const game = await openLevel(t, STROLL);
  await game.frame.evaluate(() => {
    const pad = { id: "Test pad", mapping: "standard", axes: [0.9, 0.1, 0, 0], buttons: Array(17).fill({ pressed: false }) };
    Object.assign(navigator, { getGamepads: () => [null, pad] });
  });
  await waitFor(game, /^results/);
});

test("a pad's tap between two frames counts, and a pad in no standard layout is offered the set-up", async (t) => {
  const game = await openLevel(t, STROLL);
  await game.tap("Escape");
  await waitFor(game, /^pause/);
  /** @param {string} mapping */
  const tapSouth = (mapping) =>
    game.frame.evaluate(async (mapping) => {
      const frame = () => new Promise((done) => requestAnimationFrame(done));
      let samples = 0;
      let pressedAt = Infinity;
      const getGamepads = () => [{ id: `Pad ${mapping}`, mapping, axes: [], buttons: [{ pressed: ++samples === pressedAt }] }];
      Object.assign(navigator, { getGamepads });
      while (samples === 0) await frame();
      // It is down for a single sample.
      pressedAt = samples + 1;
      while (samples <= pressedAt) await frame();
    }, mapping);
  await tapSouth("standard");
  await waitFor(game, /^play/);
  await game.tap("Escape");
  await waitFor(game, /^pause/);
  await tapSouth("");
  await waitFor(game, /^pad set-up/);
});

test("a hidden tab pauses, a canvas of no size is survived, and a lost context is explained", async (t) => {
  const game = await openLevel(t, STROLL);
  for (const hidden of [true, false]) {
    await game.frame.evaluate((hidden) => {
      Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
      Object.defineProperty(document, "visibilityState", { value: hidden ? "hidden" : "visible", configurable: true });
      document.dispatchEvent(new Event("visibilitychange"));
    }, hidden);
    await waitFor(game, /^pause/);
  }
  await game.frame.locator("canvas").evaluate((canvas) => {
    canvas.style.width = canvas.style.height = "0";
    dispatchEvent(new Event("resize"));
  });
  await game.tap("Escape");
  await waitFor(game, /^play/);
  assert.deepEqual(game.complaints(), []);

  await game.frame.evaluate(() =>
    document.querySelector("canvas")?.getContext("webgl")?.getExtension("WEBGL_lose_context")?.loseContext(),
  );
  await waitFor(game, /^stopped/);
  assert.match(await game.frame.locator("#message").innerText(), /Reload/);
});

test("without WebGL, the page says so", async (t) => {
  const game = await openPage(t, { flags: ["--disable-3d-apis"] });
  assert.match(await game.frame.locator("#message").innerText(), /needs WebGL/);
  await game.screenshot("page-no-webgl");
});

test("a crash shows a message instead of a frozen canvas, and offers the replay", async (t) => {
  const game = await openLevel(t, HURDLES);
  await playRoute(game, HURDLES_ROUTE);
  await waitFor(game, /^results/);
  await game.taps(["ScrollLock", "ContextMenu"]);
  await waitFor(game, /^stopped/);
  assert.match(await game.frame.locator("#notice").innerText(), /has crashed[^]*a script asked/);
  const replay = await game.download(() => game.frame.locator("#rescue").click());
  assert.ok(headless("replay", file(t, "crash.replay", replay)).finished);
});

test("the page's sound is not silent, clipped or broken", async (t) => {
  const sound = await soundServer(t);
  await assertClean(t, sound, await openLevel(t, HURDLES, { sound }));
});
