// What Flux makes of a HelmRelease and of a Kustomization.

import { join } from "node:path";
import { at, type Fields, isSet, listAt, textAt, textsAt } from "../repository/fields.js";
import { isChart } from "../repository/walk.js";
import { omit, type Plan, type Surroundings } from "./deployer.js";
import type { Release } from "./helm.js";

/** These say when and how Flux applies, and not what. */
const PROCEDURE = [
  ...["interval", "retryInterval", "timeout", "dependsOn", "wait", "healthChecks", "healthCheckExprs", "prune"],
  ...["install", "upgrade", "rollback", "uninstall", "test", "maxHistory", "driftDetection"],
];

/** Undefined if the repository does not show them, as with a Secret that is encrypted or made elsewhere. */
function valuesFrom(reference: unknown, around: Surroundings): string | undefined {
  const [kind = "", name = "", key = "values.yaml"] = ["kind", "name", "valuesKey"].map((own) =>
    textAt(reference, own),
  );
  const [holder, ...others] = around.objects(kind, name);
  if (!holder || others.length > 0 || holder.sops) return undefined;
  const data = textAt(holder, "data", key);
  const decoded = kind === "Secret" && data ? Buffer.from(data, "base64").toString() : data;
  return textAt(holder, "stringData", key) ?? decoded;
}

export function helmRelease(object: Fields, around: Surroundings): Plan {
  const spec = omit(object.spec, ...PROCEDURE);
  const written = at(spec, "chart", "spec");
  const path = textAt(written, "chart");
  const chart = path && textAt(written, "sourceRef", "kind") !== "HelmRepository" ? around.find(path) : undefined;
  if (!chart || !isChart(chart)) {
    return { releases: [], folders: [], rest: spec, gap: { cause: "its chart is not in this repository", reads: [] } };
  }

  const [own = "", target] = [textAt(object, "metadata", "name"), textAt(spec, "targetNamespace")];
  const name = textAt(spec, "releaseName") ?? (target ? `${target}-${own}` : own).slice(0, 53).replace(/-$/, "");
  const namespace = target ?? textAt(object, "metadata", "namespace");
  const release: Release = { chart, name, namespace, values: [], flags: [] };
  const unapplied = isSet(spec.postRenderers) ? ["postRenderers"] : [];
  for (const listed of [...textsAt(written, "valuesFile"), ...textsAt(written, "valuesFiles")]) {
    const file = around.find(listed);
    if (file) release.values.push({ file });
    else if (!at(written, "ignoreMissingValuesFiles")) unapplied.push(`values in ${listed}`);
  }
  // Under Flux these files take the place of the chart's values.yaml, which helm always reads.
  const hasDefaults = release.values.some((one) => "file" in one && one.file === join(chart, "values.yaml"));
  if (release.values.length > 0 && !hasDefaults) unapplied.push("valuesFiles without the chart's values.yaml");
  for (const reference of listAt(spec, "valuesFrom")) {
    const [text, targetPath] = [valuesFrom(reference, around), textAt(reference, "targetPath")];
    if (text === undefined) unapplied.push(`values from ${textAt(reference, "kind")} ${textAt(reference, "name")}`);
    else if (targetPath) release.flags.push(`--set=${targetPath}=${text}`);
    else release.values.push({ text });
  }
  release.values.push({ text: JSON.stringify(spec.values ?? {}) });

  const plan = { releases: [release], folders: [] };
  if (unapplied.length === 0) return { ...plan, rest: omit(spec, "values", "valuesFrom") };
  const reads = [chart, ...release.values.flatMap((one) => ("file" in one ? [one.file] : []))];
  return { ...plan, rest: spec, gap: { cause: `kubetaint does not apply its ${unapplied.join(" or ")}`, reads } };
}

const EDITS = ["patches", "patchesStrategicMerge", "patchesJson6902", "components", "postBuild"];

export function kustomization(object: Fields, around: Surroundings): Plan {
  const spec = omit(object.spec, ...PROCEDURE);
  const folder = around.find(textAt(spec, "path") ?? ".");
  const plan = { releases: [], folders: folder ? [folder] : [], rest: spec };
  if (!folder) return { ...plan, gap: { cause: "its path is not in this repository", reads: [] } };
  const edits = EDITS.filter((key) => isSet(spec[key]));
  // No answer depends on an image.
  if (edits.length === 0) return { ...plan, rest: omit(spec, "images") };
  const reads = [folder, ...textsAt(spec, "components").map((component) => join(folder, component))];
  const cause = `kubetaint does not apply its ${edits.join(" or ")}`;
  return { ...plan, gap: { cause, reads, ...(edits.join() === "postBuild" && { holding: "${" }) } };
}
