// Every app fits every node, and no two nodes are alike, so 700 apps are too many to try the loss of each node on.

export const times = (count, make) => Array.from({ length: count }, (_, at) => make(at));
export const nodes = times(800, (at) => ({
  kind: "Node",
  metadata: { name: `n${at}` },
  status: { allocatable: { pods: 2000 + at }, conditions: [{ type: "Ready", status: "True" }] },
}));
export const apps = (count) =>
  times(count, (at) => ({
    apiVersion: "apps/v1",
    kind: "Deployment",
    metadata: { name: `app${at}` },
    spec: { replicas: 2, template: { spec: {} } },
  }));
