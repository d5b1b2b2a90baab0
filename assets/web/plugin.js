// What the game needs from a browser beyond miniquad's gl.js, which is loaded first. The other side of these
// functions is src/platform/web/plugin.rs.
"use strict";

(() => {
  // ---- Text in and out of the game's memory

  /**
   * What the game is about to fetch, oldest first.
   * @type {Uint8Array[]}
   */
  const replies = [];

  /** @param {string} text */
  const reply = (text) => void replies.push(new TextEncoder().encode(text));

  /** @param {number} address Of a start and a length. */
  function read(address) {
    const [start, length] = new Uint32Array(wasm_memory.buffer, address >>> 0, 2);
    return new TextDecoder("utf-8", { ignoreBOM: true }).decode(new Uint8Array(wasm_memory.buffer, start, length));
  }

  const replyImports = {
    reply_length: () => replies[0]?.length ?? 0,
    /** @param {number} into */
    reply_take: (into) => new Uint8Array(wasm_memory.buffer).set(replies.shift() ?? [], into >>> 0),
  };

  // ---- The notice that covers the canvas while there is no game to show

  /** @param {string} id */
  const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

  let stopped = false;

  /**
   * Ends the game and says why. The first reason given stays.
   * @param {string} message
   * @param {unknown} [detail]
   */
  function stop(message, detail = "") {
    if (stopped) return;
    stopped = true;
    element("message").textContent = message;
    element("detail").textContent = String(detail);
    element("notice").hidden = element("reload").hidden = false;
    element("reload").onclick = () => location.reload();
    document.body.dataset.status = "stopped";
    if (document.fullscreenElement) document.exitFullscreen().catch(ignore);
    audio?.close().catch(ignore);
  }

  /** For requests that a browser is free to turn down. */
  function ignore() {}

  const CRASHED = "Blinkstep has crashed. Sorry about that.";

  /**
   * The game's exports, made to do nothing once it has stopped: after a trap its memory cannot be trusted.
   * @param {WebAssembly.Exports} exports
   */
  function guarded(exports) {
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

  // ---- Storage

  const PREFIX = "blinkstep/";

  /**
   * Even looking at `localStorage` throws where it is forbidden.
   * @param {(storage: Storage) => string | null | void} work
   */
  function withStorage(work) {
    try {
      const text = work(localStorage);
      if (typeof text !== "string") return 0;
      reply(text);
      return 1;
    } catch (error) {
      const full = error instanceof DOMException && error.name === "QuotaExceededError";
      reply(full ? "the browser's storage is full" : "the browser does not allow this page to store anything");
      return -1;
    }
  }

  /** @type {Record<string, (name: number, text: number) => number>} */
  const storageImports = {
    storage_read: (name) => withStorage((storage) => storage.getItem(PREFIX + read(name))),
    storage_write: (name, text) => withStorage((storage) => storage.setItem(PREFIX + read(name), read(text))),
    storage_remove: (name) => withStorage((storage) => storage.removeItem(PREFIX + read(name))),
    storage_list: (folder) =>
      withStorage((storage) => {
        const prefix = PREFIX + read(folder);
        const keys = Object.keys(storage).filter((key) => key.startsWith(prefix));
        return keys.map((key) => key.slice(prefix.length)).join("\n");
      }),
  };

  // ---- The page and its frames

  let closing = false;
  let nap = 0;

  /** Ends a wait between frames. */
  function wake() {
    if (!nap) return;
    clearTimeout(nap);
    nap = 0;
    importObject.env.sapp_schedule_update();
  }

  /** The part of the address after `#`, with any escapes that a chat program added undone. */
  function fragment() {
    try {
      return decodeURIComponent(location.hash.slice(1));
    } catch {
      return location.hash.slice(1);
    }
  }

  const pageImports = {
    // The time at which the frame began, which is steadier than the time at which the game got to run.
    page_seconds: () => Number(document.timeline.currentTime ?? performance.now()) / 1000,
    /** @param {number} seconds Until the next frame, or 0 for the display's next. */
    page_pace(seconds) {
      clearTimeout(nap);
      nap = seconds > 0 ? setTimeout(wake, seconds * 1000 - 8) : 0;
      blocking_event_loop = seconds > 0;
      // The first frame replaces the loading notice.
      if (!stopped && !element("notice").hidden) element("notice").hidden = true;
      pumpAudio();
    },
    /** @param {number} status */
    page_announce: (status) => void (document.body.dataset.status = read(status)),
    /**
     * @param {number} message
     * @param {number} replay
     */
    page_crashed(message, replay) {
      const text = read(replay);
      stop(CRASHED, read(message));
      element("rescue").hidden = !text;
      element("rescue").onclick = () => download("crash.replay", text);
    },
    page_is_scripted: () => location.search === "?scripted",
    page_is_closing: () => closing,
    page_is_fullscreen: () => Boolean(document.fullscreenElement),
    /** @param {number} on */
    page_set_fullscreen: (on) => void (on ? canvas.requestFullscreen?.() : document.exitFullscreen?.())?.catch(ignore),
    page_address: () => reply(location.href.split("#")[0].replace(/\?scripted$/, "")),
    page_fragment: () => reply(fragment()),
  };

  // ---- Clipboard and files

  const [FILE, PASTE, FRAGMENT, UNREADABLE] = [1, 2, 3, 4];

  /** Keeps a huge file from being read at all. The game's own limit is lower, and it words the refusal. */
  const MOST_BYTES = 32 << 20;

  /** @type {{ kind: number, parts: string[] }[]} */
  const inbox = [];

  /**
   * @param {number} kind
   * @param {string[]} parts
   */
  function arrive(kind, ...parts) {
    inbox.push({ kind, parts });
    wake();
  }

  /**
   * Unlike `Blob.text`, a reader honours every byte-order mark.
   * @param {Blob} blob
   * @returns {Promise<string>}
   */
  function textOf(blob) {
    return new Promise((resolve, reject) => {
      const reader = new FileReader();
      reader.onload = () => resolve(String(reader.result));
      reader.onerror = reject;
      reader.readAsText(blob, "utf-8");
    });
  }

  /** @param {FileList | null | undefined} files */
  async function receive(files) {
    for (const file of Array.from(files ?? [])) {
      try {
        arrive(FILE, file.name, String(file.size), file.size > MOST_BYTES ? "" : await textOf(file));
      } catch {
        arrive(UNREADABLE, file.name);
      }
    }
  }

  /**
   * @param {string} name
   * @param {string} text
   */
  function download(name, text) {
    const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
    Object.assign(document.createElement("a"), { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  }

  /**
   * The older way to copy, which also works over plain HTTP and in a frame that was given no clipboard permission.
   * @param {string} text
   */
  function copyByCommand(text) {
    /** @param {ClipboardEvent} event */
    const supply = (event) => {
      event.clipboardData?.setData("text/plain", text);
      event.preventDefault();
    };
    document.addEventListener("copy", supply);
    const copied = document.execCommand("copy");
    document.removeEventListener("copy", supply);
    return copied;
  }

  const exchangeImports = {
    /** @param {number} address */
    clipboard_copy(address) {
      const text = read(address);
      if (!copyByCommand(text)) navigator.clipboard?.writeText(text).catch(ignore);
    },
    clipboard_ask: () => void navigator.clipboard?.readText().then((text) => arrive(PASTE, text), ignore),
    /** @param {number} extensions */
    file_ask(extensions) {
      const chooser = Object.assign(document.createElement("input"), { type: "file", accept: read(extensions) });
      chooser.onchange = () => receive(chooser.files);
      chooser.click();
    },
    /**
     * @param {number} name
     * @param {number} text
     */
    file_download: (name, text) => download(read(name), read(text)),
    inbox_next() {
      const { kind, parts } = inbox.shift() ?? { kind: 0, parts: [] };
      for (const part of parts) reply(part.slice(0, MOST_BYTES));
      return kind;
    },
  };

  // ---- Gamepads

  /** @param {number} index */
  function gamepad(index) {
    try {
      return navigator.getGamepads()[index];
    } catch {
      // Missing over plain HTTP, and forbidden in some frames.
      return null;
    }
  }

  /** @type {Record<string, (pad: number, axis: number) => number>} */
  const padImports = {
    pad_buttons: (pad) =>
      gamepad(pad)?.buttons.slice(0, 16).reduce((bits, { pressed }, bit) => bits | (Number(pressed) << bit), 0) ?? -1,
    pad_axis: (pad, axis) => gamepad(pad)?.axes[axis] ?? 0,
  };

  // ---- Sound: short blocks from the game's mixer, scheduled end to end

  const BLOCK_FRAMES = 256;
  /** Seconds of sound kept ready. With one block and the browser's usual 10 ms, an effect starts within 50 ms. */
  const USUAL_LEAD = 0.034;
  /** A machine too busy to keep that up gets later sound rather than broken sound, until it recovers. */
  const LONGEST_LEAD = 0.2;

  /** @type {AudioContext | undefined} */
  let audio;
  let sampleRate = 0;
  let lead = USUAL_LEAD;
  let nextFrame = 0;

  /** Browsers allow sound only after a gesture, and warn about any attempt before one. */
  function unlockAudio() {
    if (stopped || !sampleRate || document.hidden || navigator.userActivation?.hasBeenActive === false) return;
    if (!audio && "AudioContext" in window) {
      audio = new AudioContext({ sampleRate, latencyHint: "interactive" });
      setInterval(pumpAudio, 5);
    }
    audio?.resume().catch(ignore);
  }

  function pumpAudio() {
    if (stopped || audio?.state !== "running") return;
    const now = audio.currentTime * sampleRate;
    if (nextFrame < now) {
      if (nextFrame > 0) lead = Math.min(lead * 2, LONGEST_LEAD);
      nextFrame = Math.ceil(now + (lead * sampleRate) / 2);
    }
    while (nextFrame < now + lead * sampleRate) {
      const address = wasm_exports.audio_fill(BLOCK_FRAMES);
      const samples = new Float32Array(wasm_memory.buffer, address >>> 0, BLOCK_FRAMES * 2);
      const buffer = audio.createBuffer(2, BLOCK_FRAMES, sampleRate);
      for (const side of [0, 1]) {
        const channel = buffer.getChannelData(side);
        for (let frame = 0; frame < BLOCK_FRAMES; frame++) channel[frame] = samples[frame * 2 + side];
      }
      const source = new AudioBufferSourceNode(audio, { buffer });
      source.connect(audio.destination);
      source.start(nextFrame / sampleRate);
      nextFrame += BLOCK_FRAMES;
      lead = Math.max(lead * 0.9998, USUAL_LEAD);
    }
  }

  const audioImports = {
    /** @param {number} rate */
    audio_start: (rate) => void (sampleRate = rate),
  };

  // ---- Events

  /** The game's shortcuts that a browser would otherwise act on too. Copy, cut and paste must go through. */
  const SHORTCUTS = ["KeyS", "KeyO", "KeyZ", "KeyY", "KeyA", "KeyD", "KeyF"];
  const SCROLLING = ["PageUp", "PageDown", "Home", "End"];

  /**
   * The code under which the game knows each key that is down.
   * @type {Map<string, string>}
   */
  const passedAs = new Map();

  /**
   * gl.js knows nothing of Cmd, so it is passed off as Ctrl. And a shortcut goes by the letter on the key, where a
   * control goes by its place: Ctrl+Z undoes on any layout.
   * @param {KeyboardEvent} event
   */
  function onKey(event) {
    if (event.metaKey) Object.defineProperty(event, "ctrlKey", { value: true });
    const lettered = event.ctrlKey && /^[a-z]$/i.test(event.key);
    const code = lettered ? `Key${event.key.toUpperCase()}` : event.code.replace("Meta", "Control");
    if (event.type === "keydown" && !event.repeat) passedAs.set(event.code, code);
    Object.defineProperty(event, "code", { value: passedAs.get(event.code) ?? code });
    if (SCROLLING.includes(event.code) || (event.ctrlKey && SHORTCUTS.includes(event.code))) event.preventDefault();
  }

  /** Runs after gl.js has set its own handlers, some of which it replaces. */
  function listen() {
    canvas.addEventListener("keydown", onKey, { capture: true });
    canvas.addEventListener("keyup", onKey, { capture: true });
    canvas.addEventListener("contextmenu", (event) => event.preventDefault());
    // A touch is prevented from focusing the canvas, and in a frame nothing else would.
    canvas.addEventListener("pointerdown", () => canvas.focus());
    addEventListener("focus", () => stopped || canvas.focus());
    for (const type of ["keydown", "pointerdown", "pointerup", "touchend", "gamepadconnected"]) {
      addEventListener(type, unlockAudio);
    }
    for (const type of ["keydown", "keyup", "pointerdown", "pointerup", "pointermove", "wheel", "focus", "resize"]) {
      addEventListener(type, wake, { passive: true });
    }
    window.ondrop = (event) => {
      event.preventDefault();
      receive(event.dataTransfer?.files);
    };
    addEventListener("paste", (event) => arrive(PASTE, event.clipboardData?.getData("text/plain") ?? ""));
    addEventListener("hashchange", () => arrive(FRAGMENT, fragment()));
    document.addEventListener("visibilitychange", () => {
      if (!document.hidden) return unlockAudio();
      // A hidden page gets no frames, and a phone may discard it unannounced: let the game pause and save, and go quiet.
      letGameSave();
      audio?.suspend().catch(ignore);
    });
    addEventListener("pagehide", letGameSave);
    canvas.addEventListener("webglcontextlost", () => {
      letGameSave();
      stop("The browser took the graphics away from this page. Reload to carry on.");
    });
  }

  /** Runs one frame in which the game is told that it may be the last. */
  function letGameSave() {
    closing = true;
    wasm_exports.frame();
    closing = false;
  }

  // ---- Start

  /** Those that gl.js will ask for. */
  const EXTENSIONS = [
    "OES_vertex_array_object",
    "ANGLE_instanced_arrays",
    "EXT_disjoint_timer_query",
    "WEBGL_draw_buffers",
    "WEBGL_depth_texture",
    "EXT_shader_texture_lod",
    "OES_standard_derivatives",
  ];

  async function start() {
    // Resizing a context costs as much as making one, so it is made at its full size.
    [canvas.width, canvas.height] = [canvas.clientWidth * devicePixelRatio, canvas.clientHeight * devicePixelRatio];
    // The first request fixes these. The game smooths its own edges, and multisampling more than doubles a frame's cost.
    const context = canvas.getContext("webgl", { antialias: false, alpha: false, depth: false });
    if (!context) {
      return stop("Blinkstep needs WebGL, which this browser does not have or has switched off.");
    }
    if (location.protocol === "file:") {
      return stop("A browser will not load the game from a plain folder. Put the folder on a web server.");
    }
    const groups = [replyImports, storageImports, pageImports, exchangeImports, padImports, audioImports];
    const imports = { env: importObject.env, blinkstep: Object.assign({}, ...groups) };
    // Each of these waits for the graphics process the first time, which may as well be now.
    for (const name of EXTENSIONS) context.getExtension(name);
    const instance = await WebAssembly.instantiate(await compiled, imports);
    wasm_memory = /** @type {WebAssembly.Memory} */ (instance.exports.memory);
    wasm_exports = guarded(instance.exports);
    wasm_exports.main();
    listen();
  }

  start().catch((error) => stop("Blinkstep could not be loaded.", error));
})();
