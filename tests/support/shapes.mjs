// Inputs on which a careless algorithm grows faster than their size. Each shape takes N and gives the items of a List.

const [HOST, ZONE] = ["kubernetes.io/hostname", "topology.kubernetes.io/zone"];
const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));
const list = (items) => ({ apiVersion: "v1", items, kind: "List" });
const conditions = [{ type: "Ready", status: "True" }];
const asking = (cpu) => [{ name: "main", image: "example.com/app:1", resources: { requests: { cpu } } }];

const node = (n, labels = {}, taints = []) => ({
  apiVersion: "v1",
  kind: "Node",
  metadata: { name: `t-${n}`, labels: { [HOST]: `t-${n}`, [ZONE]: `z-${n % 3}`, ...labels } },
  spec: { taints },
  status: { allocatable: { cpu: "64", memory: "256Gi", pods: "110" }, conditions },
});
const nodes = (count) => times(count, (n) => node(n));
const workload = (kind, app, replicas, spec, labels) => ({
  apiVersion: "apps/v1",
  kind,
  metadata: { name: app, namespace: "shop", uid: app, labels: { app } },
  spec: {
    replicas,
    selector: { matchLabels: { app } },
    template: { metadata: { labels: { app, ...labels } }, spec: { containers: asking("100m"), ...spec } },
  },
});
/** The owner and its pods. `where` gives each pod's node, or nothing for one that is Pending. */
function running(owner, where, more = () => ({})) {
  const {
    apiVersion,
    kind,
    metadata: { name, namespace, uid },
    spec: { replicas, template },
  } = owner;
  const ownerReferences = [{ apiVersion, kind, name, uid, controller: true }];
  const pod = (p, n = where(p)) => ({
    apiVersion: "v1",
    kind: "Pod",
    metadata: { name: `${name}-${p}`, namespace, labels: template.metadata.labels, ownerReferences },
    spec: { ...template.spec, ...more(p), nodeName: n === undefined ? undefined : `t-${n}` },
    status: n === undefined ? { phase: "Pending" } : { phase: "Running", conditions },
  });
  return [owner, ...times(replicas, (p) => pod(p))];
}

/** Apps that each want a node to themselves, through one shared label. */
function exclusiveNodes(n) {
  const labels = { exclusive: "yes" };
  const affinity = {
    podAntiAffinity: {
      requiredDuringSchedulingIgnoredDuringExecution: [{ labelSelector: { matchLabels: labels }, topologyKey: HOST }],
    },
  };
  return [
    ...nodes(n),
    ...times(n * 0.4, (a) =>
      running(workload("ReplicaSet", `app-${a}`, 2, { affinity }, labels), (p) => a * 2 + p),
    ).flat(),
  ];
}

/** One app of 5 pods a node, spread by hostname. */
function spreadByHost(n) {
  const constraint = {
    labelSelector: { matchLabels: { app: "web" } },
    maxSkew: 1,
    topologyKey: HOST,
    whenUnsatisfiable: "DoNotSchedule",
    nodeTaintsPolicy: "Honor",
  };
  return [
    ...nodes(n),
    ...running(workload("ReplicaSet", "web", n * 5, { topologySpreadConstraints: [constraint] }), (p) => p % n),
  ];
}

/** One StatefulSet of 5 pods a node. */
const largeStatefulSet = (n) => [...nodes(n), ...running(workload("StatefulSet", "db", n * 5), (p) => p % n)];

/** Full nodes, and 9 Pending pods for each. */
const longQueue = (n) => [
  ...nodes(n),
  ...running(workload("ReplicaSet", "batch", n * 10, { containers: asking("60") }), (p) => (p < n ? p : undefined)),
];

/** Two dedicated nodes for each tenant. */
function tenants(n) {
  const taints = (t) => [{ key: "tenant", value: `x${t}`, effect: "NoSchedule" }];
  const app = (t) =>
    workload("ReplicaSet", `app-${t}`, 4, { nodeSelector: { tenant: `x${t}` }, tolerations: taints(t) });
  return [
    ...times(n, (i) => node(i, { tenant: `x${i >> 1}` }, taints(i >> 1))),
    ...times(n / 2, (t) => running(app(t), (p) => t * 2 + (p % 2))).flat(),
  ];
}

/** StatefulSets whose pods each have a local volume. */
function localVolumes(n) {
  const volume = (name, at) => {
    const nodeAffinity = {
      required: { nodeSelectorTerms: [{ matchExpressions: [{ key: HOST, operator: "In", values: [`t-${at}`] }] }] },
    };
    return [
      {
        apiVersion: "v1",
        kind: "PersistentVolumeClaim",
        metadata: { name, namespace: "shop" },
        spec: { volumeName: name },
      },
      {
        apiVersion: "v1",
        kind: "PersistentVolume",
        metadata: { name },
        spec: { local: { path: "/data" }, nodeAffinity },
      },
    ];
  };
  const app = (a) => {
    const claim = (p) => ({ volumes: [{ name: "data", persistentVolumeClaim: { claimName: `data-${a}-${p}` } }] });
    return [
      ...running(workload("StatefulSet", `app-${a}`, 3), (p) => (a + p) % n, claim),
      ...times(3, (p) => volume(`data-${a}-${p}`, (a + p) % n)).flat(),
    ];
  };
  return [...nodes(n), ...times(n, app).flat()];
}

const cluster = (c) => ({
  apiVersion: "cluster.karmada.io/v1alpha1",
  kind: "Cluster",
  metadata: { name: `t-${c}`, labels: { env: "prod" } },
  spec: { syncMode: "Push", region: `r-${c % 10}`, zones: [`z-${c % 3}`] },
  status: {
    conditions,
    apiEnablements: [{ groupVersion: "apps/v1", resources: [{ kind: "Deployment", name: "deployments" }] }],
    resourceSummary: { allocatable: { cpu: `${1000 + (c % 17)}`, memory: "4000Gi", pods: "11000" } },
  },
});
const policy = (kind, metadata, spec) => ({ apiVersion: "policy.karmada.io/v1alpha1", kind, metadata, spec });
const on = (...statusValues) => [{ conditionType: "Ready", operator: "In", statusValues }];
const outage = policy(
  "ClusterTaintPolicy",
  { name: "outage" },
  {
    addOnConditions: on("False", "Unknown"),
    removeOnConditions: on("True"),
    taints: [{ key: "example.com/outage", effect: "NoExecute" }],
  },
);
const propagated = (name, placement, replicas = 6, selector = { name }) => [
  workload("Deployment", name, replicas),
  policy(
    "PropagationPolicy",
    { name, namespace: "shop" },
    { resourceSelectors: [{ apiVersion: "apps/v1", kind: "Deployment", ...selector }], placement },
  ),
];
const fleet = (clusters, apps, make) => [
  ...times(clusters, cluster),
  outage,
  ...times(apps, (a) => make(`app-${a}`, a)).flat(),
];
const weighted = (weightPreference) => ({
  replicaScheduling: { replicaSchedulingType: "Divided", replicaDivisionPreference: "Weighted", weightPreference },
});

/** A few apps, each on every cluster. */
const everywhere = (n, apps = 20) =>
  fleet(n, apps, (name) => propagated(name, { clusterAffinity: { labelSelector: { matchLabels: { env: "prod" } } } }));

/** 10 apps with a static weight for each cluster. */
function staticWeights(n) {
  const staticWeightList = times(n, (c) => ({ targetCluster: { clusterNames: [`t-${c}`] }, weight: 1 + (c % 5) }));
  return fleet(n, 10, (name) => propagated(name, weighted({ staticWeightList }), n * 3));
}

/** 2 apps a cluster, divided by room over the whole fleet. */
const dynamicWeights = (n) =>
  fleet(n, n * 2, (name) => propagated(name, weighted({ dynamicWeight: "AvailableReplicas" })));

/** N apps on 10 clusters, whose policies select them by label. */
const selectedByLabel = (n) =>
  fleet(10, n, (app, a) =>
    propagated(app, { clusterAffinity: { clusterNames: [`t-${a % 10}`, `t-${(a + 1) % 10}`] } }, 6, {
      labelSelector: { matchLabels: { app } },
    }),
  );

/** The files, by path, of a repository with a Cluster and a Kustomize overlay for each site. */
export function overlayPerSite(n) {
  const kustomization = (...resources) => ({
    apiVersion: "kustomize.config.k8s.io/v1beta1",
    kind: "Kustomization",
    resources,
  });
  const site = (c) => [
    [`fleet/${c}.yaml`, cluster(c)],
    [`overlays/${c}/kustomization.yaml`, kustomization("../../base", "local.yaml")],
    [`overlays/${c}/local.yaml`, workload("Deployment", "local", 3)],
  ];
  return Object.fromEntries([
    ["base/kustomization.yaml", kustomization("apps.yaml")],
    ["base/apps.yaml", list(everywhere(0))],
    ...times(n, site).flat(),
  ]);
}

export const SHAPES = {
  exclusiveNodes,
  spreadByHost,
  largeStatefulSet,
  longQueue,
  tenants,
  localVolumes,
  everywhere,
  staticWeights,
  dynamicWeights,
  selectedByLabel,
};
