// Finds what kustomize would read for a kustomization, without running it.

import { existsSync, readFileSync, statSync } from "node:fs";
import { join, resolve } from "node:path";
import { fieldsOf, listAt, textAt, textsAt } from "./fields.js";
import { documentsOf } from "./manifest.js";
import { isFolder } from "./source.js";

export const KUSTOMIZATION_NAMES = ["kustomization.yaml", "kustomization.yml", "Kustomization"];

export function kustomizationFile(folder: string): string | undefined {
  return KUSTOMIZATION_NAMES.map((name) => join(folder, name)).find((path) => existsSync(path));
}

const LIST_KEYS = ["apiVersion", "kind", "metadata", "resources", "bases"];
const RESOURCES = ["resources", "bases", "components"];
/** Their entries configure transformers and generators, which may name further files. */
const CONFIGURATIONS = ["transformers", "generators", "validators"];
const INPUTS = [
  ...["patches", "patchesStrategicMerge", "patchesJson6902", "replacements", "configMapGenerator", "secretGenerator"],
  ...["crds", "configurations", "openapi"],
];
const REMOTE = /^([a-z][a-z0-9+.-]*:\/\/|git::|gh:|github\.com[/:]|[\w.-]+@[\w.-]+[:/])/i;

/** Where a path may stand, so may the YAML itself. */
const isInline = (entry: string) => /\n|: |^\s*[{[]/.test(entry);

/** An entry is a path, or has some. Those of `files` are written `PATH` or `KEY=PATH`. */
function pathsOf(entry: unknown): string[] {
  if (typeof entry === "string") return [entry];
  const named = ["path", "paths", "env", "envs", "targetFilePath"].flatMap((key) => textsAt(entry, key));
  const files = textsAt(entry, "files").map((file) => file.replace(/^[^=:]*=/, ""));
  return [...named, ...files, ...listAt(entry, "replacements").flatMap(pathsOf)];
}

function documentsIn(file: string): unknown[] | undefined {
  try {
    return statSync(file).isFile() ? documentsOf(readFileSync(file)) : undefined;
  } catch {
    return undefined;
  }
}

/** A kustomization with all that it includes. Paths are absolute. */
export class Kustomization {
  readonly file: string;
  readonly isComponent: boolean;
  /** Its own folder, and those of the kustomizations that it includes. */
  readonly folders = new Set<string>();
  /** The files of whole objects. */
  readonly resources = new Set<string>();
  /** Every file, and the folders of charts. */
  readonly reads = new Set<string>();
  /** What would be fetched, as it is written. */
  readonly remote: string[] = [];
  /** What is absent or is no YAML. What lies behind it is unknown, and could be remote. */
  readonly unreadable: string[] = [];
  inflatesCharts = false;
  /** It only lists files and other such kustomizations, so those files are what it builds to. */
  isList = true;

  constructor(readonly folder: string) {
    this.file = kustomizationFile(folder) ?? folder;
    this.isComponent = textAt(documentsIn(this.file)?.[0], "kind") === "Component";
    this.#enter(folder, undefined);
  }

  /** `configured` is the folder whose transformers or generators this one's resources configure. */
  #enter(folder: string, configured: string | undefined): void {
    if (this.folders.has(folder)) return;
    this.folders.add(folder);
    const file = kustomizationFile(folder);
    const documents = file === undefined ? undefined : documentsIn(file);
    this.reads.add(file ?? folder);
    if (!documents) this.unreadable.push(file ?? join(folder, "kustomization.yaml"));
    // kustomize reads these keys in any case.
    const fields = Object.entries(fieldsOf(documents?.[0]));
    if (fields.some(([key]) => !LIST_KEYS.includes(key))) this.isList = false;
    const entries = (names: string[]) =>
      fields.flatMap(([key, value]) => (names.some((name) => name.toLowerCase() === key.toLowerCase()) ? value : []));

    for (const entry of entries(RESOURCES).flatMap(pathsOf)) this.#include(folder, entry, configured);
    for (const entry of entries(CONFIGURATIONS).flatMap(pathsOf)) {
      if (isInline(entry)) this.#configure(folder, documentsOf(Buffer.from(entry)));
      else this.#include(folder, entry, folder);
    }
    this.#read(folder, entries(INPUTS).flatMap(pathsOf));
    for (const chart of entries(["helmCharts", "helmChartInflationGenerator"])) {
      this.inflatesCharts = true;
      this.remote.push(`the chart ${textAt(chart, "name") ?? textAt(chart, "chartName")}`);
      this.reads.add(resolve(folder, textAt(entries(["helmGlobals"])[0], "chartHome") ?? "charts"));
      this.#read(folder, [...textsAt(chart, "valuesFile"), ...textsAt(chart, "additionalValuesFiles")]);
    }
  }

  #find(folder: string, entry: string): string | undefined {
    const path = resolve(folder, entry);
    if (REMOTE.test(entry)) this.remote.push(entry);
    else if (!existsSync(path)) this.unreadable.push(path);
    else return path;
    return undefined;
  }

  #include(folder: string, entry: string, configured: string | undefined): void {
    const path = this.#find(folder, entry);
    if (path === undefined) return;
    if (isFolder(path)) {
      this.#enter(path, configured);
      return;
    }
    this.reads.add(path);
    if (configured === undefined) this.resources.add(path);
    else this.#configure(configured, documentsIn(path));
  }

  #configure(folder: string, documents: unknown[] = []): void {
    this.#read(folder, documents.flatMap(pathsOf));
  }

  #read(folder: string, entries: string[]): void {
    for (const entry of entries.filter((entry) => !isInline(entry))) {
      const path = this.#find(folder, entry);
      if (path !== undefined) this.reads.add(path);
    }
  }
}
