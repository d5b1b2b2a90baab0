// Prints the time to the first frame beside an empty macroquad program's, and the CPU used when idle.
// scripts/figures builds what it needs and runs it.
import { once } from "node:events";
import { closeSync, copyFileSync, openSync, readFileSync, readSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { createInterface } from "node:readline";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";

import { openPage, serve } from "./harness/browser.js";
import { BINARY, HEIGHT, ROOT, WIDTH, scratch, start, waitFor } from "./harness/common.js";
import { openWindow } from "./harness/desktop.js";

/**
 * Reports the medians of seven turns each.
 * @param {import("node:test").TestContext} t
 * @param {(ours: boolean) => Promise<number>} time
 */
async function compare(t, time) {
  /** @type {number[][]} */
  const times = [[], []];
  for (let turn = 0; turn < 14; turn++) times[turn % 2].push(await time(turn % 2 === 0));
  const [ours, empty] = times.map((each) => Math.round(each.sort((a, b) => a - b)[3]));
  t.diagnostic(`${ours} ms against ${empty} ms: ${ours - empty} ms later; target 100 ms`);
}

test("first frame on the desktop, until the screen shows it", async (t) => {
  const folder = scratch(t);
  const xvfb = start(t, "Xvfb", ["-displayfd", "1", "-noreset", "-fbdir", folder, "-screen", "0", `${WIDTH}x${HEIGHT}x24`]);
  const [display] = await once(createInterface(xvfb.child.stdout), "line");
  const [screen, pixel] = [openSync(join(folder, "Xvfb_screen0"), "r"), Buffer.alloc(3)];
  // Xvfb's file has a header of 3,232 bytes.
  const isLit = () => readSync(screen, pixel, 0, 3, 3232 + 4 * (WIDTH * 300 + 900)) && pixel.some(Boolean);
  await compare(t, async (ours) => {
    while (isLit()) await sleep(10);
    const started = performance.now();
    const program = ours ? BINARY : join(dirname(BINARY), "examples/empty");
    const { child, exited } = start(t, program, [], { DISPLAY: `:${display}`, BLINKSTEP_HOME: scratch(t) });
    while (!isLit()) await sleep(2);
    const time = performance.now() - started;
    child.kill();
    await exited;
    return time;
  });
  closeSync(screen);
});

/** Runs in the page: notes when a frame first leaves colour on the canvas. */
function noteFirstFrame() {
  const { viewport } = WebGLRenderingContext.prototype;
  /** @this {WebGLRenderingContext} @param {Parameters<typeof viewport>} values */
  WebGLRenderingContext.prototype.viewport = function (...values) {
    viewport.apply(this, values);
    queueMicrotask(() => {
      const pixel = new Uint8Array(4);
      if (!document.body.dataset.first) this.readPixels(900, 400, 1, 1, this.RGBA, this.UNSIGNED_BYTE, pixel);
      if (pixel[2]) document.body.dataset.first = String(performance.now());
    });
  };
}

test("first frame in the browser, from the request", async (t) => {
  const folder = scratch(t);
  copyFileSync(join(ROOT, "dist/web/gl.js"), join(folder, "gl.js"));
  copyFileSync(join(ROOT, "dist/empty.wasm"), join(folder, "empty.wasm"));
  const canvas = `<canvas id="glcanvas" style="width: 100vw; height: 100vh"></canvas>`;
  writeFileSync(join(folder, "index.html"), `${canvas}<script src="gl.js"></script><script>load("empty.wasm")</script>`);
  const [game, empty] = [await openPage(t, { before: noteFirstFrame }), await serve(t, { folder })];
  await compare(t, async (ours) => {
    await game.page.goto("about:blank");
    await game.page.goto(ours ? game.address : empty);
    return Number(await (await game.page.waitForFunction(() => document.body.dataset.first)).jsonValue());
  });
});

test("share of one core, with software rendering", async (t) => {
  const game = await openWindow(t, []);
  const used = () => readFileSync(`/proc/${game.process.pid}/stat`, "utf8").split(" ").slice(13, 15).reduce((sum, it) => sum + Number(it), 0);
  /** @param {string} what */
  const measure = async (what) => {
    await sleep(2000);
    const before = used();
    await sleep(4000);
    t.diagnostic(`${what}: ${Math.round((used() - before) / 4)}%`);
  };
  await measure("title, with the game playing behind it");
  await game.tap("Enter");
  await waitFor(game, /^play/);
  await game.tap("Escape");
  await measure("paused");
});
