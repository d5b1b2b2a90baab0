// The notice that covers the canvas while there is no game to show.

/** @param {string} id */
export const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

export let stopped = false;

/**
 * Ends the game and says why. The first reason given stays.
 * @param {string} message
 * @param {unknown} [detail]
 */
export function stop(message, detail = "") {
  if (stopped) return;
  stopped = true;
  element("message").textContent = message;
  element("detail").textContent = String(detail);
  element("notice").hidden = element("reload").hidden = false;
  element("reload").onclick = () => location.reload();
  document.body.dataset.status = "stopped";
  if (document.fullscreenElement) document.exitFullscreen().catch(ignore);
}

/** For requests that a browser is free to turn down. */
export function ignore() {}

export const CRASHED = `${document.title} has crashed. Sorry about that.`;

/**
 * The game's exports, made to do nothing once it has stopped: after a trap its memory cannot be trusted.
 * @param {WebAssembly.Exports} exports
 */
export function guarded(exports) {
  /** @param {Function} call */
  const guard = (call) => (/** @type {unknown[]} */ ...values) => {
    try {
      return stopped ? 0 : call(...values);
    } catch (error) {
      stop(CRASHED, error);
      throw error;
    }
  };
  const calls = Object.entries(exports).flatMap(([name, value]) =>
    typeof value === "function" ? [[name, guard(value)]] : [],
  );
  return Object.fromEntries(calls);
}
