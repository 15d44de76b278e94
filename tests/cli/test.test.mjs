import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { folderWith, kubetaint, root } from "../support/command.mjs";

const CASES = join(root, "tests/cases/scenarios");
const FROZEN = "tests/cases/formats/scenario-1.yaml";

function play(args, options) {
  const { stdout, ...rest } = kubetaint(["test", "-o", "json", ...args], options);
  return { ...rest, scenarios: JSON.parse(stdout).scenarios };
}

const scenario = (name, taints = "[]") => `apiVersion: kubetaint/v1
kind: Scenario
name: ${name}
objects: [{apiVersion: v1, kind: Node, metadata: {name: elm}}]
steps: [{expect: {taints: {elm: ${taints}}}}]
`;

for (const file of readdirSync(CASES).filter((name) => name.endsWith(".yaml"))) {
  test(`case ${file}`, () => {
    const lines = readFileSync(join(CASES, file), "utf8").split("\n");
    const marks = (word) =>
      lines.flatMap((text, index) => {
        const found = text.match(`# ${word}: ?(.*)`);
        return found ? [[index + 1, found[1]]] : [];
      });
    const { scenarios, status } = play([file], { cwd: CASES });
    const differences = ({ missing, unexpected }) => [
      ...missing.map((s) => `-${s}`),
      ...unexpected.map((s) => `+${s}`),
    ];
    const errors = scenarios.flatMap(({ diagnostics }) => diagnostics).filter(({ severity }) => severity === "error");
    const failures = scenarios.flatMap(({ failures }) => failures);

    assert.deepEqual(
      errors.map(({ line, code }) => [line, code]),
      marks("error"),
    );
    assert.deepEqual(
      failures.map((failure) => [failure.line, differences(failure).join(" ")]),
      marks("fails"),
    );
    assert.equal(scenarios.map(({ status }) => status).join(" "), marks("outcomes")[0][1]);
    assert.equal(status, errors.length + failures.length > 0 ? 1 : 0);
    const { stdout, stderr } = kubetaint(["test", file], { cwd: CASES });
    for (const [, words] of marks("says")) assert.ok((stdout + stderr).includes(words), `${words}\n${stdout}${stderr}`);
  });
}

test("a file of version 1 passes", () => {
  const { status, stdout } = kubetaint(["test", FROZEN]);
  assert.match(stdout, /\n2 scenarios: 2 passed\.\n$/);
  assert.equal(status, 0);
});

test("a file of version 1 that asks what-if passes", () => {
  const { status, stdout } = kubetaint(["test", FROZEN.replace(".yaml", "-what-if.yaml")]);
  assert.equal(status, 0, stdout);
});

test("JUnit says why an app has another outcome", () => {
  const { stdout } = kubetaint(["test", "what-if.yaml", "-o", "junit"], { cwd: CASES });
  assert.match(stdout, /<failure message="deployment\/shop\/cart has another outcome">[^<]*serving 2 → 0[^<]*evicted/);
});

test("the examples of docs/scenarios.md give what it shows", (t) => {
  const page = readFileSync(join(root, "docs/scenarios.md"), "utf8");
  const files = [...page.matchAll(/```yaml\n(# (\S+)\n.*?)```/gs)].map(([, text, name]) => [name, text]);
  const runs = [...page.matchAll(/```console\n\$ kubetaint ([^\n]*)\n(.*?)```/gs)];
  assert.deepEqual([files.length, runs.length], [page.split("```yaml").length - 1, 3]);
  const cwd = folderWith(t, Object.fromEntries(files));
  for (const [, line, shown] of runs) {
    const { status, stdout, stderr } = kubetaint(line.split(" "), { cwd });
    assert.deepEqual([stdout, stderr, status], [shown, "", shown.includes("FAILED") ? 1 : 0]);
  }
});

test("a folder is searched at any depth, and other YAML is passed over", (t) => {
  const cwd = folderWith(t, {
    "a/deep/one.yml": scenario("one"),
    "b.json": JSON.stringify({
      apiVersion: "kubetaint/v1",
      kind: "Scenario",
      name: "two",
      objects: [{ apiVersion: "v1", kind: "Node", metadata: { name: "elm" } }],
      steps: [{ expect: { taints: { elm: [] } } }],
    }),
    "chart.yaml": "{{ if .Values.on }}: [\n",
    "note.yaml": "# not a kind: Scenario\nreplicas: 1\n",
    "other.yaml": "apiVersion: chaos.example.com/v1\nkind: Scenario\n",
    "wrapped.yaml": "apiVersion: v1\nkind: ConfigMap\ndata:\n  a: |\n    apiVersion: kubetaint/v1\n",
  });
  const { scenarios, status, stderr } = play(["."], { cwd });
  assert.deepEqual([scenarios.map(({ name }) => name), status, stderr], [["one", "two"], 0, ""]);
  assert.match(play(["other.yaml", "b.json"], { cwd }).stderr, /passed over other\.yaml/);

  const none = kubetaint(["test", "other.yaml"], { cwd });
  assert.match(none.stderr, /found no scenario/);
  assert.deepEqual([none.status, none.stdout], [2, ""]);
});

test("an unreadable file gives status 2 and costs no other scenario", (t) => {
  const cwd = folderWith(t, { "a.yaml": `${scenario("a")}files: [gone.yaml]\n---\n${scenario("b")}` });
  const { scenarios, status, stderr } = play(["a.yaml"], { cwd });
  assert.deepEqual([scenarios.map(({ status }) => status), status], [["broken", "passed"], 2]);
  assert.match(stderr, /cannot read gone\.yaml.*\n.*a\.yaml:6:9/);
});

test("positions are the same in every encoding and line ending, and on standard input", () => {
  const text = `${scenario("é😀")}nmae: 1\n`.replace("{name: elm}", "{name: elm, labels: {a: no}}");
  const wide = Buffer.from(`\ufeff${text}`, "utf16le");
  for (const input of [text, `\ufeff${text}`, text.replaceAll("\n", "\r\n"), wide, Buffer.from(wide).swap16()]) {
    const [{ name, diagnostics }] = play([], { input }).scenarios;
    const places = diagnostics.map(({ code, line, column, endColumn }) => `${code} ${line}:${column}-${endColumn}`);
    assert.deepEqual([name, ...places], ["é😀", "unquoted-string 4:74-76", "unknown-field 6:1-5"]);
  }
});

test("a pasted scenario is read, or is refused for its cause", () => {
  const text = `${scenario("first")}---\n${scenario("pasted")}`;
  assert.equal(play([], { input: text.replaceAll("\n", "\r") }).status, 0);
  const pastes = [
    [text.replace("name: pasted", "name:\u00a0pasted"), /error\[no-break-space\].*\n.*<stdin>:9:6/],
    [`${text}options:\n\tnow: 2026-01-01T00:00:00Z\n`, /error\[tab-indent\].*\n.*<stdin>:13:1/],
    [`${text}\`\`\`\n`, /a code fence is not YAML.*\n.*<stdin>:12:1/],
  ];
  for (const [input, cause] of pastes) {
    const { scenarios, stderr } = play([], { input });
    assert.match(stderr, cause);
    assert.equal(scenarios.map(({ status }) => status).join(" "), "passed broken");
  }
});

test("aliases, depth and size are bounded", () => {
  const levels = Array.from({ length: 30 }, (_, n) => `k${n + 1}: &a${n + 1} [*a${n}, *a${n}, *a${n}]\n`);
  const inputs = [
    `${scenario("aliases")}k0: &a0 [x]\n${levels.join("")}`,
    `${scenario("depth")}files: ${"[".repeat(20_000)}${"]".repeat(20_000)}\n`,
    scenario("cycle").replace("objects: [", "objects: &self [{items: *self}, "),
    scenario("size") + "#".repeat(2 ** 23),
  ];
  for (const input of inputs) {
    const { scenarios, status } = play([], { input });
    assert.deepEqual([scenarios.map(({ status }) => status), status], [["broken"], 1]);
  }
});

test("-o junit counts each outcome, and users' text stays text in every format", (t) => {
  const name = String.raw`"<b> & \"]]> \e[31m \0 \ud800 \n"`;
  const failing = scenario("fails", '["</failure>:NoExecute"]');
  const cwd = folderWith(t, { "a&b.yaml": [scenario(name), failing, `${scenario("slip")}"<x>": 1\n`].join("---\n") });
  const { stdout, status } = kubetaint(["test", "-o", "junit", ".", "gone.yaml"], { cwd });
  assert.equal(status, 2);
  assert.ok(stdout.includes('<testsuites name="kubetaint" tests="4" failures="1" errors="2">'));
  assert.ok(stdout.includes('<testsuite name="a&amp;b.yaml" tests="3" failures="1" errors="1">'));
  assert.ok(stdout.includes('name="&lt;b&gt; &amp; &quot;]]&gt; \\u001b[31m \\u0000 \ufffd \\u000a"'));
  const tags = [...stdout.matchAll(/<(\/?\w+)[^<>]*?(\/?)>/g)].map(([, tag, closed]) => tag + closed);
  const broken = "testcase error /error /testcase /testsuite";
  assert.equal(
    tags.join(" "),
    `testsuites testsuite testcase/ testcase failure /failure /testcase ${broken} testsuite ${broken} /testsuites`,
  );
  for (const format of ["text", "json", "yaml", "junit"]) {
    assert.doesNotMatch(kubetaint(["test", "-o", format, "."], { cwd }).stdout.replaceAll("\n", ""), /\p{Cc}/u);
  }
});
