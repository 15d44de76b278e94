import { Text } from "@codemirror/state";
import { type Documents, FILES, type File } from "./store.js";

export const toText = (text: string): Text => Text.of(text.split(/\r\n?|\n/));

const strings = new WeakMap<Text, string>();

function stringOf(text: Text): string {
  const known = strings.get(text) ?? text.toString();
  strings.set(text, known);
  return known;
}

/** The library's input. Its megabytes are joined only when they are read, and so not at each keystroke. */
export function toInput(documents: Documents): { file: File; text: string }[] {
  return FILES.map((file) => ({
    file,
    get text() {
      return stringOf(documents[file]);
    },
  }));
}
