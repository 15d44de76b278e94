import type { Cause, Ref } from "kubetaint";
import { html, type TemplateResult } from "lit";
import { counted, formatCount } from "../wording/counts.js";
import type { Row } from "./rows.js";
import type { Workloads } from "./workload-rows.js";

export function cause({ type, name }: Cause): TemplateResult {
  if (type === "write") return html`a write`;
  return html`${type === "policy" ? "policy" : "built-in rule"} <b>${name}</b>`;
}

/** The library's messages quote names between backticks. */
export function prose(message: string): (string | TemplateResult)[] {
  return message.split(/`([^`]+)`/).map((part, at) => (at % 2 ? html`<code>${part}</code>` : part));
}

/** "4 clusters, 1 node · 3 added, 1 removed" */
export function summary(rows: Row[]): string {
  if (rows.length === 0) return "";
  const kinds = new Map<string, number>();
  let added = 0;
  let removed = 0;
  for (const row of rows) {
    kinds.set(row.kind, (kinds.get(row.kind) ?? 0) + 1);
    for (const { by } of row.taints) added += by ? 1 : 0;
    removed += row.removed.length;
  }
  const targets = [...kinds].map(([kind, amount]) => counted(amount, kind.toLowerCase())).join(", ");
  const changes = added + removed === 0 ? "no change" : `${formatCount(added)} added, ${formatCount(removed)} removed`;
  return `${targets} · ${changes}`;
}

export const qualified = ({ namespace, name }: Ref): string => (namespace ? `${namespace}/${name}` : name);

/** "3 workloads · 2 evictions, 1 stranded" */
export function workloadSummary({ rows, evictions }: Workloads): string {
  if (rows.length === 0) return "";
  const stranded = evictions.filter((eviction) => eviction.stranded).length;
  const evicted = evictions.length > 0 ? counted(evictions.length, "eviction") : "no eviction";
  return `${counted(rows.length, "workload")} · ${evicted}${stranded > 0 ? `, ${formatCount(stranded)} stranded` : ""}`;
}
