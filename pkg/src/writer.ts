// Writes sources into the engine's memory. `src/wasm/input.rs` is the other half.

import type { Flattened } from "./flatten.js";
import type { Engine } from "./load/instance.js";
import { hasLoneSurrogate, type Limits } from "./tokens.js";

export type Handle = InstanceType<Engine["Input"]>;

export class Writer {
  constructor(
    private readonly memory: WebAssembly.Memory,
    private readonly handle: Handle,
    private readonly encoder: TextEncoder,
    private readonly limits: Limits,
  ) {}

  source(text: string | Uint8Array, file: string | undefined): void {
    const { handle } = this;
    if (text.length > this.limits.sourceBytes) return void handle.addOversized(file);
    if (typeof text !== "string") return void handle.addBytes(this.bytes(text), file);
    const length = this.utf8(text);
    // Searching the string for a lone surrogate costs as much as reading it, so the engine rules one out first.
    const isDamaged = length > text.length && handle.mayHaveReplacement(length) && hasLoneSurrogate(text);
    if (isDamaged) handle.addBytes(this.utf16(text), file);
    else handle.addEncoded(length, file);
  }

  objects({ tokens, strings }: Flattened): void {
    const address = this.handle.words(tokens.length + strings.length) >>> 0;
    const words = new Uint32Array(this.memory.buffer, address, tokens.length + strings.length);
    words.set(tokens);
    let index = tokens.length;
    for (const text of strings) words[index++] = text.length;
    this.handle.addObjects(this.utf8(strings.join("")), tokens.length);
  }

  /** Growing the buffer may grow the memory, which detaches earlier views of it. */
  private buffer(length: number, written = 0): Uint8Array {
    const address = this.handle.bytes(written, written + length) >>> 0;
    return new Uint8Array(this.memory.buffer, address + written, length);
  }

  private bytes(bytes: Uint8Array): number {
    // The engine reads as many bytes as it is told were written, so a subclass has no say in the length.
    const length: number = Reflect.get(Uint8Array.prototype, "length", bytes);
    this.buffer(length).set(bytes);
    return length;
  }

  /** Starts with room for ASCII, and grows by what the text has needed so far, not by the worst case. */
  private utf8(text: string): number {
    let [read, written] = [0, 0];
    while (read < text.length) {
      const room = Math.ceil((text.length - read) * (read === 0 ? 1 : (1.05 * written) / read)) + 64;
      const done = this.encoder.encodeInto(text.slice(read), this.buffer(room, written));
      read += done.read;
      written += done.written;
    }
    return written;
  }

  /** UTF-8 has no room for a lone surrogate. In UTF-16, the engine can say where it is. */
  private utf16(text: string): number {
    const marked = text.startsWith("\ufeff") ? text : `\ufeff${text}`;
    const { buffer, byteOffset, length } = this.buffer(marked.length * 2);
    const view = new DataView(buffer, byteOffset, length);
    for (let index = 0; index < marked.length; index++) view.setUint16(index * 2, marked.charCodeAt(index), true);
    return length;
  }
}
