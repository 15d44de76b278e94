// Lists the files under a folder that may be manifests, by their names and by what charts and kustomizations say.

import { existsSync, readdirSync, realpathSync } from "node:fs";
import { basename, dirname, isAbsolute, join, relative, resolve } from "node:path";
import { excluder, foldersAbove, GitIgnore } from "./filter.js";
import { KUSTOMIZATION_NAMES, type Kustomization, kustomizationFile, readKustomization } from "./kustomization.js";
import { isFolder, isInside, reason } from "./source.js";

const DATA = /\.(ya?ml|json)$/i;
const HIDDEN = /^(\..*|node_modules)$/s;
const CHART_FILE = /^(Chart\.yaml|requirements\.yaml|values.*)$/s;

export interface Entry {
  file: string;
  /** A `base` lies outside the folder. The roles after it are no manifests. */
  role: "folder" | "base" | "chart" | "kustomization" | "patch";
}

const isChart = (folder: string) => existsSync(join(folder, "Chart.yaml"));
const isTemplates = (folder: string) => basename(folder) === "templates" && isChart(dirname(folder));

export class Walk {
  readonly entries: Entry[] = [];
  readonly failures: string[] = [];
  /** By absolute folder. */
  readonly kustomizations = new Map<string, Kustomization>();
  /** Kustomization files that are not YAML. */
  readonly broken: string[] = [];
  readonly #entered = new Set<string>();
  readonly #isExcluded: ReturnType<typeof excluder>;

  constructor(
    private readonly root: string,
    exclude: string[],
  ) {
    this.#isExcluded = excluder(exclude, root);
    const above = foldersAbove(root);
    this.#enter(root, GitIgnore.above(root), [...above, resolve(root)].some(isTemplates));
    this.#addBases();
    this.#markPatches(above);
  }

  #enter(folder: string, outer: GitIgnore, inTemplates: boolean): void {
    try {
      const real = realpathSync(folder);
      if (this.#entered.has(real)) return;
      this.#entered.add(real);
      const [git, inChart] = [outer.entering(folder), isChart(folder)];
      for (const name of readdirSync(folder).sort()) {
        if (HIDDEN.test(name)) continue;
        const file = join(folder, name);
        const isInner = isFolder(file);
        if (this.#isExcluded(file, isInner) || git.ignores(file, isInner)) continue;
        if (isInner) this.#enter(file, git, inTemplates || isTemplates(file));
        else if (KUSTOMIZATION_NAMES.includes(name) && !inTemplates) this.#addKustomization(file);
        else if (!DATA.test(name)) continue;
        else this.entries.push({ file, role: inTemplates || (inChart && CHART_FILE.test(name)) ? "chart" : "folder" });
      }
    } catch (error) {
      this.failures.push(`cannot read ${folder}: ${reason(error)}`);
    }
  }

  #addKustomization(file: string): void {
    try {
      const found = readKustomization(file);
      if (found) this.kustomizations.set(found.folder, found);
      else this.broken.push(file);
      this.entries.push({ file, role: "kustomization" });
    } catch (error) {
      this.failures.push(`cannot read ${file}: ${reason(error)}`);
    }
  }

  /** The loop also reaches the kustomizations that it adds. */
  #addBases(): void {
    const [seen, bases] = [new Set<string>(), [] as Entry[]];
    for (const { resources } of this.kustomizations.values()) {
      for (const path of resources) {
        const isInner = isFolder(path);
        if (seen.has(path) || isInside(this.root, path) || this.#isExcluded(path, isInner)) continue;
        seen.add(path);
        const shown = isAbsolute(this.root) ? path : relative(".", path);
        const file = isInner ? kustomizationFile(shown) : undefined;
        if (file) this.#addKustomization(file);
        else if (!isInner) bases.push({ file: shown, role: "base" });
      }
    }
    this.entries.unshift(...bases);
  }

  /** A kustomization above the folder may name a patch in it. */
  #markPatches(above: string[]): void {
    const all = [...this.kustomizations.values()];
    for (const file of above.map(kustomizationFile)) {
      try {
        const found = file && readKustomization(file);
        if (found) all.push(found);
      } catch {
        // It was not asked for. Without it, its patches are held to the rules.
      }
    }
    const patches = new Set(all.flatMap((found) => found.patches));
    for (const path of all.flatMap((found) => found.resources)) patches.delete(path);
    for (const entry of this.entries) if (patches.has(resolve(entry.file))) entry.role = "patch";
  }
}
