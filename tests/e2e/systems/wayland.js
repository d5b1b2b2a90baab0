// The Linux build on Wayland alone. The compositor shows on a test's X display, which supplies its keys and mouse.
import { execFile, spawn } from "node:child_process";
import { chownSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";

import { HEIGHT, WIDTH, scratch, start, until } from "../harness/common.js";
import { openWindow } from "../harness/desktop.js";
import { openDisplay } from "../harness/display.js";

const NOBODY = 65534;
const CONFIG = `xwayland disable\ndefault_border none\noutput * mode --custom ${WIDTH}x${HEIGHT}\n`;

/** @type {import("./system.js").System} */
export async function wayland(test) {
  const display = await openDisplay(test);
  const folder = scratch(test);
  writeFileSync(join(folder, "config"), CONFIG);
  const command = ["sway", "--config", join(folder, "config")];
  // Sway does not run as root.
  if (process.getuid?.() === 0) {
    chownSync(folder, NOBODY, NOBODY);
    command.unshift("setpriv", `--reuid=${NOBODY}`, `--regid=${NOBODY}`, "--clear-groups");
  }
  const settings = { HOME: folder, XDG_RUNTIME_DIR: folder, WLR_BACKENDS: "x11", WLR_RENDERER: "pixman" };
  start(test, command[0], command.slice(1), { ...display.env, ...settings }).child.stderr.resume();
  const socket = await until("the compositor", () => readdirSync(folder).find((name) => /^wayland-\d+$/.test(name)));

  const env = { DISPLAY: undefined, XDG_RUNTIME_DIR: folder, WAYLAND_DISPLAY: socket };
  const options = { env: { ...process.env, ...env } };
  // By its proper type, as a Wayland program asks for it.
  const copied = () =>
    promisify(execFile)("wl-paste", ["--type", "text/plain;charset=utf-8"], options).then(
      ({ stdout }) => stdout.trim(),
      () => "",
    );
  const home = scratch(test);
  return async (screen) => {
    const game = await openWindow(test, screen ? [screen] : [], { display, home, env });
    const sway = readdirSync(folder).find((name) => name.startsWith("sway-ipc")) ?? "";
    const windows = () => display.run("swaymsg", "--socket", join(folder, sway), "--type", "get_tree");
    await until("the window", async () => (await windows()).includes('"Blinkstep"'));
    return {
      ...game,
      width: WIDTH,
      // miniquad remarks on an extension that older compositors lack.
      complaints: () => game.complaints().filter((line) => !line.includes("does not support cursor shape")),
      copied,
      // The game learns where the pointer is only when it moves.
      async point(x, y) {
        await game.point(x + 1, y);
        await game.point(x, y);
      },
      async copy(text) {
        spawn("wl-copy", [], { ...options, stdio: ["pipe", "ignore", "ignore"] }).stdin.end(text);
        await until("the clipboard", async () => (await copied()) === text.trim());
      },
      async quit() {
        game.process.kill();
        await game.exited;
      },
    };
  };
}
