import assert from "node:assert/strict";
import { test } from "node:test";

import { colours, waitFor } from "./harness/common.js";
import { openWindow } from "./harness/desktop.js";
import { frozen } from "./harness/route.js";

test("a seeded run ends at its first obstacle, and Jump starts the same course again", async (t) => {
  const game = await openWindow(t, ["run", "--seed", "5"]);
  const [over] = await waitFor(game, /^runner: over; score \d+; seed 5$/);
  assert.ok(colours(await game.screenshot("runner-over")) > 200);
  await frozen(game, async () => {
    await game.tap("Space");
    await waitFor(game, /^runner: running in Start; seed 5$/);
  });
  assert.equal((await waitFor(game, /^runner: over.*/))[0], over);
  assert.deepEqual(game.complaints(), []);
});
