// The globals of miniquad's gl.js that the scripts in assets/web use.

declare const canvas: HTMLCanvasElement;
declare const importObject: { env: Record<string, Function> };
declare var wasm_memory: WebAssembly.Memory;
declare var wasm_exports: {
  main(): void;
  frame(): void;
  key_down(key: number, modifiers: number, repeat: boolean): void;
  key_up(key: number, modifiers: number): void;
  key_press(character: number): void;
  audio_fill(frames: number): number;
};
declare function into_sapp_keycode(code: string): number;
declare var blocking_event_loop: boolean;

// From index.html.
declare const compiled: Promise<WebAssembly.Module>;

// Only Safari has it.
interface Navigator {
  audioSession?: { type: string };
}
