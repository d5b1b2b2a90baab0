// Prints the page's frame rate under software rendering, beside that of a page that only draws 900 rectangles.
// Build with scripts/web, then run `node tests/e2e/frame-rate.js`.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { openPage } from "./harness/browser.js";
import { HEIGHT, ROOT, WIDTH, waitFor } from "./harness/common.js";

/**
 * Runs in the page: a screenful of blended rectangles, sent again on every frame as a 2D library would.
 * @param {{width: number, height: number, antialias: boolean}} options
 */
function rectangles({ width, height, antialias }) {
  document.body.style.margin = "0";
  const canvas = document.body.appendChild(Object.assign(document.createElement("canvas"), { width, height }));
  const gl = /** @type {WebGLRenderingContext} */ (canvas.getContext("webgl", { antialias }));
  const program = gl.createProgram();
  for (const [kind, source] of /** @type {const} */ ([
    [gl.VERTEX_SHADER, "attribute vec2 at; varying vec2 tint; void main() { gl_Position = vec4(tint = at, 0, 1); }"],
    [gl.FRAGMENT_SHADER, "varying lowp vec2 tint; void main() { gl_FragColor = vec4(tint, 0.5, 1); }"],
  ])) {
    const shader = /** @type {WebGLShader} */ (gl.createShader(kind));
    gl.shaderSource(shader, source);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
  }
  gl.linkProgram(program);
  gl.useProgram(program);
  gl.enable(gl.BLEND);
  gl.blendFunc(gl.SRC_ALPHA, gl.ONE_MINUS_SRC_ALPHA);
  gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
  gl.enableVertexAttribArray(0);
  gl.vertexAttribPointer(0, 2, gl.FLOAT, false, 0, 0);
  const corners = Float32Array.from({ length: 900 * 12 }, (_, index) => {
    const number = Math.floor(index / 12);
    const step = [0, 0, 1, 0, 1, 1, 0, 0, 1, 1, 0, 1][index % 12];
    return ((index % 2 ? Math.floor(number / 30) : number % 30) + step) / 15 - 1;
  });
  (function frame() {
    gl.clear(gl.COLOR_BUFFER_BIT);
    gl.bufferData(gl.ARRAY_BUFFER, corners, gl.STREAM_DRAW);
    gl.drawArrays(gl.TRIANGLES, 0, corners.length / 2);
    requestAnimationFrame(frame);
  })();
}

/** Runs in the page: the most frames shown in any one of four seconds. */
async function rate() {
  let best = 0;
  for (let round = 0; round < 4; round++) {
    const start = performance.now();
    let frames = 0;
    for (; performance.now() - start < 1000; frames++) await new Promise(requestAnimationFrame);
    best = Math.max(best, (1000 * frames) / (performance.now() - start));
  }
  return best;
}

test("frame rate", async (t) => {
  const game = await openPage(t);
  await game.drop("busy.txt", `name: Busy\ntheme: frost\n${readFileSync(join(ROOT, "src/draw/every-tile.txt"), "utf8")}`);
  await waitFor(game, /^play: Busy/);
  await game.down("ArrowLeft");
  const ours = await game.page.evaluate(rate);
  await game.screenshot("frame-rate");
  t.diagnostic(`a room of every tile: ${ours.toFixed(1)} frames a second`);
  for (const antialias of [true, false]) {
    await game.page.goto("about:blank");
    await game.page.evaluate(rectangles, { width: WIDTH, height: HEIGHT, antialias });
    const plain = await game.page.evaluate(rate);
    const context = antialias ? "WebGL's defaults" : "no multisampling";
    t.diagnostic(`900 rectangles, ${context}: ${plain.toFixed(1)}; the game reaches ${Math.round((100 * ours) / plain)}%`);
  }
});
