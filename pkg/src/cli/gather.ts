// A command's input: its files, and with --live what kubectl gives.

import { fstatSync } from "node:fs";
import { type Diagnostic, inspect } from "kubetaint";
import type { Arguments } from "./arguments.js";
import type { Flag } from "./flag.js";
import { EXCLUDE, excluded, FILENAME, type Files, NO_FILES, readFiles, type Settings } from "./input.js";
import { type Access, LIVE_FLAGS, readAccess } from "./live/access.js";
import type { Need } from "./live/fetch.js";
import { Gaps } from "./live/gaps.js";
import { note } from "./repository/notes.js";
import type { SourceFile } from "./repository/source.js";

/** The flags that `gather` reads. */
export const INPUT_FLAGS: Flag[] = [FILENAME, EXCLUDE, ...LIVE_FLAGS];

export interface Input extends Files {
  gaps: Gaps;
}

/** The live objects come first, so that a file's object takes the place of its live namesake. */
export async function addLive(files: Files, access: Access, need: Need): Promise<Input> {
  const { fetchLive, sourcesOf } = await import("./live/fetch.js");
  const listings = await fetchLive(access, need, files.sources);
  const [live, gaps] = [sourcesOf(listings), new Gaps(listings, (need.namespace ?? access.namespace) !== undefined)];
  if (live.length === 0) {
    throw new Error(
      `kubectl gave nothing to read: ${gaps
        .notes()
        .map(({ message }) => message)
        .join("; ")}`,
    );
  }
  return {
    sources: [...live, ...files.sources],
    builds: files.builds.map((build) => [...live, ...build]),
    notes: [...files.notes, ...gaps.notes()],
    failures: files.failures,
    gaps,
  };
}

/** It is not read unasked, because in a script it may never end. */
function unreadPipe(paths: string[]): Diagnostic[] {
  const input = fstatSync(0);
  const isUnread = !paths.includes("-") && (input.isFIFO() || input.isFile());
  return isUnread
    ? [note("info", "input-not-read", "beside kubectl, standard input is read only if you name it with -")]
    : [];
}

export async function gather(args: Arguments, need: Need, settings: Settings = {}): Promise<Input> {
  const [paths, access] = [args.operandsAnd(FILENAME), readAccess(args)];
  const read = () => readFiles(paths, { exclude: excluded(args), hasCompany: access !== undefined, ...settings });
  if (!access) return { ...(await read()), gaps: Gaps.NONE };
  const files = paths.length > 0 ? await read() : NO_FILES;
  return addLive(
    { ...files, notes: [...files.notes, ...unreadPipe(paths)], failures: [...files.failures] },
    access,
    need,
  );
}

const isLive = ({ origin }: SourceFile) => origin === "live";
const isRepeat = ({ code }: Diagnostic) => code === "duplicate-object";
const placeOf = ({ file, line }: Diagnostic) => `${file}:${line}`;

/** A file is there to replace live objects, so only an object that the files of one input repeat is a fault. */
export function withoutReplacements(diagnostics: Diagnostic[], ...inputs: SourceFile[][]): Diagnostic[] {
  if (!inputs.flat().some(isLive) || !diagnostics.some(isRepeat)) return diagnostics;
  const inFiles = inputs.flatMap((sources) => inspect(sources.filter((source) => !isLive(source))).diagnostics);
  const repeats = new Set(inFiles.filter(isRepeat).map(placeOf));
  return diagnostics.filter((found) => !isRepeat(found) || repeats.has(placeOf(found)));
}

/** A result with the notes about its input. */
export function withNotes<Result extends { diagnostics: Diagnostic[] }>(
  result: Result,
  { sources, notes }: Files,
): Result {
  return { ...result, diagnostics: [...withoutReplacements(result.diagnostics, sources), ...notes] };
}
