// Finds the deployers among some parts, and works out what each asks for.

import { readFileSync } from "node:fs";
import { type Fields, mappingsIn, textAt } from "../repository/fields.js";
import type { Part, Unrendered } from "../repository/part.js";
import { application, applicationSet } from "./argo.js";
import { DEPLOYER_KIND, objectsIn, omit, type Plan, type Surroundings, typeOf } from "./deployer.js";
import { digestOf, filesUnder } from "./digest.js";
import { helmRelease, kustomization } from "./flux.js";

const remoteChart = (object: Fields): Plan => ({
  releases: [],
  folders: [],
  rest: object.spec,
  gap: { cause: "its chart is not in this repository", reads: [] },
});

const PLANNERS = new Map<string, (object: Fields, around: Surroundings) => Plan>([
  ["helm.toolkit.fluxcd.io/HelmRelease", helmRelease],
  ["kustomize.toolkit.fluxcd.io/Kustomization", kustomization],
  ["argoproj.io/Application", application],
  ["argoproj.io/ApplicationSet", applicationSet],
  ["helm.cattle.io/HelmChart", remoteChart],
]);

const REFERRED = /^(ConfigMap|Secret|Bucket|HelmChart|\w+Repository)$/;

export interface Deployment extends Pick<Plan, "releases" | "folders"> {
  /** The part that holds the deployer. */
  part: Part;
  name: string;
  unrendered: Unrendered[];
}

/** `find` is given a path and the folder of the part that names it. */
export function deploymentsIn(
  parts: Part[],
  find: (path: string, from: string) => string | undefined,
  base: string,
): Deployment[] {
  function named(among: Part[], kind: string, name: string): Fields[] {
    const objects = among.flatMap(({ sources }) => sources.flatMap((source) => objectsIn(source, name)));
    return objects.filter((object) => object.kind === kind && textAt(object, "metadata", "name") === name);
  }

  function deployment(object: Fields, part: Part, file: string): Deployment[] {
    const [namespace, own] = ["namespace", "name"].map((key) => textAt(object, "metadata", key));
    const objects = (kind: string, name: string) => {
      const near = named(
        parts.filter(({ place }) => place === part.place),
        kind,
        name,
      );
      return near.length > 0 ? near : named(parts, kind, name);
    };
    const plan = PLANNERS.get(typeOf(object))?.(object, { find: (path) => find(path, part.folder), objects });
    if (!plan) return [];
    const { releases, folders, rest, gap } = plan;
    const name = `${object.kind} ${namespace ? `${namespace}/` : ""}${own}${part.place && ` in ${part.place}`}`;

    /** Also of the objects that it refers to, such as its source and the ConfigMaps of its values. */
    function digest(): string {
      const referred = mappingsIn(rest).flatMap(({ kind, name }) =>
        typeof kind === "string" && typeof name === "string" && REFERRED.test(kind) ? objects(kind, name) : [],
      );
      const contents = referred.map((one) => [
        omit(one, "metadata", "status", "spec"),
        omit(one.spec, "interval", "timeout"),
      ]);
      const files = filesUnder(gap?.reads ?? []).filter(
        (one) => !gap?.holding || readFileSync(one).includes(gap.holding),
      );
      return digestOf([rest, contents], files, base);
    }
    const unknown = gap
      ? { cause: gap.cause, severity: "info" as const }
      : { cause: "kubetaint does not follow what it deploys from where, or to where", mayBe: ["added" as const] };
    return [{ part, name, releases, folders, unrendered: [{ name, file, digest, ...unknown }] }];
  }

  return parts.flatMap((part) =>
    part.sources.flatMap((source) =>
      objectsIn(source, DEPLOYER_KIND).flatMap((object) =>
        deployment(object, part, (source.rendered?.from ?? source).file),
      ),
    ),
  );
}
