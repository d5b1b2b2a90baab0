// The globals of miniquad's gl.js that assets/web/plugin.js uses.

declare const canvas: HTMLCanvasElement;
declare const importObject: { env: Record<string, Function> };
declare var wasm_memory: WebAssembly.Memory;
declare var wasm_exports: { main(): void; frame(): void; audio_fill(frames: number): number };
declare var blocking_event_loop: boolean;

// From index.html.
declare const compiled: Promise<WebAssembly.Module>;
