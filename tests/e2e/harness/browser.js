// Drives the built web folder in Chromium. Run scripts/web first.
import { execSync } from "node:child_process";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { text } from "node:stream/consumers";

import { chromium } from "playwright-core";

import { HEIGHT, ROOT, WIDTH, defer, screenshotPath, waitFor } from "./common.js";

/** @typedef {import("./common.js").Test} Test */

const WEB = process.env.BLINKSTEP_WEB ?? join(ROOT, "dist/web");

/** @type {Record<string, string>} */
const TYPES = { ".html": "text/html; charset=utf-8", ".js": "text/javascript", ".wasm": "application/wasm" };

/**
 * A host's page, tall enough to scroll, with the game in a frame.
 * @param {string} site Where the frame comes from.
 */
const hostPage = (site) => `<!doctype html><link rel="icon" href="data:,"><body style="height: 300vh; margin: 0">
  <iframe src="${site}/games/blinkstep/?scripted" width="${WIDTH}" height="540" style="border: 0"></iframe>`;

/**
 * Serves the game on loopback under a sub-path, and returns its address. `../../` from there is a page that frames it,
 * and `../../?foreign` one that frames it as another site.
 * @param {Test} test
 * @param {{ folder?: string, head?: string, hear?: (message: string) => void }} [options] `head` is added to the game's
 * page, and `hear` is given whatever is posted.
 */
export async function serve(test, { folder = WEB, head = "", hear } = {}) {
  const server = createServer(async (request, response) => {
    if (request.method === "POST") {
      hear?.(await text(request));
      return void response.end();
    }
    const match = /^\/games\/blinkstep\/(\w+\.\w+)?(\?.*)?$/.exec(request.url ?? "");
    const name = match?.[1] ?? "index.html";
    const site = request.url?.endsWith("?foreign") ? `http://localhost:${request.socket.localPort}` : "";
    const file = match ? await readFile(join(folder, name)).catch(() => null) : hostPage(site);
    const body = name === "index.html" ? file?.toString().replace("<head>", () => `<head>${head}`) : file;
    const type = TYPES[extname(name)] ?? "text/plain";
    response.writeHead(body ? 200 : 404, { "content-type": type }).end(body);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  defer(test, () => server.close());
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  return `http://127.0.0.1:${port}/games/blinkstep/`;
}

/**
 * @typedef {object} Options
 * @property {string} [address] Instead of a new server's.
 * @property {"own" | "foreign"} [framed] Opens a page that has the game in a frame, from the same site or another.
 * @property {string} [sound] A server from `soundServer`.
 * @property {string[]} [flags] For Chromium.
 * @property {import("playwright-core").BrowserContextOptions} [device] Viewport, touch, permissions.
 * @property {() => void} [before] Runs in the page before its own scripts.
 */

/**
 * Opens the game in a fresh profile, and waits for its first frame or its refusal to start.
 * @param {Test} test
 * @param {Options} [options]
 */
export async function openPage(test, { address, framed, sound, flags = [], device, before } = {}) {
  address ??= await serve(test);
  const browser = await chromium.launch({
    executablePath: process.env.CHROMIUM ?? execSync("command -v chromium", { encoding: "utf8" }).trim(),
    args: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", ...flags],
    ignoreDefaultArgs: sound ? ["--mute-audio"] : [],
    env: { ...process.env, ...(sound && { PULSE_SERVER: sound }) },
  });
  defer(test, () => browser.close());
  const context = await browser.newContext({ viewport: { width: WIDTH, height: HEIGHT }, ...device });
  const page = await context.newPage();
  page.setDefaultTimeout(60_000);
  /** @type {string[]} */
  const complaints = [];
  page.on("pageerror", (error) => complaints.push(String(error)));
  page.on("console", (message) => {
    // A headless browser reads every frame back to show it, and its software driver remarks on that.
    const remark = message.text().includes("GPU stall due to ReadPixels");
    if (["error", "warning"].includes(message.type()) && !remark) complaints.push(message.text());
  });
  if (before) await page.addInitScript(before);
  const path = framed ? `../../?${framed}` : "?scripted";
  await page.goto(new URL(path + new URL(address).hash, address).href);
  const frame = page.frames()[framed ? 1 : 0];

  /** @type {import("./common.js").Game} */
  const game = {
    down: (key) => page.keyboard.down(key),
    up: (key) => page.keyboard.up(key),
    tap: (...keys) => page.keyboard.press(keys.join("+")),
    // Sent without waiting for one another, or each would take a frame.
    taps: async (keys) => void (await Promise.all(keys.flatMap((key) => [page.keyboard.down(key), page.keyboard.up(key)]))),
    type: (text) => page.keyboard.type(text),
    point: (x, y) => page.mouse.move(x, y),
    mouse: (down, button = "left") => (down ? page.mouse.down({ button }) : page.mouse.up({ button })),
    wheel: (notches) => page.mouse.wheel(0, notches * 100),
    status: () => frame.evaluate(() => document.body.dataset.status ?? ""),
    stored: (entry) => frame.evaluate((name) => localStorage.getItem(`blinkstep/${name}`), entry),
    async screenshot(name) {
      await page.screenshot({ path: screenshotPath(name) });
      return screenshotPath(name);
    },
    complaints: () => complaints,
  };
  await waitFor(game, /./);
  return {
    ...game,
    address,
    page,
    frame,
    /**
     * The text of the download that `cause` starts.
     * @param {() => Promise<unknown>} cause
     */
    async download(cause) {
      const [download] = await Promise.all([page.waitForEvent("download"), cause()]);
      return readFile(await download.path(), "utf8");
    },
    /**
     * Drops a file on the page.
     * @param {string} name
     * @param {string | Uint8Array} text
     */
    drop: (name, text) =>
      frame.evaluate(
        (file) => {
          const dataTransfer = new DataTransfer();
          dataTransfer.items.add(new File([typeof file.text === "string" ? file.text : Uint8Array.from(file.text)], file.name));
          dispatchEvent(new DragEvent("drop", { dataTransfer, cancelable: true }));
        },
        { name, text: typeof text === "string" ? text : [...text] },
      ),
  };
}
