// `check --base`: which findings a change brings, and which were there before it.

import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { Option } from "commander";
import type { Diagnostic } from "kubetaint";
import { isFolder, isInside } from "../repository/source.js";
import { UsageError } from "../usage-error.js";

export const BASE = new Option("--base <FOLDER>", "The working folder before a change; its findings fail nothing");

/** Runs `work` with `base` as the working folder, so that paths, globs and messages mean the same on both sides. */
export async function inBase<Result>(base: string, paths: string[], work: () => Promise<Result>): Promise<Result> {
  if (!isFolder(base)) throw new UsageError(`--base needs a folder, and "${base}" is none`);
  // Such a path is its own base, where every finding is old. That is right only for a fleet that is kept elsewhere.
  const shared = paths.filter((path) => path === "-" || resolve(base, path) === resolve(path));
  if (shared.length === paths.length || shared.some((path) => isInside(".", path))) {
    throw new UsageError(
      `--base has no earlier copy of ${shared[0] ?? "standard input"}`,
      "name files and folders by their paths from the working folder",
    );
  }
  const home = process.cwd();
  process.chdir(base);
  try {
    return await work();
  } finally {
    process.chdir(home);
  }
}

/** It leaves out the line and the places in lists, which an edit nearby shifts. */
function identityOf({ severity, code, message, object, path }: Diagnostic, file: string | undefined): string {
  const owner = [object?.kind, object?.namespace, object?.name];
  return JSON.stringify([severity, code, message, owner, path?.replace(/\[\d+\]/g, "[]"), file]);
}

/** The errors and warnings that the base had. Each there stands for one here: in its file, or in any if that is gone. */
export function oldFindings(diagnostics: Diagnostic[], ofBase: Diagnostic[]): Set<Diagnostic> {
  const unmatched = new Map<string, number>();
  for (const found of ofBase) {
    const identity = identityOf(found, found.file && existsSync(found.file) ? found.file : undefined);
    unmatched.set(identity, (unmatched.get(identity) ?? 0) + 1);
  }
  function take(identity: string): boolean {
    const count = unmatched.get(identity) ?? 0;
    unmatched.set(identity, count - 1);
    return count > 0;
  }
  const faults = diagnostics.filter(({ severity }) => severity !== "info");
  return new Set(faults.filter((found) => take(identityOf(found, found.file)) || take(identityOf(found, undefined))));
}
