import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { inflateSync } from "node:zlib";
import axe from "axe-core";
import { parseYaml } from "kubetaint";
import { sharePlayground } from "../support/playground.mjs";

const open = sharePlayground();
const read = (path) => readFileSync(new URL(`../${path}`, import.meta.url), "utf8");
const cluster = (name) =>
  `kind: Cluster\nmetadata: { name: "${name}" }\nstatus: { conditions: [{ type: Ready, status: "True" }] }\n`;
const button = ({ page }, name) => page.getByRole("button", { name, exact: true });
const said = (playground, text) => playground.status.getByText(text).waitFor();
const clipboard = ({ page }) => page.evaluate(() => navigator.clipboard.readText());
async function choose(playground, menu, name) {
  await button(playground, menu).click();
  await button(playground, name).click();
}
async function names(playground) {
  await playground.settled();
  return Object.keys(await playground.column("Taints"));
}

test("an example loads by keyboard, and the user's work comes back after several", async (t) => {
  const playground = await open(t);
  await playground.paste("Clusters", cluster("mine"));
  await button(playground, "Examples").focus();
  for (const key of ["ArrowDown", "ArrowDown", "ArrowDown", "Enter"]) await playground.page.keyboard.press(key);
  assert.deepEqual(await names(playground), ["tokyo", "oslo"]);
  await button(playground, "Undo").click();
  assert.deepEqual(await names(playground), ["mine"]);
  await choose(playground, "Examples", "Removal wins over adding");
  await choose(playground, "Examples", "A stock Karmada runs no policy");
  await button(playground, "Switches (4)").waitFor();
  await playground.choose("Recent", /^mine/);
  assert.deepEqual(await names(playground), ["mine"]);
  await button(playground, "Switches (3)").waitFor();
});

test("a switch changes the results, and its button says so", async (t) => {
  const playground = await open(t);
  await button(playground, "Switches (3)").click();
  for (const key of ["Tab", "ArrowRight", "Escape"]) await playground.page.keyboard.press(key);
  await playground.settled();
  assert.equal((await playground.column("Taints")).virginia.length, 1);
  await choose(playground, "Switches (3)", "Reset to defaults");
  await playground.settled();
  assert.equal((await playground.column("Taints")).virginia.length, 2);
  await button(playground, "Switches").waitFor();
});

test("files open in the editor that suits them, and a bad one costs none of the others", async (t) => {
  const playground = await open(t);
  const original = await names(playground);
  const files = {
    "<b>a.yaml": Buffer.from(cluster("a")),
    "b.yaml": Buffer.from(`\ufeff${cluster("é")}`, "utf16le"),
    "c.yaml": Buffer.from(`\ufeff${cluster("c")}`, "utf16le").swap16(),
    "policies.yaml": Buffer.from(read("samples/karmada/get-policies.yaml")),
    "logo.png": Buffer.from([0x89, 0x50, 0x4e, 0x47, 0, 0]),
  };
  const [chooser] = await Promise.all([
    playground.page.waitForEvent("filechooser"),
    button(playground, "Open").click(),
  ]);
  await chooser.setFiles(Object.entries(files).map(([name, buffer]) => ({ name, buffer, mimeType: "text/plain" })));
  await said(
    playground,
    "Opened <b>a.yaml, b.yaml, c.yaml in Clusters. Opened policies.yaml in Policies. Did not open logo.png: not UTF-8",
  );
  assert.deepEqual(await names(playground), ["a", "é", "c"]);
  await button(playground, "Undo").click();
  assert.deepEqual(await names(playground), original);
});

test("a file is dropped on an editor or on the page, and an oversized one is refused", async (t) => {
  const playground = await open(t);
  const drop = async (target, text, times = 1) => {
    const dataTransfer = await playground.page.evaluateHandle(
      (content) => {
        const data = new DataTransfer();
        data.items.add(new File([content.text.repeat(content.times)], "x.yaml"));
        return data;
      },
      { text, times },
    );
    await target.dispatchEvent("drop", { dataTransfer });
  };
  await drop(playground.editor("Policies"), cluster("a"));
  await said(playground, "Opened x.yaml in Policies.");
  await drop(playground.page.getByRole("banner"), cluster("b"));
  await said(playground, "Opened x.yaml in Clusters.");
  await drop(playground.editor("Clusters"), "#", 50_000_001);
  await said(playground, "past the limit of 50 MB");
  assert.deepEqual(await names(playground), ["b", "a"]);
});

test("results are copied as YAML, JSON and commands, or shown if the clipboard is refused", async (t) => {
  const playground = await open(t);
  for (const [format, parse] of [
    ["YAML", (text) => parseYaml(text)[0]],
    ["JSON", JSON.parse],
  ]) {
    await choose(playground, "Copy", `Results as ${format}`);
    await said(playground, `Copied as ${format}.`);
    const { targets, evictions } = parse(await clipboard(playground));
    assert.deepEqual([targets.length, targets[0].name, evictions[0].afterSeconds], [5, "virginia", 300]);
  }
  await playground.page.evaluate(() => {
    navigator.clipboard.writeText = () => Promise.reject(new Error("refused"));
  });
  await choose(playground, "Copy", "Changes as kubectl commands");
  const shown = await playground.page.getByRole("dialog").getByRole("textbox").inputValue();
  assert.match(
    shown,
    /^kubectl patch clusters.cluster.karmada.io frankfurt --type=merge -p '{"spec":{"taints":\[\]}}'$/m,
  );
  assert.match(shown, /^kubectl taint node worker-1 node.kubernetes.io\/disk-pressure:NoSchedule --overwrite$/m);
  const [file] = await Promise.all([playground.page.waitForEvent("download"), button(playground, "Download").click()]);
  assert.equal(readFileSync(await file.path(), "utf8"), shown);
});

test("a link gives another browser the same results, and says what it leaves out", async (t) => {
  const playground = await open(t);
  await playground.paste("Clusters", read("samples/karmada/get-clusters.yaml"));
  const taints = await playground.column("Taints");
  await button(playground, "Share").click();
  const dialog = playground.page.getByRole("dialog");
  assert.match(await dialog.innerText(), /Nothing is uploaded.*only the fields that answers depend on/s);
  assert.doesNotMatch(await dialog.innerText(), /may be private/);
  await dialog.getByRole("button", { name: "Copy" }).click();
  await dialog.getByText("Copied.").waitFor();
  const link = await clipboard(playground);
  const other = await open(t, { load: false });
  await other.page.goto(link);
  await other.settled();
  assert.deepEqual(await other.column("Taints"), taints);
  assert.doesNotMatch(await other.text("Clusters"), /last-applied/);
  await other.startPaste("Clusters", cluster("later"));
  await other.page.reload();
  assert.deepEqual(await names(other), ["later"]);
});

test("the dialog shows all that a link holds, and points at what stays and may be private", async (t) => {
  const playground = await open(t);
  const node =
    "# Ask Kim first.\nkind: Node\nmetadata:\n  name: a\n  labels:\n    kubernetes.io/hostname: ip-10-0-3-7\n    secretRef:\n    name: admin\n";
  await playground.paste("Clusters", node);
  await button(playground, "Share").click();
  const dialog = playground.page.getByRole("dialog");
  const shown = (name) => dialog.getByRole("group", { name }).textContent();
  const link = await dialog.getByRole("textbox").inputValue();
  const work = JSON.parse(inflateSync(Buffer.from(link.split("#v1.")[1], "base64url")));
  assert.doesNotMatch(work.clusters, /Kim/);
  for (const text of [work.clusters, work.policies])
    assert.ok((await shown("What the link holds")).includes(text.trimEnd()));
  assert.match(await shown("may be private"), /^\s*metadata: .*ip-10-0-3-7.*\s*$/);
  assert.doesNotMatch(await dialog.innerText(), /Nothing had to be left out|Left out/);
});

test("an opened list of pods joins the nodes, and a file of other kinds joins the pods", async (t) => {
  const playground = await open(t);
  const openFile = (name, object) =>
    playground.page
      .locator("input[type=file]")
      .setInputFiles({ name, mimeType: "text/plain", buffer: Buffer.from(JSON.stringify(object)) });
  await playground.paste("Clusters", read("samples/kubernetes/get-nodes.yaml"));
  const nodes = await names(playground);
  const metadata = { name: "etcd", ownerReferences: [{ kind: "Node", name: nodes[0] }] };
  await openFile("pods.json", { kind: "List", items: [{ kind: "Pod", metadata, spec: { nodeName: nodes[0] } }] });
  await said(playground, "Opened pods.json in Policies.");
  await openFile("job.json", { kind: "Job", metadata: { name: "j" }, spec: { template: { spec: {} } } });
  await said(playground, "Added job.json to Policies.");
  assert.deepEqual(await names(playground), nodes);
  assert.match(await playground.text("Policies"), /"etcd".*---.*"Job"/s);
});

test("copying from unreadable input gives the input's error", async (t) => {
  const playground = await open(t);
  await playground.paste("Clusters", "a: [");
  for (const format of ["Changes as kubectl commands", "Results as JSON"]) {
    await choose(playground, "Copy", format);
    await said(playground, "Nothing was copied. The input has 1 error: Clusters, line 1:");
    await button(playground, "Dismiss").click();
  }
});

test("a bad link costs no work, a good one can be undone, and unreadable text is not shared", async (t) => {
  const playground = await open(t);
  const { page, url } = playground;
  await playground.paste("Clusters", cluster("mine"));
  await page.goto(`${url}#v2.AAAA`);
  await said(playground, "from a newer kubetaint");
  await page.goto(`${url}#v1.AAAA`);
  await page.reload();
  await said(playground, "This link is damaged");
  assert.deepEqual(await names(playground), ["mine"]);
  await page.goto(url + read("cases/formats/share-1.txt").trim());
  await button(playground, "Switches (4)").waitFor();
  await button(playground, "Undo").click();
  assert.deepEqual(await names(playground), ["mine"]);
  await playground.paste("Policies", "a: [");
  await button(playground, "Share").click();
  await page.getByRole("dialog").getByText("text that cannot be read (Policies, line 1").waitFor();
});

for (const [colorScheme, width] of [
  ["light", 375],
  ["dark", 1280],
]) {
  test(`${colorScheme}, ${width} px: the toolbar is one line, its menus fit, and axe finds nothing`, async (t) => {
    const playground = await open(t, { colorScheme, viewport: { width, height: 700 } });
    const { page } = playground;
    await choose(playground, "Examples", "A stock Karmada runs no policy");
    assert.ok((await page.locator("#toolbar").boundingBox()).height < 40);
    await page.evaluate(axe.source);
    for (const name of ["Examples", "Recent", "Switches (4)", "Copy", "Share"]) {
      await button(playground, name).click();
      const box = await page.locator(":popover-open, dialog").boundingBox();
      assert.ok(box.x >= 0 && box.x + box.width <= width && box.y + box.height <= 700, name);
      const found = await page.evaluate(`axe.run(".masthead, dialog")`);
      assert.deepEqual(
        found.violations.map(({ id }) => id),
        [],
        name,
      );
      await page.keyboard.press("Escape");
    }
  });
}
