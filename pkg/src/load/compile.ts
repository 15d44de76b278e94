// Turns a URL, a response or bytes into a compiled module, and says why when it cannot.

import { failure, reasonOf } from "./failure.js";

/** The smallest module with the two newest features that the engine uses: one type, `(externref) -> v128`. */
const SIMD_PROBE = [0, 0x61, 0x73, 0x6d, 1, 0, 0, 0, 1, 6, 1, 0x60, 1, 0x6f, 1, 0x7b];

export function compileNow(bytes: BufferSource): WebAssembly.Module {
  try {
    return new WebAssembly.Module(bytes);
  } catch (cause) {
    throw compileFailure(cause, "The wasm file");
  }
}

export async function compile(source: unknown): Promise<WebAssembly.Module> {
  if (typeof WebAssembly === "undefined") throw compileFailure(undefined, "");
  if (source instanceof WebAssembly.Module) return source;
  if (ArrayBuffer.isView(source) || Object.prototype.toString.call(source) === "[object ArrayBuffer]") {
    return WebAssembly.compile(source as BufferSource).catch((cause) => {
      throw compileFailure(cause, "What init() was given");
    });
  }
  if (typeof source === "string" || source instanceof URL) return compileResponse(await download(source));
  if (source instanceof Response) return compileResponse(source);
  throw new TypeError("init() takes the URL of kubetaint.wasm, a Response, its bytes or a WebAssembly.Module");
}

function download(url: string | URL): Promise<Response> {
  return fetch(url).catch((cause) => {
    throw fetchFailure(url, reasonOf(cause), cause);
  });
}

async function compileResponse(response: Response): Promise<WebAssembly.Module> {
  const url = response.url || "the response";
  if (!response.ok) throw fetchFailure(url, `status ${response.status}`);
  const type = response.headers.get("content-type");
  // Streaming compiles during the download, but refuses any other content type.
  const compiling =
    type === "application/wasm" && WebAssembly.compileStreaming
      ? WebAssembly.compileStreaming(response)
      : response.arrayBuffer().then((bytes) => WebAssembly.compile(bytes));
  return compiling.catch((cause) => {
    if (cause instanceof TypeError) throw fetchFailure(url, reasonOf(cause), cause);
    throw compileFailure(cause, `What came from ${url} (${type ?? "no content type"})`);
  });
}

const ADVICE = 'Give init() the URL of "kubetaint/kubetaint.wasm", or import "kubetaint/inline".';

function fetchFailure(url: string | URL, reason: string, cause?: unknown): Error {
  return failure("load-failure", `kubetaint could not fetch its wasm from ${url} (${reason}). ${ADVICE}`, cause);
}

function compileFailure(cause: unknown, subject: string): Error {
  if (typeof WebAssembly === "undefined") {
    return failure("unsupported-runtime", "kubetaint needs WebAssembly, which is missing or switched off here.");
  }
  if (!mayCompile()) {
    const message =
      "Compiling WebAssembly is forbidden here. Add 'wasm-unsafe-eval' to script-src in the content security policy, " +
      "or give init() a compiled WebAssembly.Module.";
    return failure("unsupported-runtime", message, cause);
  }
  if (!WebAssembly.validate(new Uint8Array(SIMD_PROBE))) {
    const message =
      "kubetaint needs WebAssembly with SIMD (simd128) and reference types, which this browser or runtime lacks. Update it.";
    return failure("unsupported-runtime", message, cause);
  }
  return failure("load-failure", `${subject} is not valid WebAssembly. ${ADVICE}`, cause);
}

/** Engines word a refusal differently, but only a refusal stops the empty module from compiling. */
function mayCompile(): boolean {
  try {
    new WebAssembly.Module(new Uint8Array(SIMD_PROBE.slice(0, 8)));
    return true;
  } catch {
    return false;
  }
}
