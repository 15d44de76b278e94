import { Fleet, type Options } from "kubetaint";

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

const lastRead = new Map<string, { text: string; settings: string; policies: Policy[] }>();

function read(file: string, text: string, options: Options): Policy[] {
  const settings = JSON.stringify(options);
  const last = lastRead.get(file);
  if (last?.text === text && last.settings === settings) return last.policies;
  const fleet = new Fleet(options);
  try {
    fleet.apply(text);
    const policies = fleet.list(KIND) as unknown as Policy[];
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
