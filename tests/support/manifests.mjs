// Small Kubernetes manifests, as a repository has them.

export const [HOST, ZONE] = ["kubernetes.io/hostname", "topology.kubernetes.io/zone"];

/** Its zone is the first letter of its name. */
export const node = (name, labels = {}) => ({
  apiVersion: "v1",
  kind: "Node",
  metadata: { name, labels: { [HOST]: name, [ZONE]: name[0], ...labels } },
  spec: {},
  status: { allocatable: { cpu: "4", memory: "8Gi", pods: "110" }, conditions: [{ type: "Ready", status: "True" }] },
});

export const nodes = (names) => names.split(" ").map((name) => node(name));

export const object = (apiVersion, kind, name, spec, metadata = {}) => ({
  apiVersion,
  kind,
  metadata: { name, namespace: "shop", ...metadata },
  spec,
});

export const deployment = (name, replicas, { cpu = "100m", image = "app:1", ...pod } = {}) =>
  object("apps/v1", "Deployment", name, {
    replicas,
    selector: { matchLabels: { app: name } },
    template: {
      metadata: { labels: { app: name } },
      spec: { containers: [{ name, image, resources: { requests: { cpu } } }], ...pod },
    },
  });

const about = (name, topologyKey) => ({ topologyKey, labelSelector: { matchLabels: { app: name } } });

export const apart = (name, key = HOST) => ({
  affinity: { podAntiAffinity: { requiredDuringSchedulingIgnoredDuringExecution: [about(name, key)] } },
});

export const spread = (name, key = ZONE, whenUnsatisfiable = "DoNotSchedule") => ({
  topologySpreadConstraints: [{ maxSkew: 1, whenUnsatisfiable, ...about(name, key) }],
});

export const budget = (name, spec) =>
  object("policy/v1", "PodDisruptionBudget", name, { selector: { matchLabels: { app: name } }, ...spec });

export const autoscaler = (name, minReplicas) =>
  object("autoscaling/v2", "HorizontalPodAutoscaler", name, {
    scaleTargetRef: { kind: "Deployment", name },
    minReplicas,
    maxReplicas: 10,
  });
