// The inputs that are raced: one fleet in each form that people write, and the samples repeated to size.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { dump } from "js-yaml";
import { generate } from "./generate.mjs";
import { toYaml } from "./kubectl-yaml.mjs";

/**
 * @typedef {object} Row
 * @property {string} name
 * @property {"yaml" | "json" | "objects"} form Objects are given as their JSON, and parsed before any timing.
 * @property {() => string} text
 * @property {boolean} [parseOnly] The peer knows only clusters, so for nodes it parses and no more.
 */

const SAMPLE_BYTES = 5e6;

/** @type {string | undefined} */
let fleetJson;
const json = () => (fleetJson ??= JSON.stringify(generate(5000, 100)));
/** @type {() => ReturnType<typeof generate>} */
const fleet = () => JSON.parse(json());
const yaml = () => toYaml(fleet());

/** @type {(text: string, pattern: string | RegExp, replacement: string) => string} */
function edited(text, pattern, replacement) {
  const result = text.replace(pattern, replacement);
  assert.ok(result !== text, `${pattern} is not in the input`);
  return result;
}

function anchored() {
  const list = fleet();
  const clusters = list.items.filter(({ kind }) => kind === "Cluster");
  for (const { metadata, status } of clusters) {
    metadata.finalizers = clusters[0]?.metadata.finalizers;
    status.apiEnablements = clusters[0]?.status.apiEnablements;
  }
  return dump(list);
}

/** @param {string} path */
const sample = (path) => readFileSync(new URL(`../tests/samples/${path}`, import.meta.url), "utf8");

/**
 * Copies of `text`, with a suffix on each name so that none replaces another.
 * @type {(text: string, name: RegExp) => string[]}
 */
const copies = (text, name) =>
  Array.from({ length: Math.ceil(SAMPLE_BYTES / text.length) }, (_, index) => edited(text, name, `$&-${index}`));

/** @param {string} path */
function yamlList(path) {
  const text = sample(path);
  const [start, end] = [text.indexOf("\n- ") + 1, text.indexOf("\nkind: List") + 1];
  return text.slice(0, start) + copies(text.slice(start, end), /^ {4}name: .+/gm).join("") + text.slice(end);
}

/** @param {string} path */
function jsonList(path) {
  const text = sample(path);
  const [start, end] = [text.indexOf("[") + 1, text.lastIndexOf("\n    ]")];
  return text.slice(0, start) + copies(text.slice(start, end), /^ {16}"name": "[^"]+/gm).join(",") + text.slice(end);
}

/** @type {Row[]} */
export const rows = [
  { name: "YAML as kubectl prints it", form: "yaml", text: yaml },
  { name: "YAML with CRLF", form: "yaml", text: () => edited(yaml(), /\n/g, "\r\n") },
  {
    name: "YAML with comments",
    form: "yaml",
    text: () => edited(yaml(), /^ {2}(metadata|spec|status):$/gm, "  # Reviewed: see the runbook\n$& # keep sorted"),
  },
  {
    name: "YAML with non-Latin text",
    form: "yaml",
    text: () => edited(yaml(), /check passed and/g, "検査に合格しました, проверка пройдена,"),
  },
  {
    name: "YAML with a tag in one item",
    form: "yaml",
    text: () => edited(yaml(), /^ {4}name: (?=.*-02500$)/m, "$&!!str "),
  },
  { name: "YAML in flow style", form: "yaml", text: () => dump(fleet(), { flowLevel: 2 }) },
  { name: "YAML with anchors", form: "yaml", text: anchored },
  { name: "YAML with a tag in every item", form: "yaml", text: () => edited(yaml(), /^ {4}name: /gm, "$&!!str ") },
  {
    name: "YAML with an explicit key in every item",
    form: "yaml",
    text: () => edited(yaml(), /^ {4}name: /gm, "    ? name\n    : "),
  },
  { name: "JSON, indented", form: "json", text: () => JSON.stringify(fleet(), null, 4) },
  { name: "JSON, minified", form: "json", text: json },
  { name: "Parsed objects", form: "objects", text: json },
  { name: "Small YAML: 3 clusters, 2 policies", form: "yaml", text: () => toYaml(generate(3, 2)) },
  { name: "Small JSON: 3 clusters, 2 policies", form: "json", text: () => JSON.stringify(generate(3, 2)) },
  { name: "Small objects: 3 clusters, 2 policies", form: "objects", text: () => JSON.stringify(generate(3, 2)) },
  {
    name: "Sample clusters, YAML",
    form: "yaml",
    text: () => `${yamlList("karmada/get-clusters.yaml")}---\n${sample("karmada/get-policies.yaml")}`,
  },
  { name: "Sample clusters, JSON", form: "json", text: () => jsonList("karmada/get-clusters.json") },
  { name: "Sample nodes, YAML", form: "yaml", parseOnly: true, text: () => yamlList("kubernetes/get-nodes.yaml") },
  { name: "Sample nodes, JSON", form: "json", parseOnly: true, text: () => jsonList("kubernetes/get-nodes.json") },
  {
    name: "Sample nodes with managedFields, YAML",
    form: "yaml",
    parseOnly: true,
    text: () => copies(sample("kubernetes/get-node-managed-fields.yaml"), /^ {2}name: .+/m).join("---\n"),
  },
];
