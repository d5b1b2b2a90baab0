// The files that scripts/release has made.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { ROOT, scratch } from "../harness/common.js";

const WEB = ["index.html", "gl.js", "blinkstep.wasm", "LICENSES.txt"];
const BESIDE = WEB.map((name) => `web/${name}`);

for (const [ending, files] of Object.entries({
  ".tar.gz": ["blinkstep", "gamecontrollerdb.txt", ...BESIDE],
  "-windows-x86_64.zip": ["blinkstep.exe", ...BESIDE],
  "-web.zip": WEB,
})) {
  test(`the archive *${ending} holds the game and the licences`, (t) => {
    const archive = readdirSync(join(ROOT, "dist")).find((name) => name.endsWith(ending)) ?? "";
    const unpacked = scratch(t);
    execFileSync("python3", ["-m", ending.endsWith(".zip") ? "zipfile" : "tarfile", "-e", join(ROOT, "dist", archive), unpacked]);
    const folder = files === WEB ? unpacked : join(unpacked, readdirSync(unpacked)[0]);
    assert.deepEqual(files.filter((name) => !existsSync(join(folder, name))), []);
    const notices = readFileSync(join(folder, "LICENSES.txt"), "utf8");
    for (const words of ["SIL OPEN FONT LICENSE", "The Inter Project Authors", " macroquad ", " skrifa ", " gilrs "]) {
      assert.ok(notices.includes(words), words);
    }
  });
}
