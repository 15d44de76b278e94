import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { check, diff, evaluate, Fleet, parseYaml, place } from "kubetaint";
import { importSource } from "./source.mjs";

const { EXAMPLES } = await importSource("examples/list.ts");
const { DEFAULT_SWITCHES, toOptions } = await importSource("store.ts");
const { redactWork } = await importSource("share/share.worker.ts");

function read(folder) {
  const file = (name) => new URL(`../../www/src/${folder}/${name}.yaml`, import.meta.url);
  const text = (name) => (existsSync(file(name)) ? readFileSync(file(name), "utf8") : undefined);
  return { clusters: text("clusters"), policies: text("policies"), before: text("before") };
}
const faults = (input, options) =>
  check(input, options)
    .diagnostics.filter(({ severity }) => severity !== "info")
    .map(({ code }) => code);
const taints = (input, options) =>
  Object.fromEntries(
    evaluate(input, options).targets.map(({ name, taints }) => [
      name,
      taints.map(({ key }) => key).filter((key) => key.startsWith("example")),
    ]),
  );
const evictedAfter = (input) => place(input).evictions.map(({ afterSeconds }) => afterSeconds);
const edited = (input, from, to) => input.map((text) => text.replace(from, to));

function leavesAt(input, outage) {
  const fleet = new Fleet({ now: new Date(0) });
  const events = [];
  fleet.subscribe((event) => events.push(event));
  fleet.apply(input);
  for (const { at, target, condition, status } of outage) {
    fleet.advance(at - Date.parse(fleet.now) / 1000);
    fleet.patch(target, { status: { conditions: [{ type: condition, status }] } });
  }
  fleet.advance(3600);
  return events.filter(({ type }) => type === "eviction-done").map(({ at }) => Date.parse(at) / 1000);
}

/** The faults that each teaches. `shows` checks the trap, and then what its comment says to try. */
const TRAPS = {
  unreported: {
    codes: ["condition-not-reported"],
    shows({ input }) {
      assert.deepEqual(taints(input), { tokyo: [], oslo: ["example.com/storage"] });
      const given = edited(input, "  conditions:\n", "$&    - { type: StorageReady, status: Unknown }\n");
      assert.deepEqual(taints(given).tokyo, ["example.com/storage"]);
    },
  },
  voided: {
    codes: ["update-voided", "voids-update"],
    shows({ input }) {
      assert.deepEqual(taints(input), { virginia: [] });
      assert.deepEqual(taints(edited(input, "on/call", "on-call")).virginia.sort(), [
        "example.com/on-call",
        "example.com/outage",
      ]);
    },
  },
  "removal-wins": {
    codes: ["add-cancelled-by-remove"],
    shows({ input }) {
      assert.deepEqual(taints(input), { virginia: [] });
      const mended = edited(input, "conditionType: Ready", "conditionType: StorageReady");
      assert.deepEqual([taints(mended), faults(mended)], [{ virginia: ["example.com/storage"] }, []]);
    },
  },
  unquoted: {
    codes: ["unquoted-string"],
    shows({ input }) {
      assert.throws(() => new Fleet().create(parseYaml(input[1])[0]), { code: "invalid" });
      assert.deepEqual(faults(edited(input, "[False]", '["False"]')), []);
    },
  },
  stock: {
    codes: [],
    shows({ input, options }) {
      assert.deepEqual(taints(input, options), { virginia: [] });
      assert.deepEqual(taints(input, { karmada: { ...options.karmada, failover: true } }), {
        virginia: ["example.com/outage"],
      });
    },
  },
  "first-toleration": {
    codes: ["shadowed-toleration"],
    shows({ input }) {
      assert.deepEqual(evictedAfter(input), [60]);
      assert.deepEqual(evictedAfter(edited(input, /( {4}- operator.*60\n)(.*3600\n)/s, "$2$1")), [3600]);
    },
  },
  overflow: {
    codes: ["seconds-overflow"],
    shows({ input }) {
      assert.deepEqual(evictedAfter(input), [0]);
      assert.deepEqual(evictedAfter(edited(input, / +tolerationSeconds: .*\n/, "")), []);
    },
  },
  "left-behind": {
    codes: [],
    shows({ input, before }) {
      const leftBehind = (after) => diff([input[0], before], after).targets.flatMap((target) => target.leftBehind);
      assert.match(JSON.stringify(leftBehind(input)), /example\.com\/down/);
      assert.deepEqual(leftBehind([input[0], `${input[1]}    - { key: example.com/down, effect: NoSchedule }\n`]), []);
    },
  },
  readiness: {
    codes: [],
    shows({ input }) {
      const tainted = (given) => evaluate(given).targets.flatMap(({ name, taints }) => taints.map(() => name));
      assert.deepEqual([tainted(input), evictedAfter(input)], [["gpu-2", "gpu-3"], [120]]);
      assert.deepEqual(tainted(edited(input, 'requiredStatus: "True"', '$&, defaultStatus: "True"')), ["gpu-2"]);
    },
  },
  ocm: {
    codes: ["dropped-at-once"],
    shows({ input }) {
      assert.deepEqual(evictedAfter(input), [0, 300]);
      const [tolerations] = / {2}tolerations:\n.*\n/.exec(input[1]);
      const mended = edited(input, "spec: {}\n", `spec:\n${tolerations}`);
      assert.deepEqual([evictedAfter(mended), faults(mended)], [[300, 300], []]);
    },
  },
  outage: {
    codes: [],
    shows({ input, outage }) {
      assert.deepEqual(leavesAt(input, outage), [660]);
      assert.deepEqual(leavesAt(input, outage.slice(0, 1)), [360]);
    },
  },
};

test("the opening example has no fault", () => {
  const { clusters, policies } = read("examples/fleet");
  assert.deepEqual(faults([clusters, policies]), []);
});

for (const { id, title, switches: changed, outage, tab } of EXAMPLES) {
  test(title, () => {
    const texts = read(`examples/${id}`);
    const switches = { ...DEFAULT_SWITCHES, ...changed };
    const [input, options] = [[texts.clusters, texts.policies], toOptions(switches)];
    assert.match(texts.clusters, /^(#.*\n)*#.*Try /);
    assert.deepEqual(faults(input, options).sort(), TRAPS[id].codes);
    TRAPS[id].shows({ input, options, outage, before: texts.before });
    const { work, leftOut } = redactWork({ ...texts, switches, outage: outage ?? [], tab });
    assert.deepEqual(leftOut, []);
    assert.deepEqual(faults([work.clusters, work.policies], options).sort(), TRAPS[id].codes);
  });
}
