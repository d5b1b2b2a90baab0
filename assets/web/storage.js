// Local storage.
import { read, reply } from "./memory.js";
import { outermostPage } from "./address.js";

const PREFIX = "blinkstep/";

/**
 * Even looking at `localStorage` throws where it is forbidden.
 * @param {(storage: Storage) => string | null | void} work
 */
function withStorage(work) {
  try {
    const text = work(localStorage);
    if (typeof text !== "string") return 0;
    reply(text);
    return 1;
  } catch (error) {
    const full = error instanceof DOMException && error.name === "QuotaExceededError";
    reply(full ? "the browser's storage is full" : "the browser does not allow this page to store anything");
    return -1;
  }
}

/** In the order of `Durability` in src/platform/mod.rs. */
const [LASTING, UNTIL_CLOSED, NOTHING_KEPT] = [0, 1, 2];

function durability() {
  try {
    localStorage.getItem(PREFIX);
  } catch {
    return NOTHING_KEPT;
  }
  // WebKit keeps what a frame from another site stores only until the browser closes, and gives no sign of it.
  return !outermostPage() && navigator.vendor.startsWith("Apple") ? UNTIL_CLOSED : LASTING;
}

/** @type {Record<string, (name: number, text: number) => number>} */
export const storageImports = {
  storage_durability: durability,
  storage_read: (name) => withStorage((storage) => storage.getItem(PREFIX + read(name))),
  storage_write: (name, text) => withStorage((storage) => storage.setItem(PREFIX + read(name), read(text))),
  storage_remove: (name) => withStorage((storage) => storage.removeItem(PREFIX + read(name))),
  storage_list: (folder) =>
    withStorage((storage) => {
      const prefix = PREFIX + read(folder);
      const keys = Object.keys(storage).filter((key) => key.startsWith(prefix));
      return keys.map((key) => key.slice(prefix.length)).join("\n");
    }),
};
