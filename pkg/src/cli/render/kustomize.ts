// Builds a kustomization with `kustomize build`, or else `kubectl kustomize`.

import { realpathSync, writeFileSync } from "node:fs";
import { join, relative, resolve } from "node:path";
import { at, type Fields, fieldsOf, isSet, textAt } from "../repository/fields.js";
import type { Kustomization } from "../repository/kustomization.js";
import { documentsOf } from "../repository/manifest.js";
import { inScratch, NotRendered, needsNetwork, runTool } from "./tools.js";

const ORIGIN = "config.kubernetes.io/origin";

/** Takes the annotation off the object. A generated or remote object has no file. */
function takeOrigin(object: Fields, scratch: string): string | undefined {
  const [metadata, annotations] = [fieldsOf(object.metadata), fieldsOf(at(object, "metadata", "annotations"))];
  const [origin] = documentsOf(Buffer.from(textAt(annotations, ORIGIN) ?? "")) ?? [];
  delete annotations[ORIGIN];
  if (!isSet(annotations)) delete metadata.annotations;
  const path = textAt(origin, "path");
  return path && !at(origin, "repo") ? resolve(scratch, path) : undefined;
}

/** Each object, with the real path of the file that it came from. A mere list of files needs no tool. */
export async function kustomize(
  { folder, remote, unreadable, inflatesCharts, isList }: Kustomization,
  allowNetwork: boolean,
  shown: (path: string) => string,
): Promise<{ object: Fields; path: string | undefined }[] | "as listed"> {
  if (unreadable[0]) throw new NotRendered(`${shown(unreadable[0])} is missing, or is not YAML`);
  if (remote[0] && !allowNetwork) throw needsNetwork(remote[0]);
  return inScratch(async (scratch) => {
    // Only a kustomization can ask for origins, so one is put around the user's.
    const wrapper = { resources: [relative(scratch, realpathSync(folder))], buildMetadata: ["originAnnotations"] };
    writeFileSync(join(scratch, "kustomization.yaml"), JSON.stringify(wrapper));
    // As under Flux, a kustomization may name files outside its folder.
    const words = [scratch, "--load-restrictor=LoadRestrictionsNone", ...(inflatesCharts ? ["--enable-helm"] : [])];
    const output =
      (await runTool("kustomize", ["build", ...words], scratch)) ??
      (await runTool("kubectl", ["kustomize", ...words], scratch));
    if (!output && isList && remote.length === 0) return "as listed";
    if (!output) throw new NotRendered("neither kustomize nor kubectl is on PATH");
    const documents = documentsOf(output);
    if (!documents) throw new NotRendered("what kustomize printed is not YAML");
    return documents
      .filter(isSet)
      .map(fieldsOf)
      .map((object) => ({ object, path: takeOrigin(object, scratch) }));
  });
}
