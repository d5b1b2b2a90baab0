// Levels for tests that are about something else.
import { writeFileSync } from "node:fs";
import { join } from "node:path";

import { scratch } from "./common.js";

/** It takes a jump over the pit and a dash through the barrier. */
export const HURDLES = `name: Hurdles
hint: {jump} jumps and {dash} dashes.

.................!......
.................!......
.................!......
.................!......
.P...............!.....E
######...###############
`;
export const HURDLES_ROUTE = "46,R\n60,R,J\n40,R\n5,R,X\n120,R";

/** Holding Right finishes it, however the frames fall. */
export const STROLL = `name: Stroll

..............E
.P............E
###############
`;

/**
 * Writes a file that lasts as long as the test, and returns its path.
 * @param {import("./common.js").Test} test
 * @param {string} name
 * @param {string} text
 */
export function file(test, name, text) {
  const path = join(scratch(test), name);
  writeFileSync(path, text);
  return path;
}
