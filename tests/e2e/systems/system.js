// What a test needs of a system, so that it is written once for all of them.

/**
 * @typedef {object} Extras
 * @property {() => Promise<unknown>} quit Ends it as a person would, and waits.
 * @property {() => Promise<string>} copied The system clipboard's text.
 * @property {(text: string) => Promise<unknown>} copy
 * @property {number} width Of the game's picture. Places for the pointer count from that picture's corner.
 */

/** @typedef {import("../harness/common.js").Player & Extras} Running */

/**
 * Sets a system up for one test, and gives a function that starts the game on it. Each start finds what the last stored.
 * @typedef {(test: import("../harness/common.js").Test) => Promise<(screen?: "edit") => Promise<Running>>} System
 */

export {};
