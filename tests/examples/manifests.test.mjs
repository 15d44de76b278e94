import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { runInNewContext } from "node:vm";
import { check } from "kubetaint";
import { filesOf } from "../../scripts/files.mjs";
import { root } from "../package/consumer.mjs";
import { manifestOf } from "./project.mjs";

const names = readdirSync(join(root, "examples"), { withFileTypes: true })
  .filter((entry) => entry.isDirectory())
  .map((entry) => entry.name)
  // It is tested with the packages that it installs itself, and has no manifests.
  .filter((name) => name !== "headlamp-plugin");
const { version, devDependencies: tested } = manifestOf(root);

for (const name of names) {
  const folder = join(root, "examples", name);

  if (existsSync(join(folder, "package.json"))) {
    test(`${name} asks for the versions that it is tested with`, () => {
      const { dependencies, devDependencies } = manifestOf(folder);
      const { kubetaint, ...others } = { ...dependencies, ...devDependencies };
      assert.equal(kubetaint, `file:../../kubetaint-${version}.tgz`);
      for (const [other, range] of Object.entries(others)) assert.equal(range, tested[other], other);
    });
  }

  test(`${name}'s manifests pass check with no warning`, () => {
    const files = filesOf(folder).filter((file) => /(?<!kustomization|\/scenarios\/[^/]+)\.yaml$/.test(file));
    const input = files.map((file) => ({ file, text: readFileSync(file, "utf8") }));
    if (name === "webpack-plugin") input.push(...objectsOfHost(folder));
    assert.match(JSON.stringify(input), /kind\W+(ClusterTaintPolicy|NodeReadinessRule|Pod|Deployment)\b/);
    const findings = check(input).diagnostics.filter(({ severity }) => severity !== "info");
    assert.deepEqual(findings, []);
  });
}

/** What the stand-in dashboard hands to its plugin. */
function objectsOfHost(folder) {
  let given;
  const taintsPlugin = { mount: (_, objects) => (given = structuredClone(objects)) };
  runInNewContext(readFileSync(join(folder, "host.js"), "utf8"), { taintsPlugin, document: { querySelector() {} } });
  return given;
}
