import type { File as EditorName } from "../store.js";

/** For all the files of one opening. An editor holding more is no longer usable. */
export const MAX_BYTES = 50_000_000;

/** With no byte order mark, UTF-16 shows in the zero half of a first character that is ASCII. */
function encodingOf([first, second]: Uint8Array): string {
  if ((first === 0xff && second === 0xfe) || (first && second === 0)) return "utf-16le";
  if ((first === 0xfe && second === 0xff) || (first === 0 && second)) return "utf-16be";
  return "utf-8";
}

/** The text of UTF-8 or UTF-16 bytes, or nothing for any others. */
export function decode(bytes: Uint8Array): string | undefined {
  try {
    const text = new TextDecoder(encodingOf(bytes), { fatal: true }).decode(bytes);
    return text.includes("\0") ? undefined : text;
  } catch {
    return undefined;
  }
}

/** Only a matter of tidiness: the library reads any kind from either editor. */
export function editorFor(text: string): EditorName {
  if (/\bkind"?: *["']?(Cluster|Node)(List)?\b/i.test(text)) return "Clusters";
  return /\bkind"?:|^Tolerations:/m.test(text) ? "Policies" : "Clusters";
}

export const join = (texts: string[]): string =>
  texts.reduce((all, text) => `${all}${all.endsWith("\n") ? "" : "\n"}---\n${text.replace(/^---\r?\n/, "")}`);
