// Starts the game, with what it needs from a browser beyond miniquad's gl.js, which is loaded first. The other side of
// the imports is src/platform/web/plugin.rs.
import { addressImports, fragment, outermostPage } from "./address.js";
import { clipboardImports, listenToClipboard } from "./clipboard.js";
import { download, fileImports, receive } from "./files.js";
import { fontImports } from "./fonts.js";
import { answerGesture, frameImports, letGameSave, wake } from "./frames.js";
import { FRAGMENT, arrive, inboxImports } from "./inbox.js";
import { focusGame, keyboardImports, listenToKeyboard } from "./keyboard.js";
import { read, reply, replyImports } from "./memory.js";
import { CRASHED, element, guarded, ignore, stop } from "./notice.js";
import { padImports } from "./pads.js";
import { audioImports, suspendAudio, unlockAudio } from "./sound.js";
import { storageImports } from "./storage.js";

const pageImports = {
  /** @param {number} status */
  page_announce: (status) => void (document.body.dataset.status = read(status)),
  /**
   * @param {number} message
   * @param {number} replay
   */
  page_crashed(message, replay) {
    const text = read(replay);
    stop(CRASHED, read(message));
    element("rescue").hidden = !text;
    element("rescue").onclick = () => download("crash.replay", text);
  },
  page_game: () => reply(element("game").textContent ?? ""),
  page_is_scripted: () => location.search === "?scripted",
  page_can_be_fullscreen: () => Boolean(document.fullscreenEnabled),
  page_is_fullscreen: () => Boolean(document.fullscreenElement),
  /** @param {number} on */
  page_set_fullscreen(on) {
    const request = on ? document.documentElement.requestFullscreen?.() : document.exitFullscreen?.();
    request?.catch(ignore);
  },
};

/** Runs after gl.js has set its own handlers, some of which it replaces. */
function listen() {
  listenToKeyboard();
  listenToClipboard();
  canvas.addEventListener("contextmenu", (event) => event.preventDefault());
  // With the capture, a button that is released outside the page is still reported.
  canvas.addEventListener("pointerdown", (event) => canvas.setPointerCapture(event.pointerId));
  // A touch is prevented from focusing the canvas, and in a frame nothing else would.
  canvas.addEventListener("pointerdown", focusGame);
  addEventListener("focus", focusGame);
  for (const type of ["mouseup", "touchend"]) canvas.addEventListener(type, answerGesture);
  // iOS raises its keyboard when a touch ends, but not for a field that took the focus as the touch began.
  canvas.addEventListener("touchend", focusGame);
  for (const type of ["keydown", "pointerdown", "pointerup", "touchend", "gamepadconnected"]) {
    addEventListener(type, unlockAudio);
  }
  const waking = ["keydown", "keyup", "input", "pointerdown", "pointermove", "wheel", "focus", "blur", "resize"];
  for (const type of waking) addEventListener(type, wake, { passive: true });
  window.ondrop = (event) => {
    event.preventDefault();
    receive(event.dataTransfer?.files);
  };
  for (const page of new Set([window, outermostPage()])) {
    page?.addEventListener("hashchange", () => arrive(FRAGMENT, fragment()));
  }
  document.addEventListener("visibilitychange", () => {
    if (!document.hidden) return unlockAudio();
    // A hidden page gets no frames, and a phone may discard it unannounced: let the game pause and save, and go quiet.
    letGameSave();
    suspendAudio();
  });
  addEventListener("pagehide", letGameSave);
  canvas.addEventListener("webglcontextlost", () => {
    letGameSave();
    stop("The browser took the graphics away from this page. Reload to carry on.");
  });
}

/**
 * gl.js raises an alert if this extension is missing, as it is in some builds of WebKit. The game does not use it.
 * @param {WebGLRenderingContext} context
 */
function excuseDepthTextures(context) {
  const getExtension = context.getExtension.bind(context);
  const excusing = (/** @type {string} */ name) => (name === "WEBGL_depth_texture" ? {} : getExtension(name));
  Object.assign(context, { getExtension: excusing });
}

async function start() {
  // Resizing a context costs as much as making one, so it is made at its full size.
  [canvas.width, canvas.height] = [canvas.clientWidth * devicePixelRatio, canvas.clientHeight * devicePixelRatio];
  // The first request fixes these. The game smooths its own edges, and multisampling more than doubles a frame's cost.
  const context = canvas.getContext("webgl", { antialias: false, alpha: false, depth: false });
  if (!context) {
    return stop(`${document.title} needs WebGL, which this browser does not have or has switched off.`);
  }
  excuseDepthTextures(context);
  canvas.setAttribute("aria-label", document.title);
  const blinkstep = {
    ...addressImports,
    ...audioImports,
    ...clipboardImports,
    ...fileImports,
    ...fontImports,
    ...frameImports,
    ...inboxImports,
    ...keyboardImports,
    ...padImports,
    ...pageImports,
    ...replyImports,
    ...storageImports,
  };
  const instance = await WebAssembly.instantiate(await compiled, { env: importObject.env, blinkstep });
  wasm_memory = /** @type {WebAssembly.Memory} */ (instance.exports.memory);
  wasm_exports = guarded(instance.exports);
  wasm_exports.main();
  listen();
}

start().catch((error) => stop(`${document.title} could not be loaded.`, error));
