import { type Explanation, evaluate, Fleet, type Input, parseYaml, type Ref } from "kubetaint";

export interface Condition {
  type: string;
  /** Several when it is reported more than once, and none when it is absent. */
  statuses: string[];
}

const SUBJECT = "condition ";

type Reported = { type?: unknown; status?: unknown }[];
type Parsed = {
  metadata?: { name?: string };
  status?: { conditions?: unknown };
  conditions?: unknown;
  items?: unknown;
};

function stored(input: Input, target: Ref): Parsed | undefined {
  const fleet = new Fleet();
  try {
    fleet.apply(input);
    return fleet.get(target);
  } finally {
    fleet.dispose();
  }
}

function documentsOf(source: unknown): unknown[] {
  const text = (source as { text?: unknown }).text ?? source;
  if (typeof text !== "string" && !ArrayBuffer.isView(text)) return [source];
  try {
    return parseYaml(text as string | Uint8Array);
  } catch {
    return [];
  }
}

/** A fleet takes no bare status and no object without a kind, so these are sought among the parsed documents. */
function bare(input: Input, { name }: Ref): Parsed | undefined {
  const documents = [input].flat().flatMap(documentsOf) as (Parsed | null)[];
  const all = documents.flatMap((document) => (Array.isArray(document?.items) ? document.items : [document]));
  const number = /^\(unnamed(?: (\d+))?\)$/.exec(name);
  if (!number) return all.findLast((object) => object?.metadata?.name === name);
  const isNameless = (object: Parsed | null) =>
    !object?.metadata?.name && evaluate(JSON.stringify(object)).targets.length > 0;
  const nameless = all.filter(isNameless);
  const expected = evaluate(input).targets.filter((target) => target.name.startsWith("(unnamed")).length;
  return nameless.length === expected ? nameless[Number(number[1] ?? 1) - 1] : undefined;
}

function reported(input: Input, target: Ref): Reported {
  const object = stored(input, target) ?? bare(input, target);
  const conditions = object?.status?.conditions ?? object?.conditions ?? object;
  return Array.isArray(conditions) ? conditions : [];
}

/**
 * Those that the target reports, those that a policy or rule looks at, and those `shown` already, so that one made
 * absent can be flipped back. A flip does not change their order.
 */
export function conditionsOf(input: Input, target: Ref, explanation: Explanation, shown: string[]): Condition[] {
  if (!explanation.target) return [];
  const all = new Map(shown.map((type): [string, string[]] => [type, []]));
  for (const condition of reported(input, target)) {
    const type = condition?.type;
    if (typeof type === "string") all.set(type, [...(all.get(type) ?? []), String(condition.status)]);
  }
  for (const { subject, seen } of explanation.steps.flatMap(({ clauses }) => clauses)) {
    if (subject.startsWith(SUBJECT)) all.set(subject.slice(SUBJECT.length), seen);
  }
  return [...all]
    .map(([type, statuses]) => ({ type, statuses }))
    .sort((a, b) => Number(b.type === "Ready") - Number(a.type === "Ready") || a.type.localeCompare(b.type, "en"));
}
