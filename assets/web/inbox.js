// What a person hands to the game: files, pastes and links.
import { wake } from "./frames.js";
import { reply } from "./memory.js";

export const [FILE, PASTE, FRAGMENT, UNREADABLE] = [1, 2, 3, 4];

/** Keeps a huge file from being read whole. The limit for a game's zip is lower, and the game words the refusal. */
export const MOST_BYTES = 65 << 20;

/** @type {{ kind: number, parts: (string | Uint8Array)[] }[]} */
const inbox = [];

/**
 * @param {number} kind
 * @param {(string | Uint8Array)[]} parts
 */
export function arrive(kind, ...parts) {
  inbox.push({ kind, parts });
  wake();
}

export const inboxImports = {
  inbox_next() {
    const { kind, parts } = inbox.shift() ?? { kind: 0, parts: [] };
    for (const part of parts) reply(part.slice(0, MOST_BYTES));
    return kind;
  },
};
