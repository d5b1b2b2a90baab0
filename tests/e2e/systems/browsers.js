// Firefox and WebKit, as ordinary windows on a test's display. A script in the page posts what a driver would read.
import { execSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";

import { serve } from "../harness/browser.js";
import { scratch, start, until } from "../harness/common.js";
import { openDisplay } from "../harness/display.js";

/** Software rendering is slow, and this is about the least in which the editor shows all its buttons. */
const SIZE = [1100, 640];

/** It starts with no tour and no network beyond loopback. */
const FIREFOX_PREFERENCES = {
  "app.update.enabled": false,
  "browser.aboutwelcome.enabled": false,
  "browser.preonboarding.enabled": false,
  "browser.shell.checkDefaultBrowser": false,
  "browser.startup.homepage_override.mstone": "ignore",
  "browser.warnOnQuitShortcut": false,
  "datareporting.policy.dataSubmissionEnabled": false,
  "network.captive-portal-service.enabled": false,
  "network.connectivity-service.enabled": false,
  "network.dns.disabled": true,
  "network.proxy.type": 0,
  "termsofuse.bypassNotification": true,
  "webgl.force-enabled": true,
};

/** Runs in the page: posts all that the test may ask, in order, whenever any of it changes. */
function report() {
  const state = { status: "", hasFocus: false, width: 0, corner: [NaN, NaN], complaints: [""].slice(1) };
  window.alert = (message) => state.complaints.push(`alert: ${message}`);
  console.warn = console.error = (message) => state.complaints.push(String(message));
  addEventListener("error", ({ message }) => state.complaints.push(message));
  addEventListener("unhandledrejection", ({ reason }) => state.complaints.push(String(reason)));
  addEventListener("mousemove", (at) => (state.corner = [at.screenX - at.clientX, at.screenY - at.clientY]));
  let posted = "";
  (async function post() {
    Object.assign(state, { status: document.body?.dataset.status ?? "", hasFocus: document.hasFocus(), width: innerWidth });
    const body = JSON.stringify(state);
    if (body !== posted) await fetch("/", { method: "POST", body });
    posted = body;
    setTimeout(post, 20);
  })();
}

/**
 * @param {(profile: string, address: string) => string[]} command
 * @param {string} title A pattern for its window's.
 * @returns {import("./system.js").System}
 */
const browser = (command, title) => async (test) => {
  const display = await openDisplay(test, SIZE);
  const profile = scratch(test);
  const blank = { status: "", hasFocus: false, width: 0, corner: [null, null], complaints: [] };
  let state = blank;
  const head = `<script>(${report})()</script>`;
  const address = await serve(test, { head, hear: (message) => (state = JSON.parse(message)) });
  const env = {
    ...display.env,
    HOME: profile,
    XDG_DATA_HOME: profile,
    XDG_CACHE_HOME: profile,
    XDG_CONFIG_HOME: profile,
    XDG_RUNTIME_DIR: profile,
    DBUS_SESSION_BUS_ADDRESS: "disabled:",
    NO_AT_BRIDGE: "1",
    no_proxy: "*",
  };
  return async (screen) => {
    state = blank;
    const [program, ...args] = command(profile, `${address}?scripted${screen ? `#${screen}` : ""}`);
    const { child, exited } = start(test, program, args, env);
    child.stdout.resume();
    child.stderr.resume();
    await until("the first frame", () => state.status);
    await until("the focus", async () => (await display.focus(title)) && state.hasFocus);
    // The page learns where it is from the pointer.
    let nudge = 0;
    await until("the page's place", async () => {
      await display.devices.point(SIZE[0] / 2 + (nudge++ % 2), SIZE[1] - 100);
      return state.corner[0] !== null;
    });
    return {
      ...display.devices,
      copy: display.copy,
      copied: display.copied,
      width: state.width,
      point: (x, y) => display.devices.point(x + (state.corner[0] ?? 0), y + (state.corner[1] ?? 0)),
      status: async () => state.status,
      complaints: () => state.complaints,
      async quit() {
        await display.devices.tap("ControlLeft", "KeyQ");
        await until("the browser to end", () => child.exitCode !== null);
        await exited;
      },
    };
  };
};

export const firefox = browser((profile, address) => {
  const lines = Object.entries(FIREFOX_PREFERENCES).map((pair) => `user_pref(${JSON.stringify(pair).slice(1, -1)});\n`);
  writeFileSync(join(profile, "user.js"), lines.join(""));
  return ["firefox-esr", "--no-remote", "--profile", profile, "--width", `${SIZE[0]}`, "--height", `${SIZE[1]}`, address];
}, "Blinkstep");

export const webkit = browser((_, address) => {
  const program = execSync("ls /usr/lib/*/webkit2gtk-4.*/MiniBrowser", { encoding: "utf8" }).split("\n")[0];
  return [program, `--geometry=${SIZE.join("x")}`, address];
}, "Blinkstep");
