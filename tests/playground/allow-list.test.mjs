// A link follows the library's table of kinds, whatever that comes to hold.

import assert from "node:assert/strict";
import { test } from "node:test";
import { kinds } from "kubetaint";
import { importSource } from "./source.mjs";

const { AllowList } = await importSource("share/fields.ts");
const { Pruner } = await importSource("share/prune.ts");

const prune = (table, object) => new Pruner(new AllowList(table), new Set(), new Map()).object(object);

const POD = {
  kind: "Pod",
  fields: [
    "metadata.name",
    "metadata.annotations{some.io/key}",
    "metadata.annotations{some.io/prefix-*}",
    "spec.nodeName",
    "spec.containers[].resources.requests{}",
    "spec.containers[].ports[].hostPort",
    "spec.volumes[].persistentVolumeClaim.claimName",
  ],
};

test("each container keeps its listed paths, beside a name and an image that stand in", () => {
  const container = {
    name: "hunter2",
    image: "hunter2",
    env: [{ name: "hostPort", value: "hunter2" }],
    resources: { requests: { cpu: "1", "example.com/gpu": 2 }, limits: { cpu: "2" } },
    ports: [{ name: "hunter2", containerPort: 80, hostPort: 8080 }],
  };
  assert.deepEqual(prune([POD], { kind: "Pod", spec: { containers: [container, { args: ["hunter2"] }] } }).spec, {
    containers: [
      {
        name: "main",
        image: "app",
        resources: { requests: { cpu: "1", "example.com/gpu": 2 } },
        ports: [{ hostPort: 8080 }],
      },
      { name: "main-2", image: "app" },
    ],
  });
});

test("a field is kept on its own path, and not wherever its name appears", () => {
  const volumes = [{ name: "hunter2", persistentVolumeClaim: { claimName: "data" } }, { secret: { claimName: "x" } }];
  assert.deepEqual(prune([POD], { kind: "Pod", spec: { volumes, claimName: "x", resources: { requests: {} } } }).spec, {
    volumes: [{ persistentVolumeClaim: { claimName: "data" } }, {}],
  });
});

test("annotations are kept by key or by prefix", () => {
  const kept = { "some.io/key": "a", "some.io/prefix-1": "b" };
  const annotations = { ...kept, "some.io/key-2": "hunter2", "some.io/prefix": "hunter2", "someXio/key": "hunter2" };
  assert.deepEqual(prune([POD], { kind: "Pod", metadata: { annotations } }).metadata, { annotations: kept });
});

test("a kind keeps its fields once the table has it", () => {
  const widget = { kind: "Widget", metadata: { name: "w" }, spec: { size: 1, token: "hunter2" } };
  assert.deepEqual(prune(kinds(), widget), { kind: "Widget", metadata: { name: "w" } });
  const table = [...kinds(), { kind: "Widget", fields: ["metadata.name", "spec.size"] }];
  assert.deepEqual(prune(table, widget), { ...widget, spec: { size: 1 } });
});
