// Text and bytes in and out of the game's memory.

/**
 * What the game is about to fetch, oldest first.
 * @type {Uint8Array[]}
 */
const replies = [];

/** @param {string | Uint8Array} data */
export const reply = (data) => void replies.push(typeof data === "string" ? new TextEncoder().encode(data) : data);

/** @param {number} address Of a start and a length. */
export function readBytes(address) {
  const [start, length] = new Uint32Array(wasm_memory.buffer, address >>> 0, 2);
  return new Uint8Array(wasm_memory.buffer, start, length);
}

/** @param {number} address Of a start and a length. */
export const read = (address) => new TextDecoder("utf-8", { ignoreBOM: true }).decode(readBytes(address));

export const replyImports = {
  reply_length: () => replies[0]?.length ?? 0,
  /** @param {number} into */
  reply_take: (into) => new Uint8Array(wasm_memory.buffer).set(replies.shift() ?? [], into >>> 0),
};
