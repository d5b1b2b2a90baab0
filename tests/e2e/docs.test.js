// Runs every example in the README and the manual. A block fenced as `text NAME` is a file, and `sh` holds commands.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { cpSync, existsSync, mkdirSync, readFileSync, readdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";

import { BINARY, ROOT, scratch } from "./harness/common.js";
import { openWindow } from "./harness/desktop.js";

const OPENS_WINDOW = /^blinkstep( (play|edit|lab|watch|run|--assets)\b.*)?$/;
/** Commands that build or test the project, and the file that runs each of them. */
const RUN_ELSEWHERE = new Map([
  ["cargo test", ".ci/run"],
  ["scripts/web", ".ci/run"],
  ["cargo install", "scripts/try-install"],
  ["cargo run --release", "scripts/try-install"],
]);

const pages = ["README.md", ...readdirSync(join(ROOT, "docs")).map((name) => `docs/${name}`)];
for (const page of pages.filter((name) => name.endsWith(".md"))) {
  test(`the examples and links in ${page} work`, async (t) => {
    const [text, folder] = [readFileSync(join(ROOT, page), "utf8"), scratch(t)];
    for (const [, link] of text.matchAll(/\]\(([\w./-]+)(?:#[\w-]+)?\)/g)) {
      assert.ok(existsSync(join(ROOT, dirname(page), link)), `${link} does not exist`);
    }
    process.chdir(folder);
    for (const name of ["levels", "games", "assets/runner"]) cpSync(join(ROOT, name), name, { recursive: true });
    const env = { ...process.env, PATH: `${dirname(BINARY)}:${process.env.PATH}`, BLINKSTEP_HOME: scratch(t) };
    /** @param {string} command */
    const shell = (command) => spawnSync("bash", ["-c", command], { env, encoding: "utf8" });

    for (const [, kind, file, body] of text.matchAll(/^```(\w*) ?(\S*)\n(.*?)^```/gms)) {
      if (file) {
        mkdirSync(dirname(file), { recursive: true });
        writeFileSync(file, body);
        const { status, stdout } = spawnSync(BINARY, ["check", file], { encoding: "utf8" });
        assert.deepEqual([status, stdout], [0, ""], file);
      }
      for (const line of kind === "sh" ? body.trim().split("\n") : []) {
        const command = line.replace(/\s*#.*/, "");
        const elsewhere = [...RUN_ELSEWHERE].find(([start]) => command.startsWith(start));
        if (elsewhere) {
          assert.ok(readFileSync(join(ROOT, elsewhere[1]), "utf8").includes(elsewhere[0]), line);
        } else if (OPENS_WINDOW.test(command)) {
          const words = spawnSync("bash", ["-c", `printf '%s\\n' ${command}`], { env, encoding: "utf8" }).stdout;
          await t.test(command, async (t) => {
            assert.deepEqual((await openWindow(t, words.trim().split("\n").slice(1))).complaints(), []);
          });
        } else {
          const { status, stderr } = shell(command);
          assert.equal(status, line.includes("exits with 1") ? 1 : 0, `${line}\n${stderr}`);
        }
      }
    }
  });
}
