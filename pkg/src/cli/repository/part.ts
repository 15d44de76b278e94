// What a folder is made of: the parts that are applied whole, and what could not be rendered.

import { relative, sep } from "node:path";
import type { Diagnostic } from "kubetaint";
import { counted } from "../../wording/counts.js";
import { note } from "./notes.js";
import type { SourceFile } from "./source.js";

/** A file, or what one run of kustomize or helm gives. */
export interface Part {
  type: "named" | "file" | "kustomization" | "release";
  /** The same on both sides of a comparison. The files of one folder share theirs. */
  name: string;
  /** The folder that deploys it, from the folder that was named. */
  place: string;
  /** That folder as an absolute path. */
  folder: string;
  sources: SourceFile[];
  /** The files that a kustomization lists, as they are written. */
  listed?: SourceFile[];
  /** The tool gave nothing, so `sources` are only the listed files. */
  isUnbuilt?: boolean;
}

/** One input for the library: parts that can be applied side by side. */
export interface Build {
  /** That of the part which it was put together for. */
  name: string;
  parts: Part[];
  sources: SourceFile[];
}

/** Something whose effect on the apps is unknown. */
export interface Unrendered {
  /** The same on both sides of a comparison. */
  name: string;
  file: string;
  /** A clause that says why. */
  cause: string;
  /** Of the note that names it. Absent for what is named only once it differs. */
  severity?: "info" | "warning";
  /** What is harmless for it, and so is not told as a difference. */
  mayBe?: ("added" | "deleted")[];
  /** Of everything that it may read. */
  digest(): string;
}

export const placeOf = (base: string, path: string): string => relative(base, path).replaceAll(sep, "/") || ".";

export const sentenceOf = ({ name, cause }: Unrendered): string => `${name} was not rendered: ${cause}`;

export const unrenderedNotes = (all: Unrendered[]): Diagnostic[] =>
  all.flatMap((own) =>
    own.severity ? [{ ...note(own.severity, "not-rendered", sentenceOf(own)), file: own.file }] : [],
  );

/** For the result itself, which may be read without its diagnostics. It holds no users' text. */
export function unrenderedCaveat(diagnostics: Diagnostic[]): string[] {
  const count = diagnostics.filter(({ code }) => code === "not-rendered").length;
  return count > 0 ? [`This leaves out the apps of ${counted(count, "build")} that could not be rendered.`] : [];
}
