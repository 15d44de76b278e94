import { evaluate, Fleet, parseYaml } from "kubetaint";

type Reporter = { status?: { conditions?: unknown }; conditions?: unknown } | null;

const MAX_TYPES = 100;

function stored(text: string): Reporter[] {
  const fleet = new Fleet();
  try {
    fleet.apply(text);
    return fleet.list("Cluster") as Reporter[];
  } finally {
    fleet.dispose();
  }
}

/** A fleet takes no bare status. */
function bare(text: string): Reporter[] {
  const isCluster = (document: unknown) => evaluate(JSON.stringify(document)).targets[0]?.kind === "Cluster";
  try {
    return parseYaml(text).filter(isCluster) as Reporter[];
  } catch {
    return [];
  }
}

/** Those that the clusters in a text report. */
export function conditionTypes(text: string): string[] {
  const hasBare = evaluate(text).targets.some(({ name }) => name.startsWith("(unnamed"));
  const types = [...stored(text), ...(hasBare ? bare(text) : [])].flatMap((cluster) => {
    const conditions = cluster?.status?.conditions ?? cluster?.conditions ?? cluster;
    return Array.isArray(conditions) ? conditions.map((condition) => condition?.type) : [];
  });
  return [...new Set(types)].filter((type) => typeof type === "string").slice(0, MAX_TYPES);
}
