// Gamepads. A browser gives only their present state, so they are sampled between frames too, and each change queued.
import { wake } from "./frames.js";
import { reply } from "./memory.js";

const SAMPLE_MILLISECONDS = 4;
/** A hat's directions as bits (up, right, down, left), clockwise from up. */
const HAT_BITS = [1, 3, 2, 6, 4, 12, 8, 9];

/**
 * What the game has yet to fetch, as src/platform/web/pads.rs reads it.
 * @type {string[]}
 */
const reports = [];
/**
 * Each connected pad's last report, and which of its axes are hats.
 * @type {Map<number, { report: string, hats: Set<number> }>}
 */
const known = new Map();
let timer = 0;

function gamepads() {
  try {
    return navigator.getGamepads();
  } catch {
    // Missing over plain HTTP, and forbidden in some frames.
    return [];
  }
}

/**
 * @param {number} index
 * @param {Gamepad} pad
 */
function sampleOne(index, pad) {
  const before = known.get(index);
  const hats = before?.hats ?? new Set();
  // On a pad that it does not know, a browser gives a hat as one axis: eight steps from -1 to 1, and more at rest.
  pad.axes.forEach((value, axis) => value > 1.1 && hats.add(axis));
  const report = [
    index,
    pad.id.replace(/\s+/g, " "),
    pad.mapping,
    pad.buttons.map((button) => Number(button.pressed)),
    pad.axes.map((value, axis) => (hats.has(axis) ? 0 : value)),
    [...hats].map((axis) => HAT_BITS[Math.round((pad.axes[axis] + 1) * 3.5)] ?? 0),
  ].join("\n");
  known.set(index, { report, hats });
  if (report !== before?.report) reports.push(report);
}

function sample() {
  const pads = gamepads();
  for (const index of known.keys()) {
    if (!pads[index] && known.delete(index)) reports.push(String(index));
  }
  pads.forEach((pad, index) => pad && sampleOne(index, pad));
  clearTimeout(timer);
  if (known.size > 0) timer = setTimeout(sampleBetweenFrames, SAMPLE_MILLISECONDS);
}

function sampleBetweenFrames() {
  // A hidden page gets no frames to empty the queue. The first one after it shows starts the sampling again.
  if (document.hidden) return;
  sample();
  if (reports.length > 0 && blocking_event_loop) wake();
}

export const padImports = {
  pads_sample() {
    sample();
    const taken = reports.splice(0);
    for (const report of taken) reply(report);
    return taken.length;
  },
};
