// Runs the commands of docs/gitops.md. A `text` block is all that the `sh` block before it prints.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { kubetaint, root } from "../support/command.mjs";
import { needs } from "../support/programs.mjs";
import { gitopsRepository } from "../support/repository.mjs";

const page = readFileSync(join(root, "docs/gitops.md"), "utf8");

test("the example passes check, with its kustomization and its scenario", () => {
  const { status, stdout } = kubetaint(["check", "examples/gitops"]);
  assert.deepEqual({ status, stdout }, { status: 0, stdout: "Checked 9 files: no errors or warnings.\n" });
});

test("the example holds no binding, and its scenarios fail when an app loses its spare cluster", (t) => {
  const { shell } = gitopsRepository(t);
  assert.equal(shell("! grep -r 'kind: ResourceBinding' . && kubetaint test scenarios").status, 0);
  shell("grep -v 'affinityName: spare' apps/ledger.yaml > edited && mv edited apps/ledger.yaml");
  const { status, stdout } = shell("kubetaint test scenarios");
  assert.equal(status, 1);
  assert.match(stdout, /deployment\/shop\/ledger has another outcome on the loss of dublin/);
  assert.equal(shell("kubetaint what-if --each cluster .").status, 1);
});

for (const section of page.split(/^## /m).slice(1)) {
  const [, example] = /examples\/(\w+)/.exec(section);
  test(`the walk-through of examples/${example} does what the page says`, needs("kustomize"), (t) => {
    const { shell } = gitopsRepository(t, example);
    let printed;
    for (const [, language, text] of section.matchAll(/^```(\w+)\n(.*?)^```$/gms)) {
      if (language === "text") assert.equal(printed, text);
      if (language !== "sh") continue;
      const { status, stdout } = shell(text);
      assert.equal(status, Number(/# exits (\d)\n$/.exec(text)?.[1] ?? 0), `${text}\n${stdout}`);
      printed = stdout;
    }
    assert.ok(printed !== undefined);
  });
}
