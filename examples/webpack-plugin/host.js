// Stands in for the dashboard, which gives the plugin an element and the objects that it has fetched.

/** @param {string} name @param {string} ready */
const cluster = (name, ready) => ({
  apiVersion: "cluster.karmada.io/v1alpha1",
  kind: "Cluster",
  metadata: { name },
  spec: { syncMode: "Push" },
  status: { conditions: [{ type: "Ready", status: ready }] },
});

const policy = {
  apiVersion: "policy.karmada.io/v1alpha1",
  kind: "ClusterTaintPolicy",
  metadata: { name: "outage" },
  spec: {
    addOnConditions: [{ conditionType: "Ready", operator: "In", statusValues: ["False", "Unknown"] }],
    removeOnConditions: [{ conditionType: "Ready", operator: "In", statusValues: ["True"] }],
    taints: [{ key: "example.com/outage", effect: "NoExecute" }],
  },
};

/** @type {typeof import("./src/plugin.js")} */
const plugin = Reflect.get(globalThis, "taintsPlugin");
const container = /** @type {HTMLElement} */ (document.querySelector("main"));
plugin.mount(container, [cluster("oslo", "False"), cluster("tokyo", "True"), policy]);
