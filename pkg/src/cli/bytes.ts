// Files and pipes as bytes, never as one string.

import { readFileSync, statSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import { formatCount } from "../wording/counts.js";
import { progress } from "./print/progress.js";

/** Node reads no more at once. It is past the library's limit, so the library refuses this much by its length. */
export const MOST_BYTES = 2 ** 31 - 1;

/** A file of more is never decoded whole, so its diagnostics quote no line. */
export const DECODED_BYTES = 64 << 20;

export const megabytes = (bytes: number): string => `${formatCount(Math.round(bytes / 1e6))} MB`;

export function readBytes(path: string): Uint8Array {
  return statSync(path).size > MOST_BYTES ? new Uint8Array(MOST_BYTES) : readFileSync(path);
}

export const isGzip = (bytes: Uint8Array): boolean => bytes[0] === 0x1f && bytes[1] === 0x8b;

export function gunzip(bytes: Uint8Array): Uint8Array {
  try {
    return gunzipSync(bytes, { maxOutputLength: MOST_BYTES });
  } catch (error) {
    const cause = error instanceof RangeError ? `it holds over ${megabytes(MOST_BYTES)}` : (error as Error).message;
    throw new Error(`it is compressed with gzip, and cannot be unpacked: ${cause}`);
  }
}

/** The buffer grows in place, so the input is never held twice. */
export async function readStream(stream: AsyncIterable<Uint8Array>): Promise<Uint8Array> {
  const buffer = new ArrayBuffer(0, { maxByteLength: MOST_BYTES });
  for await (const chunk of stream) {
    const start = buffer.byteLength;
    if (start + chunk.length > MOST_BYTES) break;
    buffer.resize(start + chunk.length);
    new Uint8Array(buffer, start).set(chunk);
    progress.update(() => `Read ${megabytes(buffer.byteLength)}`);
  }
  return new Uint8Array(buffer, 0, buffer.byteLength);
}
