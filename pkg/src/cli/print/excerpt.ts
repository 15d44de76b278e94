import { encodingOf } from "kubetaint";
import { DECODED_BYTES } from "../bytes.js";
import { printable, width } from "./text.js";

/** A source line made printable, and the terminal columns to underline in it. */
export interface Excerpt {
  text: string;
  offset: number;
  length: number;
}

/** In UTF-16 units. Minified JSON is one line of any length. */
const WINDOW = 100;
const LEAD = 40;

const show = (text: string) => printable(text.replaceAll("\t", "    "));

/** A file's lines as diagnostics count them: they end at \n, and a byte order mark takes no column. */
export class SourceLines {
  readonly #lines: string[];

  constructor(bytes: Uint8Array) {
    this.#lines = bytes.length > DECODED_BYTES ? [] : new TextDecoder(encodingOf(bytes)).decode(bytes).split("\n");
  }

  /** Positions count from 1, and `endColumn` is exclusive. The cost does not grow with the line. */
  excerpt(line: number, column: number, endColumn: number): Excerpt | undefined {
    const text = this.#lines[line - 1];
    if (text === undefined) return undefined;
    const size = text.endsWith("\r") ? text.length - 1 : text.length;
    const whole = (index: number) => index + ((text.codePointAt(index - 1) ?? 0) > 0xffff ? 1 : 0);

    const start = Math.min(column - 1, size);
    const from = whole(Math.max(0, Math.min(start - LEAD, size - WINDOW)));
    const to = whole(Math.min(size, from + WINDOW));
    const end = Math.max(start, Math.min(endColumn - 1, to));

    const before = (from > 0 ? "…" : "") + show(text.slice(from, start));
    const marked = show(text.slice(start, end));
    const after = show(text.slice(end, to)) + (to < size ? "…" : "");
    return {
      text: before + marked + after,
      offset: width(before),
      length: Math.max(1, width(marked)),
    };
  }
}
