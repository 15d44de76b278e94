// The flags that name a command's files, and their reading.

import { isatty } from "node:tty";
import { Option } from "commander";
import { megabytes } from "./bytes.js";
import type { CommandLine } from "./command-line.js";
import { progress } from "./print/progress.js";
import { type Files, readPaths, type Settings } from "./repository/reader.js";
import type { SourceFile } from "./repository/source.js";

export { type Files, isEmptyMessage, NO_FILES, type Settings, STANDARD_INPUT } from "./repository/reader.js";
export { isBlank, reason, type SourceFile } from "./repository/source.js";

export const FILENAME = new Option("-f, --filename <PATH>", "A file, a folder, or - for standard input; repeatable");

export const EXCLUDE = new Option("--exclude <GLOB>", "In folders, leave out what matches; repeatable");

export const excluded = (args: CommandLine): string[] => args.all([EXCLUDE]).map(({ value }) => value);

export const ALLOW_NETWORK = new Option("--allow-network", "Let kustomize and helm fetch remote bases and charts");

export const folderSettings = (args: CommandLine): Settings => ({
  exclude: excluded(args),
  allowNetwork: args.isOn(ALLOW_NETWORK) ?? false,
});

/** No path was given, and reading standard input would wait on the keyboard. */
export class NoInput extends Error {
  constructor() {
    super("no input: name a file or folder, or pipe in YAML or JSON");
  }
}

/** Less than this is read before a person would wonder. */
const LARGE_BYTES = 10e6;

export function announce(sources: SourceFile[]): void {
  const bytes = sources.reduce((sum, { text }) => sum + text.length, 0);
  if (bytes >= LARGE_BYTES) progress.show(`Working through ${megabytes(bytes)} of input`);
}

/** Reads files, folders and `-` in the order given. No path at all means standard input. */
export async function readFiles(paths: string[], settings: Settings = {}): Promise<Files> {
  if (paths.length === 0 && isatty(0)) throw new NoInput();
  const files = await readPaths(paths.length > 0 ? paths : ["-"], settings);
  announce(files.sources);
  return files;
}
