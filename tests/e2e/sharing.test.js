// Copying, pasting and links, where a browser or a host makes them hard.
import assert from "node:assert/strict";
import { test } from "node:test";
import { pathToFileURL } from "node:url";

import { openPage, serve } from "./harness/browser.js";
import { WIDTH, click, until, waitFor } from "./harness/common.js";
import { openWindow } from "./harness/desktop.js";
import { STROLL, file } from "./harness/rooms.js";

const device = { permissions: ["clipboard-read", "clipboard-write"] };

/**
 * Presses Share in the editor, and gives what was copied.
 * @param {Awaited<ReturnType<typeof openPage>>} game
 */
async function share(game) {
  await waitFor(game, /^edit:/);
  await game.frame.locator("canvas").click({ position: { x: WIDTH - 150, y: 26 } });
  return until("the copy", () => game.page.evaluate(() => navigator.clipboard.readText()));
}

test("a link made in a site's own frame is that site's, and opens the level", async (t) => {
  const maker = await openPage(t, { address: `${await serve(t)}#edit`, framed: "own", device });
  const link = await share(maker);
  assert.match(link, /^http:[^#]*\/\?own#./);
  await maker.page.goto("about:blank");
  await maker.page.goto(link);
  await maker.page.frames()[1].waitForFunction(() => document.body.dataset.status?.startsWith("play: My Room"));
});

test("in another site's frame the bare code is shared, unless the publisher names an address", async (t) => {
  const named = `<meta name="blinkstep-address" content="https://example.org/game/">`;
  for (const [head, expected] of [["", /^[^#/]+$/], [named, /^https:\/\/example.org\/game\/#./]]) {
    const address = await serve(t, { head: String(head) });
    const game = await openPage(t, { address, framed: "foreign", device });
    await game.frame.evaluate(() => (location.hash = "edit"));
    assert.match(await share(game), new RegExp(expected));
    await game.page.close();
  }
});

test("where the browser will not copy, the page shows the link selected", async (t) => {
  const before = () => void (document.execCommand = () => false);
  const game = await openPage(t, { address: `${await serve(t)}#edit`, before, device });
  await waitFor(game, /^edit:/);
  await click(game, WIDTH - 150, 26);
  await game.frame.locator("dialog[open]").waitFor();
  await game.screenshot("page-copy-by-hand");
  await game.tap("ControlLeft", "KeyC");
  assert.match(await until("the copy", () => game.page.evaluate(() => navigator.clipboard.readText())), /^http:.*#./);
  await game.frame.getByRole("button", { name: "Close" }).click();
  await game.frame.waitForFunction(() => document.activeElement?.tagName === "CANVAS");
  assert.deepEqual(game.complaints(), []);
});

test("on X11, a copy says what types it has, and a file copied in a file manager opens when pasted", async (t) => {
  const game = await openWindow(t, ["edit"]);
  await click(game, WIDTH - 150, 26);
  const types = () => game.run("xclip", "-out", "-selection", "clipboard", "-target", "TARGETS").catch(() => "");
  assert.match(await until("the copy", types), /UTF8_STRING/);

  const list = file(t, "list", `${pathToFileURL(file(t, "a é.txt", STROLL))}\r\n`);
  await game.run("sh", "-c", 'xclip -selection clipboard -target text/uri-list "$0" >/dev/null 2>&1', list);
  await until("the file", async () => (await types()).includes("uri-list"));
  await game.tap("ControlLeft", "KeyV");
  await waitFor(game, /^edit: Stroll/);
});
