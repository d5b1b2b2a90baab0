// Keys and typed text, in place of gl.js's handlers, which know nothing of Cmd, layouts or input methods.
import { answerGesture } from "./frames.js";
import { element, stopped } from "./notice.js";

/** An unseen text box. It has the focus while one of the game's fields does, which brings up a phone's keyboard. */
const box = /** @type {HTMLInputElement} */ (element("typing"));

/** The box starts with this, since a phone's Backspace is noticed only by what it removes. */
const PADDING = " ".repeat(64);

/** The letters of the game's shortcuts that a browser would act on too. Copy, cut and paste must go through. */
const SHORTCUTS = /^(Key)?[SOZYADF]$/i;
/** The keys with which a browser scrolls, searches, goes back or moves the focus. */
const BROWSER_KEYS = /^(Space|Arrow.*|Page.*|Home|End|Backspace|Tab|Quote|Slash|F\d|F10)$/;
/** The keys that press a button. */
const CONFIRMING = ["Enter", "NumpadEnter", "Space"];

let isTyping = false;
/** The characters of the box that the game has been told of. */
let known = [...PADDING];

/** @param {string} code */
const keyCode = (code) => into_sapp_keycode(code.replace("Meta", "OS"));

/** @param {KeyboardEvent} event */
const modifiers = (event) => +event.shiftKey | (+event.ctrlKey << 1) | (+event.altKey << 2) | (+event.metaKey << 3);

/** @param {string} character */
const type = (character) => wasm_exports.key_press(character.codePointAt(0) ?? 0);

function resetBox() {
  box.value = PADDING;
  box.setSelectionRange(PADDING.length, PADDING.length);
  known = [...PADDING];
}

/**
 * Input methods and a phone's suggestions rewrite what they have typed, so the game is sent the difference: Backspace
 * for each character that went, then those that came.
 */
function onInput() {
  if (!isTyping) return;
  const now = [...box.value];
  let same = 0;
  while (same < known.length && known[same] === now[same]) same++;
  for (let gone = same; gone < known.length; gone++) {
    wasm_exports.key_down(keyCode("Backspace"), 0, false);
    wasm_exports.key_up(keyCode("Backspace"), 0);
  }
  now.slice(same).forEach(type);
  known = now;
  if (now.length === 0) resetBox();
}

/** @param {KeyboardEvent} event */
function onKeyDown(event) {
  // Windows reports AltGr as Ctrl with Alt.
  const isShortcut = (event.ctrlKey && !event.altKey) || event.metaKey;
  const isCharacter = [...event.key].length === 1;
  // A phone's Enter and Backspace may have no code.
  const code = event.code || event.key;
  if (event.target === box) {
    const isComposing = event.isComposing || event.keyCode === 229 || event.key === "Dead";
    if (isComposing || (isCharacter && !isShortcut)) return;
    // The key may move the game's caret, after which the box no longer holds what is before it.
    resetBox();
  }
  const letter = /^[a-z]$/i.test(event.key) ? event.key : code;
  if (BROWSER_KEYS.test(code) || (isShortcut && SHORTCUTS.test(letter))) event.preventDefault();
  wasm_exports.key_down(keyCode(code), modifiers(event), event.repeat);
  if (isCharacter) type(event.key);
  if (!event.repeat && ((isShortcut && isCharacter) || CONFIRMING.includes(code))) answerGesture();
}

/** Gives the keys to the game. */
export function focusGame() {
  if (stopped || document.querySelector("dialog[open]")) return;
  (isTyping ? box : canvas).focus();
}

export function listenToKeyboard() {
  canvas.onkeydown = box.onkeydown = onKeyDown;
  canvas.onkeypress = canvas.onkeyup = null;
  // A key may come up after the focus has moved on.
  addEventListener("keyup", (event) => wasm_exports.key_up(keyCode(event.code || event.key), modifiers(event)));
  box.addEventListener("input", onInput);
  // A press on the canvas would take the focus from the box, and a phone's keyboard with it.
  canvas.addEventListener("mousedown", (event) => isTyping && event.preventDefault());
}

export const keyboardImports = {
  /**
   * The box lies over the game's field, so that the browser keeps that in view and puts suggestions beside it.
   * @param {number} left
   * @param {number} top
   * @param {number} width 0 if no field has the focus.
   * @param {number} height
   */
  typing_place(left, top, width, height) {
    const origin = canvas.getBoundingClientRect();
    const place = { left: origin.left + left, top: origin.top + top, width, height };
    for (const [side, pixels] of Object.entries(place)) box.style.setProperty(side, `${pixels}px`);
    if (isTyping === width > 0) return;
    isTyping = width > 0;
    // Moving the focus can send events to the game, which must first finish its frame.
    queueMicrotask(() => {
      resetBox();
      focusGame();
    });
  },
};
