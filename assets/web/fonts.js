// Glyphs from the system's fonts, for what the game's own face lacks.
import { read, reply } from "./memory.js";

/** In pixels: large enough for a width not to be rounded. */
const MEASURING_SIZE = 200;

/** @type {CanvasRenderingContext2D | undefined} */
let context;

/**
 * A blank canvas of this size, set up to draw text.
 * @param {number} bold
 * @param {number} size
 */
function prepare(bold, size, width = 1, height = 1) {
  context ??= /** @type {CanvasRenderingContext2D} */ (
    document.createElement("canvas").getContext("2d", { willReadFrequently: true })
  );
  Object.assign(context.canvas, { width, height });
  context.font = `${bold ? "bold " : ""}${size}px system-ui, sans-serif`;
  context.fillStyle = "white";
  return context;
}

export const fontImports = {
  /**
   * @param {number} grapheme
   * @param {number} bold
   */
  glyph_advance: (grapheme, bold) => prepare(bold, MEASURING_SIZE).measureText(read(grapheme)).width / MEASURING_SIZE,
  /**
   * @param {number} grapheme
   * @param {number} bold
   * @param {number} across Pixels to the em.
   * @param {number} up
   * @param {number} shift
   * @param {number} place The address of three floats: for the picture's left, top and width.
   */
  glyph_draw(grapheme, bold, across, up, shift, place) {
    const text = read(grapheme);
    const squeeze = across / up;
    const bounds = prepare(bold, up).measureText(text);
    const left = Math.floor(-bounds.actualBoundingBoxLeft * squeeze) - 2;
    const top = Math.floor(-bounds.actualBoundingBoxAscent) - 2;
    const width = Math.ceil(bounds.actualBoundingBoxRight * squeeze) + 3 - left;
    const height = Math.ceil(bounds.actualBoundingBoxDescent) + 2 - top;

    const pen = prepare(bold, up, width, height);
    pen.setTransform(squeeze, 0, 0, 1, shift - left, -top);
    pen.fillText(text, 0, 0);
    const { data } = pen.getImageData(0, 0, width, height);
    // The game's text has one colour, so an emoji keeps only its brightness.
    const coverage = (/** @type {number} */ at) => (Math.max(data[at], data[at + 1], data[at + 2]) * data[at + 3]) / 255;
    reply(Uint8Array.from({ length: width * height }, (_, pixel) => coverage(4 * pixel)));
    new Float32Array(wasm_memory.buffer, place >>> 0, 3).set([left, top, width]);
  },
};
