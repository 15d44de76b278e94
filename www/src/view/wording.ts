import type { Cause } from "kubetaint";
import { html, type TemplateResult } from "lit";
import type { Row } from "./rows.js";

export const numeral = (amount: number): string => amount.toLocaleString("en");

export function count(amount: number, noun: string): string {
  return `${numeral(amount)} ${noun}${amount === 1 ? "" : "s"}`;
}

export function cause({ type, name }: Cause): TemplateResult {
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
    added += row.taints.filter(({ by }) => by).length;
    removed += row.removed.length;
  }
  const targets = [...kinds].map(([kind, amount]) => count(amount, kind.toLowerCase())).join(", ");
  const changes = added + removed === 0 ? "no change" : `${numeral(added)} added, ${numeral(removed)} removed`;
  return `${targets} · ${changes}`;
}
