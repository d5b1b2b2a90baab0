// Sound: short blocks from the game's mixer, scheduled end to end.
import { ignore, stopped } from "./notice.js";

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
export function unlockAudio() {
  if (stopped || !sampleRate || document.hidden || navigator.userActivation?.hasBeenActive === false) return;
  if (!audio && "AudioContext" in window) {
    // Otherwise an iPhone's silent switch mutes the game, though not a video.
    if (navigator.audioSession) navigator.audioSession.type = "playback";
    audio = new AudioContext({ sampleRate, latencyHint: "interactive" });
    setInterval(pumpAudio, 5);
  }
  audio?.resume().catch(ignore);
}

export const suspendAudio = () => void audio?.suspend().catch(ignore);

export function pumpAudio() {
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

export const audioImports = {
  /** @param {number} rate */
  audio_start: (rate) => void (sampleRate = rate),
};
