// The clipboard, and the box in which a person copies or pastes by hand when the browser will not.
import { PASTE, arrive } from "./inbox.js";
import { focusGame } from "./keyboard.js";
import { read } from "./memory.js";
import { element } from "./notice.js";

const dialog = /** @type {HTMLDialogElement} */ (element("clipboard"));
const box = /** @type {HTMLTextAreaElement} */ (element("clipboard-text"));

/**
 * @param {string} advice
 * @param {string} text
 */
function showBox(advice, text) {
  element("clipboard-advice").textContent = advice;
  box.value = text;
  box.readOnly = text !== "";
  if (!dialog.open) dialog.showModal();
  box.select();
}

/**
 * Unlike `navigator.clipboard`, this says at once whether it worked, and needs neither HTTPS nor a frame's permission.
 * @param {string} text
 */
function copy(text) {
  let supplied = false;
  /** @param {ClipboardEvent} event */
  const supply = (event) => {
    event.clipboardData?.setData("text/plain", text);
    event.preventDefault();
    supplied = true;
  };
  document.addEventListener("copy", supply);
  const allowed = document.execCommand("copy");
  document.removeEventListener("copy", supply);
  return allowed && supplied;
}

async function askForPaste() {
  try {
    arrive(PASTE, await navigator.clipboard.readText());
  } catch {
    showBox("This browser does not let the game read the clipboard. Paste into this box.", "");
  }
}

export function listenToClipboard() {
  // WebKit copies and pastes with nothing selected only if these are cancelled.
  for (const type of ["beforecopy", "beforepaste"]) {
    document.addEventListener(type, (event) => dialog.open || event.preventDefault());
  }
  addEventListener("paste", (event) => {
    dialog.close();
    arrive(PASTE, event.clipboardData?.getData("text/plain") ?? "");
  });
  dialog.addEventListener("close", focusGame);
}

export const clipboardImports = {
  /** @param {number} address */
  clipboard_copy(address) {
    const text = read(address);
    if (copy(text)) return true;
    // Moving the focus can send events to the game, which must first finish its frame.
    queueMicrotask(() => showBox("This browser did not let the game copy. Copy the text from this box.", text));
    return false;
  },
  clipboard_ask: () => void Promise.resolve().then(askForPaste),
};
