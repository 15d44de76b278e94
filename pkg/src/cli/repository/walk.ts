// Lists what a folder holds: its kustomizations, its charts, and the files that may be manifests.

import { existsSync, readdirSync, realpathSync } from "node:fs";
import { basename, dirname, isAbsolute, join, relative, resolve } from "node:path";
import { excluder, foldersAbove, GitIgnore } from "./filter.js";
import { KUSTOMIZATION_NAMES, Kustomization, kustomizationFile } from "./kustomization.js";
import { isFolder, reason } from "./source.js";

const DATA = /\.(ya?ml|json)(\.gz)?$|^[^.]+\.gz$/i;
const HIDDEN = /^(\..*|node_modules|cue\.mod)$/s;
const CHART_FILE = /^(Chart\.yaml|requirements\.yaml|values.*)$/s;
/** The sources of tools that are not run. */
const PROGRAM = /\.(jsonnet|libsonnet|cue)$|^helmfile.*\.(ya?ml|gotmpl)$/;

export interface Entry {
  file: string;
  /** A tool reads what is `built`. An `unlisted` file lies among those of a kustomization, which does not name it. */
  role: "plain" | "built" | "unlisted" | "other";
}

export const isChart = (folder: string): boolean => existsSync(join(folder, "Chart.yaml"));
const isChartsOwn = (folder: string) => ["templates", "charts"].includes(basename(folder)) && isChart(dirname(folder));

/** The paths of `entries` and `programs` start as `root` does, and the others are absolute. */
export class Walk {
  readonly entries: Entry[] = [];
  readonly programs: string[] = [];
  readonly failures: string[] = [];
  readonly folders: string[] = [];
  readonly kustomizations: Kustomization[] = [];
  /** Without those that lie in another chart. */
  readonly charts: string[] = [];
  readonly isExcluded: ReturnType<typeof excluder>;
  readonly #entered = new Set<string>();

  constructor(
    readonly root: string,
    exclude: string[],
  ) {
    this.isExcluded = excluder(exclude, root);
    const above = foldersAbove(root);
    const inTemplates = [...above, resolve(root)].some(
      (folder) => isChartsOwn(folder) && basename(folder) !== "charts",
    );
    this.#enter(root, GitIgnore.above(root), inTemplates);
    this.#assignRoles(above);
  }

  /** A path as the user would write it. */
  shown(path: string): string {
    return isAbsolute(this.root) ? path : relative(".", path) || ".";
  }

  #enter(folder: string, outer: GitIgnore, isInChart: boolean): void {
    try {
      const real = realpathSync(folder);
      if (this.#entered.has(real)) return;
      this.#entered.add(real);
      this.folders.push(resolve(folder));
      const [git, hasChart] = [outer.entering(folder), isChart(folder)];
      for (const name of readdirSync(folder).sort()) {
        if (HIDDEN.test(name)) continue;
        const file = join(folder, name);
        const isInner = isFolder(file);
        if (this.isExcluded(file, isInner) || git.ignores(file, isInner)) continue;
        if (isInner) this.#enter(file, git, isInChart || isChartsOwn(file));
        else if (isInChart || (hasChart && CHART_FILE.test(name))) {
          if (name === "Chart.yaml" && !isInChart) this.charts.push(resolve(folder));
          if (DATA.test(name)) this.entries.push({ file, role: "built" });
        } else if (KUSTOMIZATION_NAMES.includes(name)) {
          if (file === kustomizationFile(folder)) this.kustomizations.push(new Kustomization(resolve(folder)));
        } else if (PROGRAM.test(name)) this.programs.push(file);
        else if (DATA.test(name)) this.entries.push({ file, role: "plain" });
        else if (/\.gz$/i.test(name)) this.entries.push({ file, role: "other" });
      }
    } catch (error) {
      this.failures.push(`cannot read ${folder}: ${reason(error)}`);
    }
  }

  /** A kustomization above the folder is not built, but may name a patch in it. */
  #assignRoles(above: string[]): void {
    const outer = above.filter(kustomizationFile).map((folder) => new Kustomization(folder));
    const patches = new Set(outer.flatMap(({ reads, resources }) => [...reads].filter((file) => !resources.has(file))));
    const read = new Set(this.kustomizations.flatMap(({ reads }) => [...reads]));
    // Of a kustomization that cannot be read, it is not known what it lists.
    const sound = this.kustomizations.filter(({ file, unreadable }) => !unreadable.includes(file));
    const owned = new Set(sound.flatMap(({ folder, resources }) => [folder, ...[...resources].map(dirname)]));
    for (const entry of this.entries.filter(({ role }) => role === "plain")) {
      const path = resolve(entry.file);
      if (read.has(path)) entry.role = "built";
      else if (patches.has(path)) entry.role = "other";
      else if (owned.has(dirname(path))) entry.role = "unlisted";
    }
  }
}
