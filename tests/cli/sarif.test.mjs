import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import Ajv from "ajv/dist/2020.js";
import addFormats from "ajv-formats";
import { folderWith, kubetaint, root } from "../support/command.mjs";
import { policy, soundPolicy, withUnquotedNames } from "./documents.mjs";

const SCHEMA = "node_modules/@microsoft/sarif-multitool-ts/assets/sarif-2.1.0.schema.json";
const { $schema: _, id: __, ...schema } = JSON.parse(readFileSync(join(root, SCHEMA), "utf8"));
const validate = addFormats(new Ajv({ strict: false, unicodeRegExp: false })).compile(schema);

function sarif(paths, options) {
  const { status, stdout } = kubetaint(["check", "-o", "sarif", ...paths], options);
  const log = JSON.parse(stdout);
  assert.ok(validate(log), JSON.stringify(validate.errors));
  return { status, log, ...log.runs[0] };
}

const artifactOf = (result) => result.locations[0].physicalLocation.artifactLocation;

test("the examples of all codes give a valid log, and the schema refuses a spoilt one", () => {
  const { status, log, tool, results } = sarif(["tests/cases/diagnostics"]);
  assert.equal(status, 1);
  assert.ok(tool.driver.rules.length > 15);
  for (const { ruleId, ruleIndex } of results) assert.equal(tool.driver.rules[ruleIndex].id, ruleId);
  artifactOf(results[0]).uri = "a b";
  assert.equal(validate(log), false);
});

test("a result has its place, its fix and its witness", (t) => {
  const cwd = folderWith(t, { "my policies/é#1:%.yaml": policy({ statusValues: "[False]" }) });
  const { results } = sarif([cwd], { cwd });
  const [error, warning] = ["error", "warning"].map((level) => results.find((result) => result.level === level));
  const artifactLocation = { uri: "my%20policies/%C3%A9%231%3A%25.yaml", uriBaseId: "%SRCROOT%" };
  const region = { startLine: 9, startColumn: 20, endLine: 9, endColumn: 25 };
  assert.deepEqual(error.locations[0].physicalLocation, { artifactLocation, region });
  assert.deepEqual(error.fixes[0].artifactChanges, [
    { artifactLocation, replacements: [{ deletedRegion: region, insertedContent: { text: '"False"' } }] },
  ]);
  assert.deepEqual(warning.properties.witness.status.conditions, [{ type: "Ready", status: "False" }]);
});

test("a file outside the working folder has an absolute URI", (t) => {
  const folder = folderWith(t, { "p.yaml": policy(), "in/empty": "" });
  assert.match(artifactOf(sarif(["../p.yaml"], { cwd: join(folder, "in") }).results[0]).uri, /^file:\/\/\/.*\/p.yaml$/);
});

test("users' text is neither a placeholder nor a link", () => {
  const { results } = sarif([], { input: policy().replace("Ready", "'{0} \\[a](1)'") });
  assert.ok(results[0].message.text.includes("{{0}} \\\\\\[a\\](1)=False"), results[0].message.text);
});

test("sound input has no result, and an info is a notification", () => {
  const { status, results, invocations } = sarif(["--no-failover"], { input: soundPolicy() });
  assert.deepEqual({ status, results }, { status: 0, results: [] });
  assert.equal(invocations[0].toolExecutionNotifications[0].descriptor.id, "karmada-switches");
});

test("an unreadable file makes the run unsuccessful", () => {
  const { status, invocations } = sarif(["missing.yaml"]);
  assert.deepEqual([status, invocations[0].executionSuccessful], [2, false]);
});

test("every rule and result has what GitHub requires", () => {
  const { tool, results } = sarif(["tests/cases/diagnostics"]);
  for (const { id, shortDescription, fullDescription, help } of tool.driver.rules) {
    assert.ok(shortDescription.text && help.text.startsWith(fullDescription.text), id);
    assert.ok(fullDescription.text.length > shortDescription.text.length + 1 && fullDescription.text.length < 1000, id);
  }
  for (const { locations } of results) {
    assert.deepEqual(Object.keys(locations[0].physicalLocation.region), [
      "startLine",
      "startColumn",
      "endLine",
      "endColumn",
    ]);
  }
});

test("the count of the errors that are not listed is a notification", () => {
  const { results, invocations } = sarif([], { input: withUnquotedNames(520) });
  assert.deepEqual([results.length, results.every(({ locations }) => locations.length === 1)], [500, true]);
  const { level, descriptor } = invocations[0].toolExecutionNotifications.at(-1);
  assert.deepEqual([level, descriptor.id], ["error", "limit-exceeded"]);
});

test("a result keeps its fingerprint when lines are added above it", () => {
  const hashes = (input) =>
    sarif([], { input }).results.map((found) => found.partialFingerprints.primaryLocationLineHash);
  const text = policy({ statusValues: "[False]" });
  assert.equal(new Set(hashes(text)).size, 2);
  assert.deepEqual(hashes(`# More\n\n${text}`), hashes(text));
});
