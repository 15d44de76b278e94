// What Argo CD makes of an Application and of an ApplicationSet.

import { existsSync } from "node:fs";
import { join, posix } from "node:path";
import { at, type Fields, isSet, listAt, mappingsIn, textAt, textsAt } from "../repository/fields.js";
import { kustomizationFile } from "../repository/kustomization.js";
import { isChart } from "../repository/walk.js";
import { omit, type Plan, type Surroundings } from "./deployer.js";
import type { Release } from "./helm.js";

/** These say when and how Argo CD applies, and not what. */
const PROCEDURE = ["syncPolicy", "info", "revisionHistoryLimit", "project"];
const APPLIED = ["valueFiles", "values", "valuesObject", "parameters", "releaseName", "ignoreMissingValueFiles"];
const HARMLESS = ["version", "passCredentials", "skipCrds", "skipTests", "skipSchemaValidation"];

const sourcesOf = (spec: unknown) => (isSet(at(spec, "sources")) ? listAt(spec, "sources") : listAt(spec, "source"));

/** `$NAME/` and `/` start at the root of a repository. */
function valueFile(written: string, folder: string | undefined, around: Surroundings): string | undefined {
  const fromRoot = /^(\$[^/]+)?\/(.*)/.exec(written)?.[2];
  const file = fromRoot === undefined ? folder && join(folder, written) : around.find(fromRoot);
  return file && existsSync(file) ? file : undefined;
}

/** The settings of a source that change what its folder gives. No answer depends on an image. */
const editsOf = (source: unknown) => [
  ...Object.keys(omit(at(source, "kustomize"), "images", "version")).map((key) => `kustomize.${key}`),
  ...Object.keys(omit(at(source, "directory"), "recurse"))
    .filter((key) => isSet(at(source, "directory", key)))
    .map((key) => `directory.${key}`),
  ...(at(source, "plugin") ? ["plugin"] : []),
];

function releaseOf(object: Fields, helm: unknown, chart: string, around: Surroundings, unapplied: string[]): Release {
  const values: Release["values"] = [];
  for (const written of textsAt(helm, "valueFiles")) {
    const file = valueFile(written, chart, around);
    if (file) values.push({ file });
    else if (!at(helm, "ignoreMissingValueFiles") || /[*:]/.test(written)) unapplied.push(`values in ${written}`);
  }
  const text = isSet(at(helm, "valuesObject")) ? JSON.stringify(at(helm, "valuesObject")) : textAt(helm, "values");
  if (text) values.push({ text });
  const flags = listAt(helm, "parameters").map((parameter) => {
    const value = String(at(parameter, "value") ?? "");
    const escaped = /^\{.*\}$/s.test(value) ? value : value.replace(/(?<!\\),/g, "\\,");
    return `--set${at(parameter, "forceString") ? "-string" : ""}=${textAt(parameter, "name")}=${escaped}`;
  });
  unapplied.push(...Object.keys(omit(helm, ...APPLIED, ...HARMLESS)).map((key) => `helm.${key}`));
  const name = textAt(helm, "releaseName") ?? textAt(object, "metadata", "name") ?? "";
  return { chart, name, namespace: textAt(object, "spec", "destination", "namespace"), values, flags };
}

export function application(object: Fields, around: Surroundings): Plan {
  const spec = omit(object.spec, ...PROCEDURE);
  const [releases, folders, reads, causes]: [Release[], string[], string[], string[]] = [[], [], [], []];
  for (const source of sourcesOf(spec)) {
    const [path, helm] = [textAt(source, "path"), at(source, "helm")];
    if (at(source, "ref") && !path && !at(source, "chart")) continue;
    const folder = at(source, "chart") ? undefined : around.find(path ?? ".");
    reads.push(...textsAt(helm, "valueFiles").flatMap((written) => valueFile(written, folder, around) ?? []));
    if (!folder) {
      causes.push(`its ${at(source, "chart") ? "chart" : "path"} is not in this repository`);
      continue;
    }
    reads.push(folder, ...textsAt(source, "kustomize", "components").map((component) => join(folder, component)));
    reads.push(
      ...listAt(helm, "fileParameters").flatMap((one) => valueFile(textAt(one, "path") ?? "", folder, around) ?? []),
    );
    const unapplied = editsOf(source);
    if (isChart(folder) && (helm || !kustomizationFile(folder)))
      releases.push(releaseOf(object, helm, folder, around, unapplied));
    else if (isSet(helm)) unapplied.push("helm settings");
    else folders.push(folder);
    if (unapplied.length > 0) causes.push(`kubetaint does not apply its ${unapplied.join(" or ")}`);
  }
  if (causes.length > 0) return { releases, folders, rest: spec, gap: { cause: causes.join(", and "), reads } };
  const sources = sourcesOf(spec).map((source) => omit(source, "helm", "kustomize"));
  return { releases, folders, rest: { ...omit(spec, "source"), sources } };
}

/** Its generators are not run. A folder that its template only points at is compared by itself. */
export function applicationSet(object: Fields, around: Surroundings): Plan {
  const spec = omit(object.spec, ...PROCEDURE);
  const sources = sourcesOf(at(spec, "template", "spec"));
  const generated = (key: string) =>
    mappingsIn(spec.generators).flatMap((one) => listAt(one, key).flatMap((entry) => textsAt(entry, "path")));
  const isEdited = spec.templatePatch || sources.some((one) => isSet(at(one, "helm")) || editsOf(one).length > 0);
  const paths = sources.flatMap((source) => {
    const path = textAt(source, "path");
    const files = textsAt(source, "helm", "valueFiles").flatMap((file) => {
      const fromRoot = /^(\$[^/]+)?\/(.*)/.exec(file)?.[2];
      return fromRoot ?? (path ? posix.join(path, file) : []);
    });
    return [...(path ? [path] : []), ...files];
  });
  const directories = generated("directories");
  // What a placeholder or a wildcard stands for may be anything in the folder before it.
  const reads = [...generated("files"), ...(isEdited ? [...directories, ...paths] : [])]
    .filter((path) => !path.startsWith("{{") || directories.length === 0)
    .flatMap((path) => around.find(path.replace(/[^/]*(\{\{|\*).*/s, "") || ".") ?? []);
  return { releases: [], folders: [], rest: spec, gap: { cause: "kubetaint does not run its generators", reads } };
}
