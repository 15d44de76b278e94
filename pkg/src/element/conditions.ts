import type { Explanation, SeenCondition } from "kubetaint";

/**
 * Those of the explanation, and those `shown` already, so that one made absent can be flipped back. A flip does not
 * change their order.
 */
export function conditionsOf({ target, conditions }: Explanation, shown: string[]): SeenCondition[] {
  if (!target) return [];
  const absent = shown.filter((type) => !conditions.some((condition) => condition.type === type));
  return [...conditions, ...absent.map((type) => ({ type, statuses: [] }))].sort(
    (a, b) => Number(b.type === "Ready") - Number(a.type === "Ready") || a.type.localeCompare(b.type, "en"),
  );
}
