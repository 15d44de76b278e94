// Cases as data. `tests/cases/README.md` gives their form.

import assert from "node:assert/strict";
import { test } from "node:test";
import { evaluate, explain, formatTaint } from "kubetaint";
import { cases, NOW } from "../support/cases.mjs";

for (const { name, text, expected } of cases("taints")) {
  test(name, () => {
    const { targets, diagnostics } = evaluate(text, { now: NOW });
    const changes = targets.flatMap((target) =>
      target.changes.map(
        ({ action, taint, by }) => `${target.name} ${action === "add" ? "+" : "-"}${formatTaint(taint)} by ${by.name}`,
      ),
    );
    assert.deepEqual(changes, expected("change"));
    assert.deepEqual(
      diagnostics.filter((d) => d.severity !== "info").map((d) => d.code),
      expected("code"),
    );
    const told = targets.flatMap((target) => {
      const { steps, kept } = explain(text, target.name, { now: NOW });
      return [
        ...steps.map((step) => `${target.name} ${step.by.name} ${step.summary}`),
        ...kept.map(({ taint, summary }) => `${target.name} ${formatTaint(taint)} stays: ${summary}`),
      ];
    });
    for (const line of expected("explain")) assert.ok(told.includes(line), `${line}\nis not in\n${told.join("\n")}`);
  });
}
