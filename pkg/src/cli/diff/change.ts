// Reads the paths of a comparison.

import { relative, sep } from "node:path";
import { emptyFile } from "../repository/notes.js";
import {
  type Files,
  isEmptyMessage,
  NO_FILES,
  readPaths,
  type Settings,
  STANDARD_INPUT,
} from "../repository/reader.js";
import { isBlank, isFolder, isInside, type SourceFile } from "../repository/source.js";
import { type Change, changeOf } from "./compare.js";

export interface Paths {
  before: string | undefined;
  after: string;
  fleet: string[];
}

/** A glob that leads into one side leaves the same out of the other. */
function mirrored(globs: string[], folders: string[]): string[] {
  const inside = (folder: string) =>
    globs.filter((glob) => isInside(folder, glob)).map((glob) => relative(folder, glob));
  const anchored = folders.filter((folder) => relative(".", folder) !== "").flatMap(inside);
  return [...globs, ...anchored.filter(Boolean).map((glob) => `/${glob.replaceAll(sep, "/")}`)];
}

function emptyInputs(fleet: Files, all: Files[]): string[] {
  const isEmptyPipe = (source: SourceFile) => source.file === STANDARD_INPUT && isBlank(source);
  if (all.some(({ sources }) => sources.some(isEmptyPipe))) return ["standard input is empty, so nothing was compared"];
  return fleet.sources.length === 1 ? fleet.sources.filter(isBlank).map(isEmptyMessage) : [];
}

/** A file that was not read would look like one that was deleted, so with any failure there is no change. */
export async function readChange(paths: Paths, settings: Settings): Promise<Change | { failures: string[] }> {
  const roots = [paths.before ?? ".", paths.after];
  const own = { ...settings, exclude: mirrored(settings.exclude ?? [], roots), keepsBuildsApart: true };
  const fleet = paths.fleet.length > 0 ? await readPaths(paths.fleet, settings) : NO_FILES;
  // One side may be an empty folder: the first policy arrives, or the last one goes.
  const before = paths.before ? await readPaths([paths.before], { ...own, mayBeEmpty: true }) : NO_FILES;
  const after = await readPaths([paths.after], {
    ...own,
    mayBeEmpty: before.sources.length + before.unrendered.length + before.failures.length > 0,
    hasCompany: paths.before === undefined,
  });
  const all = [fleet, before, after];
  const failures = [...[before, after, fleet].flatMap((files) => files.failures), ...emptyInputs(fleet, all)];
  if (failures.length > 0) return { failures };

  const change = changeOf([before, after], roots, fleet.sources);
  const empty = all.flatMap(({ sources }) => sources.filter((source) => !source.origin && isBlank(source)));
  const notes = [...empty.map(({ file }) => emptyFile(file)), ...fleet.notes, ...change.notes];
  return { ...change, notes, whole: roots.every(isFolder) };
}
