type Encoding = "utf-8" | "utf-16le" | "utf-16be";

const isAscii = (byte = 0) => byte > 0 && byte < 0x80;

/** Must agree with the library: UTF-16 opens with a byte order mark or with two ASCII characters. */
export function encodingOf([a, b, c, d]: Uint8Array): Encoding {
  if ((a === 0xff && b === 0xfe) || (isAscii(a) && b === 0 && isAscii(c) && d === 0)) return "utf-16le";
  if ((a === 0xfe && b === 0xff) || (a === 0 && isAscii(b) && c === 0 && isAscii(d))) return "utf-16be";
  return "utf-8";
}

function encode(text: string, encoding: Encoding): Buffer {
  if (encoding === "utf-8") return Buffer.from(text);
  const bytes = Buffer.from(text, "utf16le");
  return encoding === "utf-16be" ? bytes.swap16() : bytes;
}

/** Edits bytes as text, keeping their encoding and byte order mark. Undefined if decoding would lose any. */
export function editAsText(bytes: Uint8Array, edit: (text: string) => string): Uint8Array | undefined {
  const encoding = encodingOf(bytes);
  const text = new TextDecoder(encoding, { ignoreBOM: true }).decode(bytes);
  return encode(text, encoding).equals(bytes) ? encode(edit(text), encoding) : undefined;
}
