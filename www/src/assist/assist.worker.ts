import { inspect } from "kubetaint";

const MAX_TYPES = 100;

/** Those that the clusters in a text report. */
export function conditionTypes(text: string): string[] {
  const clusters = inspect(text).objects.filter(({ ref }) => ref.kind === "Cluster");
  const types = clusters.flatMap(({ conditions }) => conditions.map(({ type }) => type));
  return [...new Set(types)].filter(Boolean).slice(0, MAX_TYPES);
}
