// One call into the engine: input written into its memory, a result read out. `src/wasm/mod.rs` is the other half.

import { type Flattened, flatten } from "./flatten.js";
import { failure } from "./load/failure.js";
import { type Engine, withEngine } from "./load/instance.js";
import { Projection, type Reads } from "./projection.js";
import { type Input, partsOf } from "./sources.js";
import { hasLoneSurrogate, type Limits } from "./tokens.js";

type Handle = InstanceType<Engine["Call"]>;

interface Started {
  engine: WeakRef<Engine>;
  limits: Limits;
  projection: Projection;
  encoder: TextEncoder;
  decoder: TextDecoder;
}

let started: Started | undefined;

function start(engine: Engine): Started {
  if (started?.engine.deref() !== engine) {
    const facts = engine.start() as Limits & Omit<Reads, "isSuspect">;
    const projection = new Projection({ ...facts, isSuspect: (key) => withEngine(({ isSuspect }) => isSuspect(key)) });
    started = {
      engine: new WeakRef(engine),
      limits: facts,
      projection,
      encoder: new TextEncoder(),
      decoder: new TextDecoder(),
    };
  }
  return started;
}

export interface Request<T> {
  input?: [Input] | [Input, Input];
  /** Send every field of every object, and not just those that the rules read. */
  whole?: boolean;
  /** Runs the operation on something other than the call itself. */
  run?: (engine: Engine, handle: Handle) => number;
  /** Builds the result from the output's JSON and its words, which are valid only until it returns. */
  unpack?: (json: unknown, words: Uint32Array) => T;
}

/** Runs `operation` on `args`, and on `input` if it takes one. */
export function call<T>(operation: string, args: object, { input, whole, run, unpack }: Request<T> = {}): T {
  const [first = [], second] = (input ?? []).map((one) => partsOf(one));
  return withEngine((engine) => {
    const { limits, projection, encoder, decoder } = start(engine);
    const handle = new engine.Call();
    try {
      const writer = new Writer(engine.memory, handle, encoder, limits);
      for (const part of second ? [...first, undefined, ...second] : first) {
        if (!part) handle.startSecondInput();
        else if ("objects" in part)
          handle.addObjects(...writer.flattened(flatten(part.objects, limits, whole ? undefined : projection)));
        else writer.source(part.text, part.file);
      }
      handle.setArguments(...writer.flattened(flatten(args, limits)));
      const length = run ? run(engine, handle) : handle.run(operation);
      const address = handle.output() >>> 0;
      const json: unknown = JSON.parse(decoder.decode(new Uint8Array(engine.memory.buffer, address, length)));
      return unpack ? unpack(json, new Uint32Array(engine.memory.buffer, handle.packed() >>> 0)) : (json as T);
    } catch (thrown) {
      // A refusal comes as its JSON.
      if (typeof thrown !== "string") throw thrown;
      const { code, message, ...details } = JSON.parse(thrown) as { code: string; message: string };
      throw Object.assign(failure(code, message), details);
    } finally {
      handle.free();
    }
  });
}

class Writer {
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

  /** Returns the length of the strings and the number of tokens. */
  flattened({ tokens, strings }: Flattened): [number, number] {
    const address = this.handle.words(tokens.length + strings.length) >>> 0;
    const words = new Uint32Array(this.memory.buffer, address, tokens.length + strings.length);
    words.set(tokens);
    let index = tokens.length;
    for (const text of strings) words[index++] = text.length;
    return [this.utf8(strings.join("")), tokens.length];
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
