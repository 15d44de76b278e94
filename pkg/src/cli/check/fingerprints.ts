// The `primaryLocationLineHash` by which GitHub follows an alert as lines move. It is the value that GitHub's upload
// action works out, since that action warns of any other.

import { encodingOf } from "kubetaint";
import { DECODED_BYTES } from "../bytes.js";

const WINDOW = 100;

function hashOf(window: string): string {
  let hash = 0n;
  for (let at = 0; at < WINDOW; at++) hash = BigInt.asUintN(64, hash * 37n + BigInt(window.charCodeAt(at) || 0));
  return hash.toString(16);
}

/** For each of `lines`, a hash of the text from there on without its blanks, and which of its like that line is. */
export function fingerprints(bytes: Uint8Array, lines: Set<number>): Map<number, string> {
  const decoded = new TextDecoder(encodingOf(bytes), { ignoreBOM: true }).decode(bytes.subarray(0, DECODED_BYTES));
  const text = `${decoded.replace(/\r\n?/g, "\n").replace(/[ \t]+/g, "")}\uffff`;
  const [found, counts] = [new Map<number, string>(), new Map<string, number>()];
  for (let [line, start] = [1, 0]; found.size < lines.size; line++) {
    const window = text.slice(start, start + WINDOW);
    const count = (counts.get(window) ?? 0) + 1;
    counts.set(window, count);
    if (lines.has(line)) found.set(line, `${hashOf(window)}:${count}`);
    start = text.indexOf("\n", start) + 1;
    if (start === 0) break;
  }
  return found;
}
