// For every script in the repository; `npm run lint` runs it from the top.
import js from "@eslint/js";
import globals from "globals";

/** Declared by miniquad's gl.js, and by the page. Their types are in miniquad.d.ts. */
const miniquad = {
  canvas: "readonly",
  compiled: "readonly",
  importObject: "readonly",
  into_sapp_keycode: "readonly",
  wasm_memory: "writable",
  wasm_exports: "writable",
  blocking_event_loop: "writable",
};

export default [
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" } },
  {
    files: ["assets/**"],
    languageOptions: { globals: { ...globals.browser, ...miniquad } },
  },
  // Tests also hold functions that run in the page.
  { files: ["tests/**"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
