// Reads files, folders and standard input, and has the kustomizations and charts of a folder rendered.

import { createHash } from "node:crypto";
import { statSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { type Diagnostic, inspect } from "kubetaint";
import { gunzip, isGzip, readBytes, readStream } from "../bytes.js";
import { buildsOf, mixedNote, sourcesOf } from "./builds.js";
import { isManifest } from "./manifest.js";
import { emptyFile, notListed, passedOver } from "./notes.js";
import { type Build, type Part, placeOf, sentenceOf, type Unrendered, unrenderedNotes } from "./part.js";
import { isBlank, isFolder, reason, type SourceFile } from "./source.js";

export interface Files {
  sources: SourceFile[];
  parts: Part[];
  /** The sets of sources that are applied together. */
  builds: Build[];
  unrendered: Unrendered[];
  /** What there is to say about the files themselves. */
  notes: Diagnostic[];
  /** A message for each path that could not be read. */
  failures: string[];
}

export const NO_FILES: Files = {
  sources: [],
  parts: [],
  builds: [{ name: ".", parts: [], sources: [] }],
  unrendered: [],
  notes: [],
  failures: [],
};

export interface Settings {
  exclude?: string[];
  allowNetwork?: boolean;
  /** A folder may hold nothing to read. */
  mayBeEmpty?: boolean;
  /** The caller takes `builds` one at a time, so having several is no fault. */
  keepsBuildsApart?: boolean;
  /** The caller picks its own files out of those in a folder, and nothing is rendered. */
  takesAll?: boolean;
  /** Other input comes beside these paths. */
  hasCompany?: boolean;
}

export const STANDARD_INPUT = "<stdin>";

export const isEmptyMessage = ({ file }: SourceFile): string =>
  `${file === STANDARD_INPUT ? "standard input" : file} is empty; the command that was to write it may have failed`;

/** A `kubectl get` that fails leaves just an empty pipe. */
export function emptyFailures({ failures, unrendered }: Files): string[] {
  const causes = [...failures, ...unrendered.flatMap((own) => (own.severity ? [sentenceOf(own)] : []))];
  return causes.length > 0 ? causes : ["the input is empty, so nothing was checked"];
}

/** Undefined where there is none to be had. Some network drives give every file the inode 0. */
function inodeOf(path: string): string | undefined {
  try {
    const { dev, ino } = statSync(path, { bigint: true });
    return ino === 0n ? undefined : `${dev}:${ino}`;
  } catch {
    return undefined;
  }
}

const unpacked = (file: string, bytes: Uint8Array): SourceFile =>
  isGzip(bytes) ? { file, text: gunzip(bytes), isCompressed: true } : { file, text: bytes };

const holdsTargets = (source: SourceFile) => inspect(source).objects.some(({ role }) => role === "target");

class Reader {
  readonly #parts: Part[] = [];
  readonly #unrendered: Unrendered[] = [];
  readonly #failures: string[] = [];
  readonly #notes: Diagnostic[] = [];
  /** Files and folders by inode, so that each is read once however many links lead to it. */
  readonly #seen = new Set<string>();
  /** A file that is named outright is held to the rules, even if a walk meets it first. */
  readonly #named: Set<string | undefined>;
  /** The folder that parts are named from. */
  readonly #base: string;
  #passedOver = 0;

  constructor(
    paths: string[],
    private readonly settings: Settings,
  ) {
    this.#base = paths.length === 1 ? (paths[0] ?? ".") : ".";
    this.#named = new Set(paths.map(inodeOf));
    this.#named.delete(undefined);
  }

  async read(path: string): Promise<void> {
    if (!this.#isNew(path === "-" ? path : inodeOf(path))) return;
    if (path === "-") await this.#readStandardInput();
    else if (isFolder(path)) await this.#readFolder(path);
    else this.#readNamed(path);
  }

  finish(): Files {
    const [parts, unrendered, { keepsBuildsApart, takesAll, hasCompany }] = [
      this.#parts,
      this.#unrendered,
      this.settings,
    ];
    const sources = takesAll ? parts.flatMap((part) => part.sources) : sourcesOf(parts);
    const builds = takesAll ? [] : buildsOf(parts);
    const notes = [
      ...this.#notes,
      ...unrenderedNotes(unrendered),
      ...(keepsBuildsApart ? [] : mixedNote(builds)),
      ...passedOver(this.#passedOver),
    ];
    // Each command has its own answer for a lone input that is empty.
    const empty = sources.length > 1 || hasCompany ? sources.filter((source) => !source.origin && isBlank(source)) : [];
    return { sources, parts, builds, unrendered, notes, failures: [...this.#failures, ...empty.map(isEmptyMessage)] };
  }

  #isNew(identity: string | undefined): boolean {
    if (identity === undefined) return true;
    if (this.#seen.has(identity)) return false;
    this.#seen.add(identity);
    return true;
  }

  #attempt(path: string, read: () => void): void {
    try {
      read();
    } catch (error) {
      this.#failures.push(`cannot read ${path}: ${reason(error)}`);
    }
  }

  #addNamed(source: SourceFile): void {
    this.#parts.push({ type: "named", name: "", place: "", folder: "", sources: [source] });
  }

  #readNamed(file: string): void {
    this.#attempt(file, () => this.#addNamed(unpacked(file, readBytes(file))));
  }

  async #readStandardInput(): Promise<void> {
    try {
      this.#addNamed(unpacked(STANDARD_INPUT, await readStream(process.stdin)));
    } catch (error) {
      this.#failures.push(`cannot read standard input: ${reason(error)}`);
    }
  }

  async #readFolder(root: string): Promise<void> {
    const { Walk } = await import("./walk.js");
    const { exclude = [], takesAll, allowNetwork = false, mayBeEmpty } = this.settings;
    const walk = new Walk(root, exclude);
    const base = this.#base;
    const count = () => this.#parts.length + this.#failures.length + this.#unrendered.length;
    const before = count();
    let overlaps = false;
    this.#failures.push(...walk.failures);

    const plain: SourceFile[] = [];
    for (const { file, role } of walk.entries) {
      const inode = inodeOf(file);
      if (!this.#isNew(inode)) overlaps = true;
      else if (this.#named.has(inode)) this.#readNamed(file);
      else if (role === "other") this.#passedOver++;
      else if (role === "built" && !takesAll) continue;
      else this.#attempt(file, () => plain.push(...this.#meet(file, role === "unlisted")));
    }
    const parts = plain.map((source): Part => {
      const [folder, place] = [resolve(dirname(source.file)), placeOf(base, dirname(source.file))];
      return { type: "file", name: place, place, folder, sources: [{ ...source, part: folder }] };
    });
    this.#parts.push(...parts);

    if (!takesAll) {
      const { render } = await import("../render/render.js");
      const rendered = await render(walk, parts, { base, allowNetwork });
      const known = new Set(this.#parts.map(({ type, name }) => `${type} ${name}`));
      this.#parts.push(...rendered.parts.filter(({ type, name }) => !known.has(`${type} ${name}`)));
      this.#unrendered.push(...rendered.unrendered);
    }
    if (count() > before || overlaps || mayBeEmpty) return;
    this.#failures.push(
      walk.entries.length > 0
        ? `no manifest in ${root}; name a file to have it read as it is`
        : `no .yaml, .yml or .json file in ${root}`,
    );
  }

  /** Something outside the repository may apply it, so an edit to it is not known to be harmless. */
  #addUnlisted(file: string): void {
    this.#notes.push(notListed(file));
    const [name, digest] = [
      placeOf(this.#base, file),
      () => createHash("sha256").update(readBytes(file)).digest("hex"),
    ];
    this.#unrendered.push({ name, file, cause: "no kustomization lists it", mayBe: ["added", "deleted"], digest });
  }

  #meet(file: string, isUnlisted: boolean): SourceFile[] {
    // A pipe is read only when named: it may never end.
    if (!statSync(file).isFile()) return [];
    const source: SourceFile = { ...unpacked(file, readBytes(file)), origin: "folder" };
    if (this.settings.takesAll) return [source];
    if (isBlank(source)) this.#notes.push(emptyFile(file));
    else if (!isManifest(source.text)) this.#passedOver++;
    else if (isUnlisted && !holdsTargets(source)) this.#addUnlisted(file);
    else return [source];
    return [];
  }
}

/** Reads files, folders and `-` in the order given. */
export async function readPaths(paths: string[], settings: Settings): Promise<Files> {
  const reader = new Reader(paths, settings);
  for (const path of paths) await reader.read(path);
  return reader.finish();
}
