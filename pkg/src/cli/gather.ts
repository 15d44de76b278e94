// A command's input: its files, and with --live what kubectl gives.

import { fstatSync } from "node:fs";
import type { Option } from "commander";
import type { Diagnostic } from "kubetaint";
import { distinctDiagnostics } from "../wording/diagnostics.js";
import type { CommandLine } from "./command-line.js";
import {
  ALLOW_NETWORK,
  EXCLUDE,
  FILENAME,
  type Files,
  folderSettings,
  NO_FILES,
  readFiles,
  type Settings,
} from "./input.js";
import { type Access, LIVE_FLAGS, readAccess } from "./live/access.js";
import { applied, namespaceNotes, withoutReplacements } from "./live/apply.js";
import type { Need } from "./live/fetch.js";
import { Gaps } from "./live/gaps.js";
import { note } from "./repository/notes.js";
import { located, type SourceFile } from "./repository/source.js";

/** The flags that `gather` reads. */
export const INPUT_FLAGS: Option[] = [FILENAME, EXCLUDE, ALLOW_NETWORK, ...LIVE_FLAGS];

export interface Input extends Files {
  gaps: Gaps;
}

export interface Live {
  sources: SourceFile[];
  notes: Diagnostic[];
  gaps: Gaps;
}

export async function readLive(access: Access, need: Need, files: SourceFile[]): Promise<Live> {
  const { fetchLive, sourcesOf } = await import("./live/fetch.js");
  const listings = await fetchLive(access, need, files);
  const [sources, gaps] = [sourcesOf(listings), new Gaps(listings, (need.namespace ?? access.namespace) !== undefined)];
  const notes = [...gaps.notes(), ...namespaceNotes(files, access.namespace)];
  if (sources.length > 0) return { sources, notes, gaps };
  throw new Error(`kubectl gave nothing to read: ${notes.map(({ message }) => message).join("; ")}`);
}

/** It is not read unasked, because in a script it may never end. */
function unreadPipe(paths: string[]): Diagnostic[] {
  const input = fstatSync(0);
  const isUnread = !paths.includes("-") && (input.isFIFO() || input.isFile());
  return isUnread
    ? [note("info", "input-not-read", "beside kubectl, standard input is read only if you name it with -")]
    : [];
}

export async function gather(args: CommandLine, need: Need, settings: Settings = {}): Promise<Input> {
  const [paths, access] = [args.operandsAnd(FILENAME), readAccess(args)];
  const read = () => readFiles(paths, { ...folderSettings(args), hasCompany: access !== undefined, ...settings });
  if (!access) return { ...(await read()), gaps: Gaps.NONE };
  const files = paths.length > 0 ? await read() : NO_FILES;
  const live = await readLive(access, need, files.sources);
  return {
    ...files,
    sources: applied(live.sources, files.sources),
    builds: files.builds.map((build) => ({ ...build, sources: applied(live.sources, build.sources) })),
    notes: [...files.notes, ...unreadPipe(paths), ...live.notes],
    failures: [...files.failures],
    gaps: live.gaps,
  };
}

/** A result with the notes about its input. */
export function withNotes<Result extends { diagnostics: Diagnostic[] }>(
  result: Result,
  { sources, notes }: Files,
): Result {
  const found = located(withoutReplacements(result.diagnostics, sources), sources);
  // Two builds may find the same in one file.
  const isMoved = sources.some(({ rendered }) => rendered);
  return { ...result, diagnostics: [...(isMoved ? distinctDiagnostics(found) : found), ...notes] };
}
