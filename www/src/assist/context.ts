import type { Text } from "@codemirror/state";
import { type Field, KIND, POLICY } from "./fields.js";
import { type Frame, type YamlContext, yamlContextAt } from "./scan.js";

/** A position within a policy. */
export interface PolicyContext extends YamlContext {
  /** The field whose value holds the position. */
  field: Field;
  /** The field is a list, and the position is not in an item yet. */
  needsItem: boolean;
  /** The keys of the innermost map. */
  siblings: Map<string, string>;
}

/** Characters read on each side of the position. */
const REACH = 20_000;

export const own = <Value>(table: Record<string, Value> | undefined, key: string): Value | undefined =>
  table && Object.hasOwn(table, key) ? table[key] : undefined;

function isPolicy(object: Frame, list: Frame | undefined, expectsPolicies: boolean): boolean {
  const kind = object.entries.get("kind") || list?.entries.get("kind")?.replace(/List$/, "");
  if (kind) return kind === KIND;
  return expectsPolicies && (object.entries.get("apiVersion") || "policy.karmada.io/").startsWith("policy.karmada.io/");
}

/** With `expectsPolicies`, an object that has no kind yet is taken for a policy. */
export function policyContextAt(text: Text, position: number, expectsPolicies: boolean): PolicyContext | undefined {
  const earliest = Math.max(0, position - REACH);
  const start = earliest === 0 ? 0 : text.lineAt(earliest).to + 1;
  if (start > position) return undefined;
  const context = yamlContextAt(text.sliceString(start, Math.min(text.length, position + REACH)), position - start);
  if (!context) return undefined;

  const depth = context.frames.findIndex(({ isList, key }) => !isList && key !== "items");
  const object = context.frames[depth];
  if (!object || !isPolicy(object, context.frames[depth - 2], expectsPolicies)) return undefined;

  let field = POLICY;
  let needsItem = false;
  for (const { isList, key } of context.frames.slice(depth)) {
    if (isList) {
      if (!needsItem) return undefined;
      needsItem = false;
    } else if (key !== undefined) {
      const inner: Field | undefined = needsItem ? undefined : own(field.fields, key);
      if (!inner) return undefined;
      field = inner;
      needsItem = inner.list === true;
    }
  }
  return {
    ...context,
    from: context.from + start,
    field,
    needsItem,
    siblings: context.frames.at(-1)?.entries ?? new Map(),
  };
}
