// Renders the kustomizations and charts of a folder, and names what cannot be rendered.

import { existsSync, readFileSync, realpathSync } from "node:fs";
import { basename, dirname, extname, join, normalize, resolve, sep } from "node:path";
import { foldersAbove } from "../repository/filter.js";
import { Kustomization, kustomizationFile } from "../repository/kustomization.js";
import { type Part, placeOf, type Unrendered } from "../repository/part.js";
import { isInside, reason, type SourceFile } from "../repository/source.js";
import { isChart, type Walk } from "../repository/walk.js";
import { digestOf, filesUnder } from "./digest.js";
import { defaultRelease, foldersOf, isLibrary, type Release, template } from "./helm.js";
import { kustomize } from "./kustomize.js";
import { sourcesFrom } from "./output.js";
import { deploymentsIn } from "./plans.js";
import { NotRendered } from "./tools.js";

interface Settings {
  /** The folder that names are given from. */
  base: string;
  allowNetwork: boolean;
}

/** One run of a tool. */
interface Job {
  part: Part;
  unrendered: Unrendered[];
}

/** Charts may deploy charts, as in an app of apps, but not for ever. */
const MOST_ROUNDS = 8;

class Renderer {
  readonly #jobs = new Map<string, Promise<Job>>();
  readonly #releases: Release[] = [];
  readonly #files = new Map<string, SourceFile>();

  constructor(
    private readonly walk: Walk,
    private readonly settings: Settings,
  ) {}

  async run(plain: Part[]): Promise<{ parts: Part[]; unrendered: Unrendered[] }> {
    const { kustomizations, charts } = this.walk;
    const included = new Set(kustomizations.flatMap(({ folders }) => [...folders].slice(1)));
    const tops = kustomizations.filter(({ folder, isComponent }) => !included.has(folder) && !isComponent);
    const reached = new Set(tops.flatMap(({ folders }) => [...folders]));
    // Kustomizations that include each other have no top, and kustomize says so.
    const cyclic = kustomizations.filter(({ folder, isComponent }) => !reached.has(folder) && !isComponent);
    for (const top of [...tops, ...cyclic]) this.#kustomize(top.folder);

    const subcharts = new Set(charts.flatMap((chart) => foldersOf(chart).slice(1)));
    const own = charts.filter((chart) => !subcharts.has(chart) && !isLibrary(chart));
    const isNamed = (chart: string) => this.#releases.some((release) => release.chart === chart);
    const defaults = new Map<string, Promise<Job>>();
    for (let round = 1; ; round++) {
      const started = this.#jobs.size + defaults.size;
      const jobs = await Promise.all(this.#jobs.values());
      const unnamed = await Promise.all([...defaults].flatMap(([chart, job]) => (isNamed(chart) ? [] : [job])));
      const parts = [...jobs, ...unnamed].map(({ part }) => part);
      const deployments = deploymentsIn(
        [...plain, ...parts],
        (path, from) => this.#find(path, from),
        this.settings.base,
      );
      for (const { part, name, releases, folders } of deployments) {
        const isOurs = (folder: string) => isInside(this.walk.root, folder) && !this.walk.isExcluded(folder, true);
        for (const folder of folders) if (isOurs(folder) && kustomizationFile(folder)) this.#kustomize(folder);
        for (const [index, release] of releases.entries()) {
          const title = index > 0 ? `source ${index + 1} of ${name}` : name;
          if (this.#jobs.has(title) || this.walk.isExcluded(release.chart, true)) continue;
          this.#releases.push(release);
          this.#jobs.set(title, this.#template(release, title, part));
        }
      }
      for (const chart of own.filter((one) => !isNamed(one) && !defaults.has(one))) {
        const place = this.#place(chart);
        defaults.set(chart, this.#template(defaultRelease(chart), `the chart ${place}`, { place, folder: chart }));
      }
      if (this.#jobs.size + defaults.size === started) {
        const unrendered = [...jobs, ...unnamed, ...deployments].flatMap((one) => one.unrendered);
        return { parts, unrendered: [...unrendered, ...this.#unread()] };
      }
      if (round > MOST_ROUNDS) throw new Error(`the charts in ${this.walk.root} deploy each other without end`);
    }
  }

  #place(path: string): string {
    return placeOf(this.settings.base, path);
  }

  /** The root of the repository may lie above the folder, or in it. Flux may also cut an artifact out of any folder. */
  #find(written: string, from: string): string | undefined {
    const [root, path] = [resolve(this.walk.root), normalize(`./${written}/.`)];
    const roots = [root, ...this.walk.folders.filter((folder) => isInside(folder, from))];
    const inner = roots.map((folder) => join(folder, path)).find((one) => existsSync(one));
    if (inner) return inner;
    const repository = foldersAbove(root);
    for (let above = root; above !== dirname(above) && !existsSync(join(above, ".git")); ) {
      above = dirname(above);
      const found = join(above, path);
      const isNear = repository.includes(above) || isInside(root, found) || isChart(found) || isChart(dirname(found));
      if (isNear && existsSync(found)) return found;
    }
    return this.walk.folders.find((folder) => folder.endsWith(sep + path));
  }

  #file(path: string): SourceFile {
    const origin = isInside(this.walk.root, path) ? "folder" : "base";
    const source = this.#files.get(path) ?? { file: this.walk.shown(path), text: readFileSync(path), origin };
    this.#files.set(path, source);
    return source;
  }

  #failure(error: unknown, name: string, file: string, data: unknown, reads: Iterable<string>): Unrendered {
    const [said, severity] =
      error instanceof NotRendered ? [error.message, error.severity] : [reason(error), "warning" as const];
    // The cause reads the same wherever the repository is checked out.
    const cause = said.replaceAll(realpathSync(this.settings.base) + sep, "");
    const digest = () => digestOf(data, filesUnder(reads), this.settings.base);
    return { name, file: this.walk.shown(file), cause, severity, digest };
  }

  #kustomize(folder: string): void {
    if (!this.#jobs.has(folder)) this.#jobs.set(folder, this.#build(new Kustomization(folder)));
  }

  async #build(kustomization: Kustomization): Promise<Job> {
    const { folder, file, resources, reads } = kustomization;
    const [name, listed] = [this.#place(folder), [] as SourceFile[]];
    const part = { type: "kustomization", name, place: name, folder, listed } as const;
    const isKept = (path: string) => !this.walk.isExcluded(path, false);
    try {
      // Two bases may rename one object, so unbuilt files are no duplicates of each other.
      for (const path of [...resources].filter(isKept)) listed.push({ ...this.#file(path), part: path });
      const paths = new Map(
        [...resources].flatMap((path) => [
          [realpathSync(path), path],
          [path, path],
        ]),
      );
      const output = await kustomize(kustomization, this.settings.allowNetwork, (path) => this.#place(path));
      if (output === "as listed") return { part: { ...part, sources: listed }, unrendered: [] };
      const rendered = output
        .map(({ object, path = "" }) => ({
          object,
          path: paths.get(existsSync(path) ? realpathSync(path) : "") ?? file,
        }))
        .filter(({ path }) => isKept(path))
        .map(({ object, path }) => ({ object, from: this.#file(path) }));
      return { part: { ...part, sources: sourcesFrom(rendered, name, false) }, unrendered: [] };
    } catch (error) {
      const unrendered = [this.#failure(error, `the kustomization ${name}`, file, null, reads)];
      return { part: { ...part, sources: listed, isUnbuilt: true }, unrendered };
    }
  }

  async #template(release: Release, name: string, { place, folder }: Pick<Part, "place" | "folder">): Promise<Job> {
    const [part, chartFile] = [{ type: "release", name, place, folder } as const, join(release.chart, "Chart.yaml")];
    try {
      const output = await template(release, this.settings.allowNetwork);
      const rendered = output.map(({ object, path }) => ({
        object,
        from: this.#file(existsSync(path) ? path : chartFile),
      }));
      return { part: { ...part, sources: sourcesFrom(rendered, name, true) }, unrendered: [] };
    } catch (error) {
      const data = { ...release, chart: "", values: release.values.filter((one) => "text" in one) };
      const unrendered = [this.#failure(error, name, chartFile, data, [release.chart, ...valueFilesOf(release)])];
      return { part: { ...part, sources: [], isUnbuilt: true }, unrendered };
    }
  }

  /** Files that some tool outside the repository may well read. */
  #unread(): Unrendered[] {
    const { entries, programs, charts, kustomizations } = this.walk;
    const used = new Set([
      ...this.#releases.flatMap(valueFilesOf),
      ...kustomizations.flatMap(({ reads }) => [...reads]),
    ]);
    const isValues = (file: string) =>
      /values.*\.ya?ml$/.test(basename(file)) || (/\.ya?ml$/.test(file) && basename(dirname(file)) === "values");
    const isDefault = (file: string) => basename(file) === "values.yaml" && isChart(dirname(file));
    const isTemplate = (file: string) => charts.some((chart) => isInside(join(chart, "templates"), file));
    const values = entries
      .map(({ file }) => resolve(file))
      .filter((file) => isValues(file) && !isDefault(file) && !isTemplate(file) && !used.has(file))
      .filter((file) => !/^(apiVersion|kind):/m.test(readFileSync(file, "utf8")));
    const entry = (path: string, name: string, files: string[], cause: string): Unrendered => ({
      name,
      file: this.walk.shown(resolve(path)),
      cause,
      digest: () => digestOf(null, files, this.settings.base),
    });
    // A program may have hundreds of files, so those under one folder count as one.
    const folders = new Set(programs.map((file) => dirname(file)));
    const tops = [...folders].filter((one) => ![...folders].some((outer) => outer !== one && isInside(outer, one)));
    const program = (top: string): Unrendered => {
      const files = programs.filter((file) => isInside(top, file));
      const name = `the ${extname(files[0] ?? "")} source in ${this.#place(top)}`;
      return { ...entry(top, name, files, "kubetaint runs only kustomize and helm"), severity: "info" };
    };
    return [
      ...values.map(
        (file): Unrendered => ({
          ...entry(file, this.#place(file), [file], "no release of a local chart names these values"),
          mayBe: ["added"],
        }),
      ),
      ...tops.map(program),
    ];
  }
}

const valueFilesOf = ({ values }: Release) => values.flatMap((one) => ("file" in one ? [one.file] : []));

export const render = (walk: Walk, plain: Part[], settings: Settings) => new Renderer(walk, settings).run(plain);
