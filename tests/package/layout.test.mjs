// Holds the crate to the layout that docs/architecture.md describes.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { kinds } from "kubetaint";
import { root } from "../support/command.mjs";
import { codeOf, importsOf } from "../support/crate.mjs";

/** Files that only tests compile may ask the whole crate. */
const isSource = (path) => path.endsWith(".rs") && !/\b(testing|properties)\.rs$/.test(path);
const paths = readdirSync(join(root, "src"), { recursive: true }).filter(isSource);
const crate = new Map(paths.map((path) => [path.replaceAll("\\", "/"), readFileSync(join(root, "src", path), "utf8")]));

/** The modules of each row of the page's table. */
const page = readFileSync(join(root, "docs/architecture.md"), "utf8");
const table = page.slice(page.indexOf("| Module |")).split("\n\n")[0].split("\n").slice(2);
const ROWS = table.map((row) => [...row.split("|")[1].matchAll(/`(\w+)/g)].map(([, name]) => name));

const topOf = (file) => /^\w+/.exec(file)[0];
const platformOf = (file) => /^platform\/(\w+)\//.exec(file)?.[1];

function upwardImports(files) {
  const rowOf = (file) => ROWS.findIndex((row) => row.includes(topOf(file)));
  return [...importsOf(files)].flatMap(([file, imports]) => {
    if (file === "lib.rs") return [];
    if (rowOf(file) < 0) return [`${file} is in no row`];
    return imports.filter((other) => rowOf(other) > rowOf(file)).map((other) => `${file} imports ${other}`);
  });
}

function cycles(files) {
  const imports = importsOf(files);
  const [found, done] = [[], new Set()];
  const visit = (file, trail) => {
    if (trail.includes(file)) found.push([...trail.slice(trail.indexOf(file)), file].join(" > "));
    else if (!done.has(file)) for (const other of imports.get(file)) visit(other, [...trail, file]);
    done.add(file);
  };
  for (const file of imports.keys()) visit(file, []);
  return found;
}

/** The table itself, and the options, codes and re-exports, whose public names hold those of platforms. */
const MAY_NAME = [
  "platform/mod.rs",
  "options/mod.rs",
  "options/karmada.rs",
  "options/kubernetes.rs",
  "diagnostic/code.rs",
  "lib.rs",
];

function platformNames(files) {
  const folders = new Set([...files.keys()].map(platformOf).filter(Boolean));
  const quoted = kinds().map(({ kind }) => `"${kind}"`);
  const [folder, kind] = [
    new RegExp([...folders].map((name) => `(?<![a-z])${name}(?!\\.io/)`).join("|"), "i"),
    new RegExp(quoted.join("|")),
  ];
  return [...files].flatMap(([file, text]) => {
    if (platformOf(file) || MAY_NAME.includes(file)) return [];
    const code = codeOf(text);
    const name = (folder.exec(code) ?? kind.exec(code) ?? /Platform::/.exec(code))?.[0];
    return name ? [`${file} names ${name}`] : [];
  });
}

const withLine = (file, line) => new Map(crate).set(file, `${line}\n${crate.get(file)}`);

test("each module imports only its own row and those above it", () => {
  assert.deepEqual(upwardImports(crate), []);
  assert.deepEqual(upwardImports(withLine("eval/world.rs", "use crate::{Fleet, Text};")), [
    "eval/world.rs imports fleet/state.rs",
  ]);
  assert.deepEqual(upwardImports(new Map(crate).set("stray.rs", "")), ["stray.rs is in no row"]);
});

test("no files import each other", () => {
  assert.deepEqual(cycles(crate), []);
  assert.ok(cycles(withLine("eval/outcome.rs", "use super::World;")).some((cycle) => cycle.includes("eval/world.rs")));
});

test("generic code names no platform and no kind", () => {
  assert.deepEqual(platformNames(crate), []);
  for (const [line, name] of [
    ["use crate::platform::karmada;", "karmada"],
    ['const KIND: &str = "Node";', '"Node"'],
  ]) {
    assert.deepEqual(platformNames(withLine("fleet/store.rs", line)), [`fleet/store.rs names ${name}`]);
  }
});
