// When the game's frames run.
import { element, stopped } from "./notice.js";
import { pumpAudio } from "./sound.js";

/** Why the frame that is running was started. */
let reason = "display";
/** The timer that ends the wait between two frames of a game at rest. */
let timer = 0;

/** Asks for a frame before the next paint. */
export function wake() {
  clearTimeout(timer);
  importObject.env.sapp_schedule_update();
}

/** @param {string} why */
function runFrame(why) {
  reason = why;
  wasm_exports.frame();
  reason = "display";
}

/** Runs one frame in which the game is told that it may be the last. */
export const letGameSave = () => runFrame("closing");

/**
 * Safari lets a page copy, open a file chooser or raise the keyboard only inside the handler of a gesture. So the game
 * answers one at once, without drawing. It gets two frames, since a screen that the first opens first runs in the second.
 */
export function answerGesture() {
  runFrame("gesture");
  runFrame("gesture");
  wake();
}

export const frameImports = {
  // The time at which the frame began, which is steadier than the time at which the game got to run.
  frame_seconds: () => Number(document.timeline.currentTime ?? performance.now()) / 1000,
  frame_is_shown: () => reason !== "gesture",
  frame_may_be_last: () => reason === "closing",
  /** @param {number} seconds Until the next frame, or 0 for the display's next. */
  frame_pace(seconds) {
    clearTimeout(timer);
    blocking_event_loop = seconds > 0;
    if (blocking_event_loop) timer = setTimeout(wake, seconds * 1000 - 8);
    else if (reason !== "display") wake();
    // The first frame replaces the loading notice.
    if (!stopped && !element("notice").hidden) element("notice").hidden = true;
    pumpAudio();
  },
};
