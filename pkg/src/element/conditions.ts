import { type Explanation, Fleet, type Input, type Ref } from "kubetaint";

export interface Condition {
  type: string;
  /** Several when it is reported more than once, and none when it is absent. */
  statuses: string[];
}

const SUBJECT = "condition ";

function reported(input: Input, target: Ref): { type?: unknown; status?: unknown }[] {
  const fleet = new Fleet();
  try {
    fleet.apply(input);
    const conditions = fleet.get(target)?.status?.conditions;
    return Array.isArray(conditions) ? conditions : [];
  } finally {
    fleet.dispose();
  }
}

/** Those that the target reports, and those that a policy or rule looks at. A flip does not change their order. */
export function conditionsOf(input: Input, target: Ref, { steps }: Explanation): Condition[] {
  const all = new Map<string, string[]>();
  for (const condition of reported(input, target)) {
    const type = condition?.type;
    if (typeof type === "string") all.set(type, [...(all.get(type) ?? []), String(condition.status)]);
  }
  for (const { subject, seen } of steps.flatMap(({ clauses }) => clauses)) {
    if (subject.startsWith(SUBJECT)) all.set(subject.slice(SUBJECT.length), seen);
  }
  return [...all]
    .map(([type, statuses]) => ({ type, statuses }))
    .sort((a, b) => Number(b.type === "Ready") - Number(a.type === "Ready") || a.type.localeCompare(b.type, "en"));
}
