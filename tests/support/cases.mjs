import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";

export const NOW = "2026-03-02T08:00:00Z";

/** The cases in one folder of tests/cases. `expected(label)` gives the header lines with that label. */
export function cases(folder) {
  const base = new URL(`../cases/${folder}/`, import.meta.url);
  const names = readdirSync(base).sort();
  assert.ok(names.length > 0);
  return names.map((name) => {
    const text = readFileSync(new URL(name, base), "utf8");
    const expected = (label) =>
      text.split("\n").flatMap((line) => (line.startsWith(`# ${label}: `) ? [line.slice(label.length + 4)] : []));
    return { name, text, expected };
  });
}
