import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import axe from "axe-core";
import { parse } from "yaml";
import { folderWith, kubetaint } from "../support/command.mjs";
import { documents, sharePlayground } from "../support/playground.mjs";

const open = sharePlayground();
const sample = (path) => readFileSync(new URL(`../samples/${path}`, import.meta.url), "utf8");
const ready = (status = "True") => ({ conditions: [{ type: "Ready", status }] });
const cluster = (name, spec = {}, status = ready()) => {
  return { apiVersion: "cluster.karmada.io/v1alpha1", kind: "Cluster", metadata: { name }, spec, status };
};
const node = (name) => ({ apiVersion: "v1", kind: "Node", metadata: { name }, status: ready() });
const pod = (name, nodeName) => ({ apiVersion: "v1", kind: "Pod", metadata: { name }, spec: { nodeName } });
const binding = (name, on, tolerationSeconds) => ({
  apiVersion: "work.karmada.io/v1alpha2",
  kind: "ResourceBinding",
  metadata: { name, namespace: "shop" },
  spec: {
    clusters: on.map((home) => ({ name: home })),
    placement: { clusterTolerations: [{ key: "down", operator: "Exists", effect: "NoExecute", tolerationSeconds }] },
  },
});
const policy = (conditionType = "Ready", taint = { key: "down", effect: "NoExecute" }) => ({
  apiVersion: "policy.karmada.io/v1alpha1",
  kind: "ClusterTaintPolicy",
  metadata: { name: "outage" },
  spec: {
    addOnConditions: [{ conditionType, operator: "In", statusValues: ["False"] }],
    removeOnConditions: [{ conditionType, operator: "In", statusValues: ["True"] }],
    taints: [taint],
  },
});

async function openTimeline(t, texts = {}, options = {}) {
  const playground = await open(t, options);
  const { page } = playground;
  for (const [name, text] of Object.entries(texts)) await playground.paste(name, text);
  await playground.show("Outage");
  const panel = page.getByRole("region", { name: "Outage" });
  const played = () => panel.and(page.locator('[aria-busy="false"]')).waitFor();
  const squeezed = (texts) => texts.map((text) => text.replace(/\s+/g, " ").trim());
  const field = (name, step) => panel.getByLabel(`${name} of step ${step}`);
  await played();
  return {
    playground,
    page,
    panel,
    played,
    field,
    async type(name, step, text) {
      await field(name, step).fill(text);
      await page.keyboard.press("Enter");
      await played();
    },
    /** The words of each lane of a target, with the cursor at that second. */
    async stateAt(seconds, target) {
      await panel.getByRole("slider", { name: "Time" }).fill(String(seconds));
      return squeezed(await panel.getByRole("list", { name: target, exact: true }).locator("li > p").allTextContents());
    },
    events: async () => squeezed(await panel.locator("details li").allTextContents()),
    /** The saved file, which the real command has passed, and which both versions of YAML read alike. */
    async save() {
      const [file] = await Promise.all([
        page.waitForEvent("download"),
        panel.getByRole("button", { name: "Save scenario" }).click(),
      ]);
      const text = readFileSync(await file.path(), "utf8");
      const { status, stdout, stderr } = run(t, text);
      assert.equal(status, 0, stdout + stderr + text);
      assert.match(stdout, /1 scenario: 1 passed/);
      assert.deepEqual(parse(text, { version: "1.1" }), parse(text));
      return text;
    },
  };
}

const run = (t, text) => kubetaint(["test", "outage.yaml"], { cwd: folderWith(t, { "outage.yaml": text }) });

const FLEET = {
  Clusters: documents(cluster("idle"), cluster("oslo", { apiEndpoint: "https://oslo.example.com" })),
  Policies: documents(policy(), binding("web", ["oslo"], 120)),
};

test("the suggested outage hits the cluster that runs a workload, and the slider shows each moment", async (t) => {
  const { stateAt, events } = await openTimeline(t, FLEET);
  assert.deepEqual(await events(), [
    "0:00 oslo: Ready is True",
    "0:30 oslo: Ready is False",
    "0:30 oslo: down:NoExecute is added by policy outage",
    "0:30 oslo: cluster.karmada.io/not-ready:NoSchedule is added by built-in rule cluster-not-ready",
    "0:30 oslo: eviction of resourcebinding/shop/web is due at 2:30",
    "2:30 oslo: eviction of resourcebinding/shop/web is done",
    "4:00 oslo: Ready is True",
    "4:00 oslo: down:NoExecute is removed by policy outage",
    "4:00 oslo: cluster.karmada.io/not-ready:NoSchedule is removed by built-in rule cluster-not-ready",
  ]);
  const web = "eviction resourcebinding/shop/web";
  for (const [seconds, condition, taint, eviction] of [
    [29, "True", "Not there", "Running"],
    [149, "False since 0:30", "Added at 0:30 by policy outage", "Eviction in 0:01, for down:NoExecute"],
    [240, "True since 4:00", "Removed at 4:00 by policy outage", "Evicted at 2:30, for down:NoExecute"],
  ]) {
    assert.deepEqual((await stateAt(seconds, "Cluster oslo")).toSpliced(2, 1), [
      `condition Ready ${condition}`,
      `taint down:NoExecute ${taint}`,
      `${web} ${eviction}`,
    ]);
  }
});

test("the saved scenario passes, holds only what matters, and fails when its policy is broken", async (t) => {
  const text = await (await openTimeline(t, FLEET)).save();
  assert.doesNotMatch(text, /example\.com|uid|resourceVersion|creationTimestamp/);
  const who = { workload: "resourcebinding/shop/web", from: "oslo" };
  const calm = { expect: { taints: { oslo: [] }, evictions: { done: [], pending: [] } } };
  const taints = { oslo: ["down:NoExecute", "cluster.karmada.io/not-ready:NoSchedule"] };
  assert.deepEqual(parse(text).steps, [
    calm,
    { wait: "30s" },
    { set: { oslo: { Ready: "False" } } },
    { expect: { taints, evictions: { done: [], pending: [{ ...who, in: "2m" }] } } },
    { wait: "2m" },
    { expect: { evictions: { done: [who], pending: [] } } },
    { wait: "1m30s" },
    { set: { oslo: { Ready: "True" } } },
    calm,
  ]);
  const broken = run(t, text.replace('statusValues: ["False"]', 'statusValues: ["Unknown"]'));
  assert.equal(broken.status, 1);
  assert.match(broken.stdout, /oslo has other taints/);
});

test("steps are changed, added and removed by keyboard, and an early recovery cancels the eviction", async (t) => {
  const { playground, page, panel, played, field, type, events, stateAt, save } = await openTimeline(t, FLEET);
  const press = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key);
    await played();
  };
  await type("Time", 2, "soon");
  assert.match(await playground.status.innerText(), /“soon” is not a time/);
  assert.equal(await field("Time", 2).inputValue(), "4:00");
  for (const [text, read] of [
    ["5 min", "5:00"],
    ["2d", "48:00:00"],
    ["1h 30m", "1:30:00"],
    ["1.5 hours", "1:30:00"],
  ]) {
    await type("Time", 2, text);
    assert.equal(await field("Time", 2).inputValue(), read);
  }
  for (const text of ["1 30", "1h30"]) {
    await type("Time", 2, text);
    assert.match(await playground.status.innerText(), new RegExp(`“${text}” could mean several times`));
  }
  await type("Time", 2, "240");
  assert.equal(await field("Time", 2).inputValue(), "4:00");
  await type("Time", 2, "1m30s");
  assert.equal(await field("Time", 2).inputValue(), "1:30");
  await press("Tab", "Tab", "Tab", "Tab", "Tab", "Enter");
  assert.deepEqual(
    (await events()).filter((event) => event.includes("eviction")).map((event) => event.replace(/oslo.*web /, "")),
    ["0:30 is due at 2:30", "1:30 is cancelled", "2:30 is due at 4:30", "4:30 is done"],
  );
  assert.match((await stateAt(100, "Cluster oslo")).at(-1), /Running\. Eviction cancelled at 1:30$/);
  await press("Home", "Shift+Tab", "Enter");
  assert.match(await panel.getByRole("slider").getAttribute("aria-valuetext"), /^0:30\. oslo: Ready is False\./);
  await save();

  await field("Status", 3).focus();
  await press("ArrowDown");
  assert.ok((await events()).includes("2:30 oslo: Ready is Unknown"));
  await press("Shift+Tab", "Shift+Tab", "ArrowUp");
  assert.ok((await events()).includes("2:30 idle: Ready is Unknown"));
  await press("Tab", "Tab", "Tab", "Enter");
  assert.equal(await field("Time", 3).count(), 0);
  assert.equal(await page.locator(":focus").innerText(), "Add step");
});

test("a missing target, a bare status, an error and an empty input are each pointed out", async (t) => {
  const { playground, panel, played, type, events, save } = await openTimeline(t, FLEET);
  const paste = async (text) => {
    await playground.startPaste("Clusters", text);
    await played();
    return panel.innerText();
  };
  assert.match(await paste(""), /Paste clusters or nodes/);
  assert.match(await paste(documents(ready())), /Left out: 1 bare status\. A timeline needs whole objects/);
  await paste(FLEET.Clusters);
  await panel.getByLabel("Target of step 1").selectOption("idle");
  await type("Time", 1, "10");
  const text = await paste(`${documents(cluster("idle"))}\n---\na: [`);
  assert.match(text, /Skipped: the input has no cluster oslo/);
  assert.match(text, /The input has 1 error/);
  assert.ok((await events()).includes("0:10 idle: down:NoExecute is added by policy outage"));
  assert.doesNotMatch(JSON.stringify(parse(await save()).steps), /oslo/);
});

test("every view counts an older taint from the same moment", async (t) => {
  const playground = await open(t, { load: false });
  const { page } = playground;
  await page.clock.setFixedTime("2031-05-01T10:01:00Z");
  await playground.load();
  const taints = [{ key: "down", effect: "NoExecute", timeAdded: "2031-05-01T10:00:00Z" }];
  await playground.paste("Clusters", documents(cluster("oslo", { taints }, ready("False")), cluster("rome")));
  await playground.paste("Policies", documents(policy(), binding("web", ["oslo"], 100)));
  await page.clock.setFixedTime("2031-05-01T10:01:25Z");
  await playground.show("Outage");
  const text = await playground.panel("Outage").textContent();
  assert.match(text, /evicted after 40s/);
  assert.match(text, /0:40\s+oslo: eviction of resourcebinding\/shop\/web is done/);
  await playground.show("Workloads");
  assert.equal((await playground.cells("Evictions"))[0][1], "after 40s");
});

test("a node that stops reporting gives a scenario that passes", async (t) => {
  const texts = { Clusters: sample("kubernetes/get-nodes.yaml"), Policies: sample("kubernetes/get-workloads.yaml") };
  const { field, played, events, save } = await openTimeline(t, texts);
  for (const [name, choice] of [
    ["Target", "worker-2"],
    ["Status", "absent"],
  ]) {
    await field(name, 1).selectOption({ label: choice });
    await played();
  }
  assert.ok((await events()).includes("1:30 worker-2: Ready is Unknown"));
  await save();
});

test("a toleration of decades gives a scenario that passes", async (t) => {
  const { save } = await openTimeline(t, {
    ...FLEET,
    Policies: documents(policy(), binding("web", ["oslo"], 999_999_999)),
  });
  assert.match(await save(), /pending:\s+- \{workload: resourcebinding\/shop\/web, from: oslo\}/);
});

for (const example of ["One app moves", "until its driver is ready", "A Placement drops", "A second outage"]) {
  test(`the example “${example}” gives a scenario that passes`, async (t) => {
    const { playground, played, save } = await openTimeline(t);
    await playground.choose("Examples", example);
    await playground.show("Outage");
    await played();
    assert.match(await save(), /evictions/);
  });
}

test("the switches reach the timeline and the scenario, and an unquoted status is saved quoted", async (t) => {
  const { page, panel, played, events, save } = await openTimeline(t, {
    Clusters: FLEET.Clusters.replaceAll('"True"', "True"),
    Policies: documents(policy("Ready", { key: "down", effect: "PreferNoSchedule" })).replace('"False"', "False"),
  });
  assert.ok((await events()).includes("0:30 idle: down:PreferNoSchedule is added by policy outage"));
  await page.getByRole("button", { name: "Switches" }).click();
  await page.getByLabel("Accept PreferNoSchedule").uncheck();
  await page.keyboard.press("Escape");
  await played();
  assert.match(await panel.innerText(), /At 0:30 the Cluster API refuses down:PreferNoSchedule of policy outage/);
  assert.deepEqual(parse(await save()).options.karmada, { failover: true, allowPreferNoSchedule: false });
});

test("pods that fare alike share a lane, and each is in the scenario", async (t) => {
  const { panel, stateAt, save } = await openTimeline(t, {
    Clusters: documents(node("spare"), node("worker")),
    Policies: documents(pod("a", "worker"), pod("b", "worker")),
  });
  assert.equal(
    (await stateAt(330, "Node worker")).at(-1),
    "eviction pod/default/a and 1 more Evicted at 5:30, for node.kubernetes.io/unreachable:NoExecute",
  );
  await panel.getByRole("button", { name: "and 1 more" }).click();
  assert.match((await stateAt(330, "Node worker")).at(-1), /pod\/default\/a, pod\/default\/b/);
  assert.deepEqual(
    parse(await save()).steps.flatMap(({ expect }) => expect?.evictions.done ?? []),
    ["a", "b"].map((name) => ({ workload: `pod/default/${name}`, from: "worker" })),
  );
});

test("a pod with only a generateName is evicted, in the scenario too", async (t) => {
  const { events, save } = await openTimeline(t, {
    Clusters: documents(node("worker")),
    Policies: documents({ ...pod("", "worker"), metadata: { generateName: "job-" } }),
  });
  assert.match((await events()).join("\n"), /eviction of pod\/default\/job-\w+ is done/);
  await save();
});

for (const [clusters, policies, expected] of [
  ["karmada/get-clusters.yaml", "karmada/get-policies.yaml", /is added by policy/],
  ["karmada/describe-clusters.txt", "karmada/get-policies.yaml", /is added by policy/],
  ["kubernetes/get-nodes.yaml", "kubernetes/get-workloads.yaml", /eviction of pod.* is due/],
  ["kubernetes/describe-nodes.txt", "kubernetes/get-workloads.yaml", /eviction of pod.* is due/],
]) {
  test(`${clusters} gives a scenario that passes`, async (t) => {
    const { events, save } = await openTimeline(t, { Clusters: sample(clusters), Policies: sample(policies) });
    assert.match((await events()).join("\n"), expected);
    assert.doesNotMatch(await save(), /secretRef|apiEndpoint|managedFields|image/);
  });
}

test("awkward names stay text on the page, and strings in the scenario", async (t) => {
  const markup = "<img/src=x>:#\u0085'\"";
  const { page, panel, field, type, played, events, save } = await openTimeline(t, {
    Clusters: documents(cluster("no"), node("no"), cluster("1e3"), cluster("012")),
    Policies: documents(policy("on", { key: "y", value: "1_0", effect: "NoExecute" }), binding("null", ["1e3"], 5)),
  });
  const steps = [
    ["cluster/no", "on"],
    ["node/no", markup],
    ["1e3", "on"],
    ["012", "<<"],
  ];
  for (const [index, [target, condition]] of steps.entries()) {
    if (index >= 2) await panel.getByRole("button", { name: "Add step" }).click();
    await field("Target", index + 1).selectOption({ label: target });
    await field("Status", index + 1).selectOption("False");
    await type("Condition", index + 1, condition);
  }
  await played();
  assert.match((await events()).join("\n"), /no: <img\/src=x>:#.'" is False/);
  assert.equal(await page.locator("main img").count(), 0);
  const text = await save();
  assert.deepEqual(
    parse(text).steps.flatMap(({ set }) => set ?? []),
    steps.map(([target, condition]) => ({ [target]: { [condition]: "False" } })),
  );
  assert.match(text, /cluster\/no: \["y=1_0:NoExecute"\]/);
});

test("a big fleet shows a few targets, and any other by its name", async (t) => {
  const names = Array.from({ length: 300 }, (_, at) => `c${at}`);
  const { playground, panel, type, save } = await openTimeline(t, {
    Clusters: documents(...names.map((name, at) => cluster(name, {}, ready(at < 200 ? "False" : "True")))),
    Policies: documents(policy(), binding("web", names.slice(0, 201), 60)),
  });
  const shown = () => panel.getByRole("heading", { level: 3 }).allInnerTexts();
  assert.deepEqual(await shown(), ["c200 cluster", "c0 cluster", "c1 cluster", "c2 cluster"]);
  assert.match(await panel.innerText(), /evictions on 197 more targets/);
  await type("Target", 1, "c300");
  assert.match(await playground.status.innerText(), /no cluster or node “c300”/);
  await type("Target", 1, "c299");
  assert.equal((await shown())[0], "c299 cluster");
  await save();
});

for (const [colorScheme, width] of [
  ["light", 1280],
  ["dark", 375],
]) {
  test(`${colorScheme}, ${width} px: the example has a timeline, nothing overflows, axe finds nothing`, async (t) => {
    const { page, panel, events, save } = await openTimeline(t, {}, { colorScheme, viewport: { width, height: 800 } });
    assert.doesNotMatch(await panel.innerText(), /error|Left out/);
    assert.ok((await events()).includes("0:00 virginia: example.com/outage:NoExecute is added by policy outage"));
    await panel.getByText("Events", { exact: true }).click();
    await page.evaluate(axe.source);
    const { violations } = await page.evaluate(() => globalThis.axe.run());
    assert.deepEqual(
      violations.flatMap(({ id, nodes }) => nodes.map(({ target }) => `${id}: ${target}`)),
      [],
    );
    for (const box of [page.locator("html"), panel]) {
      assert.equal(await box.evaluate((element) => element.scrollWidth - element.clientWidth), 0);
    }
    await save();
  });
}
