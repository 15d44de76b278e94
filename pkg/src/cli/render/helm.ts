// Renders a local chart with `helm template`.

import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { kinds } from "kubetaint";
import { type Fields, fieldsOf, isSet, listAt, textAt } from "../repository/fields.js";
import { documentsOf } from "../repository/manifest.js";
import { isChart } from "../repository/walk.js";
import { inScratch, NotRendered, needsNetwork, runTool } from "./tools.js";

export interface Release {
  chart: string;
  name: string;
  namespace?: string | undefined;
  /** Files by absolute path, and YAML. The later overrides the earlier. */
  values: ({ file: string } | { text: string })[];
  /** Such as `--set=replicas=2`. */
  flags: string[];
}

function fieldsIn(chart: string, name: string): Fields {
  const file = join(chart, name);
  return fieldsOf(existsSync(file) ? documentsOf(readFileSync(file))?.[0] : undefined);
}

export const isLibrary = (chart: string): boolean => fieldsIn(chart, "Chart.yaml").type === "library";

export const defaultRelease = (chart: string): Release => {
  const name = (textAt(fieldsIn(chart, "Chart.yaml"), "name") ?? "").toLowerCase().replace(/[^a-z0-9]+/g, "-");
  return { chart, name: name.slice(0, 53).replace(/^-|-$/g, "") || "release", values: [], flags: [] };
};

function dependenciesOf(chart: string) {
  const held = existsSync(join(chart, "charts")) ? readdirSync(join(chart, "charts")) : [];
  const entries = ["Chart.yaml", "requirements.yaml"].flatMap((file) => listAt(fieldsIn(chart, file), "dependencies"));
  return entries.map((entry) => {
    const [name = "", repository = "", version = "*"] = ["name", "repository", "version"].map((key) =>
      textAt(entry, key),
    );
    const isHeld = held.some(
      (file) => file === name || (file.startsWith(name) && /^-v?\d.*\.tgz$/.test(file.slice(name.length))),
    );
    const folder = repository.startsWith("file://") ? resolve(chart, repository.slice("file://".length)) : undefined;
    return { name, repository, version, isHeld, folder };
  });
}

/** A chart's folder, and those of the local charts that it depends on. */
export function foldersOf(chart: string): string[] {
  const folders = new Set([chart]);
  for (const own of folders) for (const { folder } of dependenciesOf(own)) if (folder) folders.add(folder);
  return [...folders];
}

async function helm(words: string[], scratch: string): Promise<Buffer> {
  const output = await runTool("helm", words, scratch);
  if (!output) throw new NotRendered("helm is not on PATH");
  return output;
}

/** A chart that lacks a dependency is completed in a copy, so that nothing is written among the user's files. */
async function completed(
  chart: string,
  copy: string,
  allowNetwork: boolean,
  scratch: string,
  above: string[],
): Promise<string> {
  const lacking = dependenciesOf(chart).filter(({ isHeld, repository }) => !isHeld && repository);
  if (above.includes(chart)) throw new NotRendered("its dependencies form a cycle");
  if (lacking.length === 0 && above.length === 0) return chart;
  cpSync(chart, copy, { recursive: true, dereference: true, filter: (path) => basename(path) !== ".git" });
  const charts = join(copy, "charts");
  mkdirSync(charts, { recursive: true });
  for (const [index, { name, repository, version, folder }] of lacking.entries()) {
    if (folder && !isChart(folder)) throw new NotRendered(`its dependency ${repository} is missing`);
    if (folder) await completed(folder, join(charts, `local-${index}`), allowNetwork, scratch, [...above, chart]);
    else if (!allowNetwork) throw needsNetwork(`the chart ${name} from ${repository}`);
    else {
      const where = repository.startsWith("oci://")
        ? ["--", `${repository}/${name}`]
        : [`--repo=${repository}`, "--", name];
      await helm(["pull", `--version=${version}`, `--destination=${charts}`, ...where], scratch);
    }
  }
  return copy;
}

/** Each object, with the path of its template. */
export function template(release: Release, allowNetwork: boolean): Promise<{ object: Fields; path: string }[]> {
  const { chart, name, namespace, values, flags } = release;
  return inScratch(async (scratch) => {
    const files = values.map((own, index) => {
      if ("file" in own) return own.file;
      writeFileSync(join(scratch, `values-${index}.yaml`), own.text);
      return join(scratch, `values-${index}.yaml`);
    });
    const words = [
      ...["template", "--skip-tests", `--namespace=${namespace ?? "default"}`],
      // A schema may refer to others on the network.
      ...(allowNetwork ? [] : ["--skip-schema-validation"]),
      // The flag takes a list, which is written as CSV.
      ...files.map((file) => `--values="${file.replaceAll('"', '""')}"`),
      ...[...flags, "--", name, await completed(chart, join(scratch, "chart"), allowNetwork, scratch, [])],
    ];
    const output = String(await helm(words, scratch));
    const known = kinds().flatMap((own) => [own, ...own.related]);
    const clusterWide = new Set(known.flatMap(({ kind, namespaced }) => (namespaced ? [] : [kind])));
    return output.split(/^---\r?\n(?=# Source: )/m).flatMap((text) => {
      const path = join(chart, /^# Source: [^/]*\/(.*)/.exec(text)?.[1] ?? "Chart.yaml");
      const documents = documentsOf(Buffer.from(text));
      if (!documents) throw new NotRendered(`what helm printed for ${basename(path)} is not YAML`);
      return documents
        .filter(isSet)
        .map(fieldsOf)
        .map((object) => {
          // helm gives the release's namespace only as it installs.
          if (namespace && !clusterWide.has(String(object.kind))) fieldsOf(object.metadata).namespace ||= namespace;
          return { object, path };
        });
    });
  });
}
