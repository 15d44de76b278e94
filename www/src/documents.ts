import { Text } from "@codemirror/state";
import type { Diagnostic, Options } from "kubetaint";
import { type Documents, FILES, type File, type State, toOptions } from "./store.js";

export const toText = (text: string): Text => Text.of(text.split(/\r\n?|\n/));

const strings = new WeakMap<Text, string>();

function stringOf(text: Text): string {
  const known = strings.get(text) ?? text.toString();
  strings.set(text, known);
  return known;
}

export type Sources = { file: File; text: string }[];

/** The library's input. Its megabytes are joined only when they are read, and so not at each keystroke. */
export function toInput(documents: Documents): Sources {
  return FILES.map((file) => ({
    file,
    get text() {
      return stringOf(documents[file]);
    },
  }));
}

const moments = new WeakMap<Documents, string>();

/** Every view counts from one moment, that of the last edit, so that their countdowns agree. */
export function optionsOf({ documents, switches }: Pick<State, "documents" | "switches">): Options & { now: string } {
  const now = moments.get(documents) ?? new Date().toISOString().replace(/\.\d+/, "");
  moments.set(documents, now);
  return { ...toOptions(switches), now };
}

/** With a `---` line between them. */
export const joinDocuments = (first: string, second: string): string =>
  `${first}${first.endsWith("\n") ? "" : "\n"}---\n${second.replace(/^---\r?\n/, "")}`;

/** Such as `Policies, line 3:`. */
export const placeOf = ({ file = "Policies", line }: Diagnostic): string => `${file}${line ? `, line ${line}` : ""}:`;
