import { explain, Fleet, type Options, parseYaml } from "kubetaint";

export interface Policy {
  metadata: { name: string };
  spec: {
    targetClusters?: object | undefined;
    addOnConditions?: { conditionType: string }[] | null;
    removeOnConditions?: { conditionType: string }[] | null;
    taints: object[];
  };
}

export type Texts = { file: string; text: string }[];

const KIND = "ClusterTaintPolicy";
export const MADE_UP = "kubetaint-probe";

export const toPolicy = (name: string, spec: object) => ({
  apiVersion: "policy.karmada.io/v1alpha1",
  kind: KIND,
  metadata: { name },
  spec,
});

export const toCluster = (conditions: object[]) => ({
  apiVersion: "cluster.karmada.io/v1alpha1",
  kind: "Cluster",
  metadata: { name: MADE_UP },
  status: { conditions },
});

type Parsed = { kind?: unknown; items?: unknown; spec?: Policy["spec"] } | null;

function documentsOf(text: string): Parsed[] {
  try {
    return (parseYaml(text) as Parsed[]).flatMap((document) => document?.items ?? document) as Parsed[];
  } catch {
    return [];
  }
}

/** A fleet takes no object without a kind, though the other operations know a policy by its fields. */
function kindless(text: string, options: Options): Policy[] {
  return documentsOf(text).flatMap((document) => {
    if (!document?.spec?.taints || document.kind) return [];
    const by = explain([document, toCluster([])], MADE_UP, options).steps[0]?.by;
    return by?.type === "policy" ? [{ metadata: { name: by.name }, spec: document.spec }] : [];
  });
}

const lastRead = new Map<string, { text: string; settings: string; policies: Policy[] }>();

function read(file: string, text: string, options: Options): Policy[] {
  const settings = JSON.stringify(options);
  const last = lastRead.get(file);
  if (last?.text === text && last.settings === settings) return last.policies;
  const fleet = new Fleet(options);
  try {
    const isPartial = fleet.apply(text).some(({ code }) => code === "missing-field");
    const policies = [...(fleet.list(KIND) as unknown as Policy[]), ...(isPartial ? kindless(text, options) : [])];
    lastRead.set(file, { text, settings, policies });
    return policies;
  } finally {
    fleet.dispose();
  }
}

/** Each text has a fleet of its own, since one fleet would run every new policy on every cluster. */
export function policiesOf(input: Texts, options: Options): Map<string, Policy> {
  const policies = input.flatMap(({ file, text }) => read(file, text, options));
  return new Map(policies.map((policy) => [policy.metadata.name, policy]));
}

export function conditionsOf({ spec }: Policy): string[] {
  const conditions = [...(spec.addOnConditions ?? []), ...(spec.removeOnConditions ?? [])];
  return [...new Set(conditions.map(({ conditionType }) => conditionType))];
}
