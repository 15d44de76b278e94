// What a kustomization file says about other files. Nothing is built: patches and transformers are not applied.

import { existsSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { documentsOf } from "./manifest.js";

export const KUSTOMIZATION_NAMES = ["kustomization.yaml", "kustomization.yml", "Kustomization"];

/** Paths are absolute. */
export interface Kustomization {
  folder: string;
  /** Files and folders of whole objects. Remote ones are left out. */
  resources: string[];
  /** Files that are no objects to apply, though they may look like them. */
  patches: string[];
  /** It gives its objects other names, or another namespace. */
  renames: boolean;
}

const RESOURCES = ["resources", "bases", "components"];
const PATCHES = [
  "patches",
  "patchesStrategicMerge",
  "patchesJson6902",
  "replacements",
  "transformers",
  "generators",
  "configMapGenerator",
  "secretGenerator",
];

/** An entry is a path, or has a `path`, or has `files` that are written `PATH` or `KEY=PATH`. */
function pathsOf(entry: unknown): string[] {
  if (typeof entry === "string") return [entry];
  if (Array.isArray(entry)) return entry.flatMap(pathsOf);
  if (typeof entry !== "object" || entry === null) return [];
  const { path, files } = entry as Record<string, unknown>;
  return [...pathsOf(path), ...pathsOf(files).map((file) => file.replace(/^[^=]*=/, ""))];
}

export function kustomizationFile(folder: string): string | undefined {
  return KUSTOMIZATION_NAMES.map((name) => join(folder, name)).find((path) => existsSync(path));
}

/** Undefined if it is not YAML. */
export function readKustomization(file: string): Kustomization | undefined {
  const documents = documentsOf(readFileSync(file));
  if (!documents) return undefined;
  const [folder, fields] = [resolve(file, ".."), (documents[0] ?? {}) as Record<string, unknown>];
  const listed = (names: string[]) =>
    pathsOf(names.map((name) => fields[name]))
      .map((path) => resolve(folder, path))
      .filter((path) => existsSync(path));
  const renames = Boolean(fields.namespace || fields.namePrefix || fields.nameSuffix);
  return { folder, resources: listed(RESOURCES), patches: listed(PATCHES), renames };
}
