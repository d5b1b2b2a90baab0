// Typing, shortcuts and the mouse, where systems differ.
import assert from "node:assert/strict";
import { test } from "node:test";

import { openPage, serve } from "./harness/browser.js";
import { click, until, waitFor } from "./harness/common.js";
import { openWindow } from "./harness/desktop.js";
import { openDisplay } from "./harness/display.js";

/** @param {import("./harness/common.js").Test} t */
async function openEditor(t) {
  const game = await openPage(t, { address: `${await serve(t)}#edit` });
  await waitFor(game, /^edit: My Room/);
  return { ...game, session: await game.page.context().newCDPSession(game.page) };
}

test("in a browser, a field takes an input method's text, and gives the keys back when it is left", async (t) => {
  const game = await openEditor(t);
  /** @param {string} tag */
  const focused = (tag) => game.frame.waitForFunction((tag) => document.activeElement?.tagName === tag, tag);
  await click(game, 935, 26);
  await until("the name's field", async () => {
    await click(game, 1240, 100);
    return game.frame.evaluate(() => document.activeElement?.tagName === "INPUT");
  });
  await game.tap("ControlLeft", "KeyA");
  await game.type("a /");
  for (const text of ["c", "chu", "chu guang"]) {
    await game.session.send("Input.imeSetComposition", { text, selectionStart: text.length, selectionEnd: text.length });
  }
  await waitFor(game, /^edit: a \/chu guang;/);
  await game.session.send("Input.insertText", { text: "初光𠮷" });
  await waitFor(game, /^edit: a \/初光𠮷;/);
  await game.tap("Backspace");
  await game.tap("Enter");
  await focused("CANVAS");
  await waitFor(game, /^edit: a \/初光;/);
  assert.deepEqual(game.complaints(), []);
});

test("in a Mac's browser with AZERTY, Cmd+Z undoes each time, though no key comes up", async (t) => {
  const game = await openEditor(t);
  const META = 4;
  /** @type {(key: string, code: string) => Promise<unknown>} */
  const command = (key, code) => game.session.send("Input.dispatchKeyEvent", { type: "rawKeyDown", modifiers: META, key, code });
  for (const x of [350, 407]) await click(game, x, 208);
  await game.tap("ControlLeft", "KeyA");
  await game.tap("Delete");
  await waitFor(game, /Not playable/);
  await command("Meta", "MetaLeft");
  for (let undone = 0; undone < 3; undone++) await command("z", "KeyW");
  await waitFor(game, /; saved; Beatable/);
});

test("on X11, a button that is released outside the window stops painting", async (t) => {
  const game = await openWindow(t, ["edit"], { display: await openDisplay(t, [1280, 900]) });
  await game.type("*");
  await game.point(350, 208);
  await game.mouse(true);
  await game.point(350, 850);
  await game.mouse(false);
  await game.point(900, 208);
  await game.tap("ControlLeft", "KeyS");
  assert.match(await until("the save", () => game.stored("levels/My Room.txt")), /^\*\.{31}$/m);
});
