import { type Encoding, encodingOf } from "kubetaint";
import { DECODED_BYTES } from "./bytes.js";

function encode(text: string, encoding: Encoding): Buffer {
  if (encoding === "utf-8") return Buffer.from(text);
  const bytes = Buffer.from(text, "utf16le");
  return encoding === "utf-16be" ? bytes.swap16() : bytes;
}

/** Edits bytes as text, keeping their encoding and byte order mark. Undefined if decoding would lose any, or they are too many. */
export function editAsText(bytes: Uint8Array, edit: (text: string) => string): Uint8Array | undefined {
  if (bytes.length > DECODED_BYTES) return undefined;
  const encoding = encodingOf(bytes);
  const text = new TextDecoder(encoding, { ignoreBOM: true }).decode(bytes);
  return encode(text, encoding).equals(bytes) ? encode(edit(text), encoding) : undefined;
}
