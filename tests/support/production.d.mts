export function production(
  nodes: number,
  seed?: number,
  options?: { lean?: boolean },
): Iterable<import("../../bench/estates.mjs").Fields>;
