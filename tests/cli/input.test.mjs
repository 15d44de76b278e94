import assert from "node:assert/strict";
import { symlinkSync, truncateSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { folderWith, kubetaint, kubetaintOnTerminal } from "../support/command.mjs";
import { cluster } from "./documents.mjs";

function read(paths, options) {
  const { status, stdout, stderr } = kubetaint(["eval", "-o", "json", ...paths], options);
  return { status, stderr, names: JSON.parse(stdout).targets.map(({ name }) => name) };
}

test("operands, -f and standard input are read in the order written", (t) => {
  const cwd = folderWith(t, { "a.txt": cluster("a"), "c.yaml": cluster("c") });
  assert.deepEqual(read(["-f", "c.yaml", "-f", "-", "a.txt"], { cwd, input: cluster("b") }).names, ["c", "b", "a"]);
});

test("standard input is read only when named or when no path is", (t) => {
  const options = { cwd: folderWith(t, { "a.yaml": cluster("a") }), input: cluster("b") };
  assert.deepEqual(read([], options).names, ["b"]);
  assert.deepEqual(read(["a.yaml"], options).names, ["a"]);
});

test("a folder gives its manifests, sorted, without hidden entries and node_modules", (t) => {
  const cwd = folderWith(t, {
    "z.json": cluster("z"),
    "m/deep/n.YML": cluster("n"),
    "a.yaml": cluster("a"),
    "notes.md": cluster("notes"),
    ".hidden.yaml": cluster("hidden"),
    ".git/x.yaml": cluster("git"),
    "m/node_modules/x.json": cluster("module"),
  });
  assert.deepEqual(read(["."], { cwd }).names, ["a", "n", "z"]);
  assert.deepEqual(read([".git"], { cwd }).names, ["git"]);
});

test("links are followed, and no file is read twice", (t) => {
  const cwd = folderWith(t, { "in/a.yaml": cluster("a"), "out/b.yaml": cluster("b") });
  symlinkSync(".", join(cwd, "in/loop"));
  symlinkSync("self", join(cwd, "in/self"));
  symlinkSync("a.yaml", join(cwd, "in/again.yaml"));
  symlinkSync("../out", join(cwd, "in/out"));
  const { status, names, stderr } = read(["in", "in/a.yaml"], { cwd });
  assert.deepEqual({ status, names }, { status: 0, names: ["a", "b"] });
  assert.doesNotMatch(stderr, /warning|error/);
});

test("an unreadable path gives status 2 and costs no other file", (t) => {
  const cwd = folderWith(t, { "a.yaml": cluster("a"), "empty/notes.md": "" });
  const { status, names, stderr } = read(["missing.yaml", "empty", "a.yaml"], { cwd });
  assert.deepEqual({ status, names }, { status: 2, names: ["a"] });
  assert.match(stderr, /error: cannot read missing.yaml: no such file or directory\n/);
  assert.match(stderr, /error: no .yaml, .yml or .json file in empty\n/);
});

test("with nothing readable there is no result", () => {
  assert.deepEqual(kubetaint(["eval", "missing.yaml"]), {
    status: 2,
    stdout: "",
    stderr: "error: cannot read missing.yaml: no such file or directory\n",
  });
});

test("a terminal with no path gets help", () => {
  const { status, stdout } = kubetaintOnTerminal(["eval"]);
  assert.equal(status, 2);
  assert.match(stdout, /Usage:.*no input/s);
});

test("a file past the limit is refused by its size, and says how to narrow it", (t) => {
  const cwd = folderWith(t, { "huge.json": "", "a.yaml": cluster("a") });
  truncateSync(join(cwd, "huge.json"), 3 * 2 ** 30);
  for (const paths of [["huge.json", "a.yaml"], ["."]]) {
    const { status, stderr, names } = read(paths, { cwd });
    assert.deepEqual([status, names], [1, ["a"]]);
    assert.match(stderr, /limit-exceeded.*one namespace at a time/);
  }
});

test("on a terminal, a large input shows a line that is erased before the answer", (t) => {
  const cwd = folderWith(t, { "a.yaml": `${cluster("a")}\n# ${"x".repeat(11e6)}\n` });
  const [progress, answer] = kubetaintOnTerminal(["eval", "a.yaml"], { cwd }).stdout.split("\r\x1b[K").slice(-2);
  assert.equal(progress, "Working through 11 MB of input");
  assert.match(answer, /NAME/);
});
