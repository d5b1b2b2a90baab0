// Files in and out.
import { FILE, MOST_BYTES, UNREADABLE, arrive } from "./inbox.js";
import { read } from "./memory.js";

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
 * @param {string} text
 */
export function download(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export const fileImports = {
  // It has no `accept`: iOS greys out every file whose extension it does not know, and the game goes by content.
  file_ask() {
    const chooser = Object.assign(document.createElement("input"), { type: "file" });
    chooser.onchange = () => receive(chooser.files);
    chooser.click();
  },
  /**
   * @param {number} name
   * @param {number} text
   */
  file_download: (name, text) => download(read(name), read(text)),
};
