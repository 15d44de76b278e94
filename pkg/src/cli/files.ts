// `kubetaint/files`: for Node programs, the command's way to read paths and to print results.

import type { Diagnostic, Diff, Options, WhatIf, WhatIfEach } from "kubetaint";
import { readChange } from "./diff/change.js";
import { compare, verdictOf } from "./diff/compare.js";
import { toMarkdown } from "./diff/markdown.js";
import { toText } from "./diff/text.js";
import { withNotes } from "./gather.js";
import { Gaps } from "./live/gaps.js";
import { formatDiagnostics as diagnosticsText } from "./print/diagnostics.js";
import type { Paint } from "./print/stream.js";
import { withoutWorkflowCommands } from "./print/text.js";
import { BRIEF, Truncator, WHOLE } from "./print/truncate.js";
import { emptyFailures, readPaths } from "./repository/reader.js";
import { isBlank, writtenFiles } from "./repository/source.js";
import { answerOf, answerOfEach } from "./what-if/answer.js";
import { toText as whatIfText } from "./what-if/text.js";

export interface ReadOptions {
  /** Globs to leave out of folders, as `--exclude` takes them. */
  exclude?: string[];
  /** Lets kustomize and helm fetch remote bases and charts. */
  allowNetwork?: boolean;
}

/** Objects that are applied together. */
export interface Build {
  /** The folder or release that sets it apart from the others, or `.` if there are none. */
  name: string;
  /** The input for any operation. */
  sources: { file: string; text: Uint8Array }[];
  /** A result for `sources`, with its findings moved to the files that people edit, and the notes about those files. */
  annotate<Result extends { diagnostics: Diagnostic[] }>(result: Result): Result;
  /** Diagnostics as the command prints them, with the lines that they quote. */
  formatDiagnostics(diagnostics: Diagnostic[]): string;
}

const unpainted: Paint = (_, text) => text;

const unreadable = (failures: string[]) => new Error(failures.join("\n"));

/** Reads files and folders, and renders what is in them. It rejects if a path is unreadable or holds nothing. */
export async function readBuilds(paths: string | string[], options: ReadOptions = {}): Promise<Build[]> {
  const files = await readPaths([paths].flat(), { ...options, keepsBuildsApart: true });
  if (files.failures.length > 0 || files.sources.every(isBlank)) throw unreadable(emptyFailures(files));
  return files.builds.map(({ name, sources }) => ({
    name,
    sources,
    annotate: (result) => withNotes(result, { ...files, sources }),
    formatDiagnostics: (diagnostics) =>
      withoutWorkflowCommands(diagnosticsText(diagnostics, writtenFiles(sources), unpainted)),
  }));
}

/** What `kubetaint diff BEFORE AFTER -o json` prints. `fleet` has the paths that stand on both sides. */
export async function diffPaths(
  before: string,
  after: string,
  { fleet = [], exclude, allowNetwork, ...options }: Options & ReadOptions & { fleet?: string[] } = {},
): Promise<Diff> {
  const change = await readChange({ before, after, fleet }, { exclude, allowNetwork });
  if ("failures" in change) throw unreadable(change.failures);
  return compare(change, options);
}

/** As `kubetaint diff` prints it. With `all`, no list is shortened. */
export function formatDiff(result: Diff, { markdown = false, all = false } = {}): string {
  const [verdict, truncator] = [verdictOf(result), new Truncator(all ? WHOLE : BRIEF)];
  return withoutWorkflowCommands(
    markdown ? toMarkdown(result, verdict, truncator) : toText(result, verdict, truncator, unpainted),
  );
}

/** As `kubetaint what-if` prints it. With `all`, every app is listed. */
export function formatWhatIf(result: WhatIf | WhatIfEach, { all = false } = {}): string {
  const answer = "outages" in result ? answerOfEach(result, Gaps.NONE) : answerOf(result, Gaps.NONE);
  return withoutWorkflowCommands(whatIfText(answer, all, unpainted));
}
