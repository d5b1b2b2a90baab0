// Files in and out.
import { wake } from "./frames.js";
import { FILE, MOST_BYTES, UNREADABLE, arrive } from "./inbox.js";
import { read, readBytes, reply } from "./memory.js";

/** @param {FileList | null | undefined} files */
export async function receive(files) {
  for (const file of Array.from(files ?? [])) {
    try {
      arrive(FILE, file.name, new Uint8Array(await file.slice(0, MOST_BYTES).arrayBuffer()));
    } catch {
      arrive(UNREADABLE, file.name);
    }
  }
}

/**
 * @param {string} name
 * @param {BlobPart} contents
 */
export function download(name, contents) {
  const href = URL.createObjectURL(new Blob([contents], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** As src/platform/web/plugin.rs reads them. */
const [FETCHING, FETCHED, MISSING] = [0, 1, -1];

/**
 * The files of this build that have been asked for.
 * @type {Map<string, Uint8Array | number>}
 */
const ownFiles = new Map();

/** @param {string} name */
async function fetchOwnFile(name) {
  ownFiles.set(name, FETCHING);
  try {
    const response = await fetch(name);
    ownFiles.set(name, response.ok ? new Uint8Array(await response.arrayBuffer()) : MISSING);
  } catch {
    ownFiles.set(name, MISSING);
  }
  wake();
}

export const fileImports = {
  /** @param {number} name */
  page_file(name) {
    const found = ownFiles.get(read(name));
    if (found === undefined) fetchOwnFile(read(name));
    if (typeof found !== "object") return found ?? FETCHING;
    reply(found);
    return FETCHED;
  },
  // It has no `accept`: iOS greys out every file whose extension it does not know, and the game goes by content.
  file_ask() {
    const chooser = Object.assign(document.createElement("input"), { type: "file" });
    chooser.onchange = () => receive(chooser.files);
    chooser.click();
  },
  /**
   * @param {number} name
   * @param {number} contents
   */
  file_download: (name, contents) => download(read(name), readBytes(contents).slice()),
};
