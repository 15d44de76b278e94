// A seeded cluster as `kubectl get -A -o json` prints it. Its nodes are about 70% full, its apps have spread,
// anti-affinity, zonal volumes, priorities and budgets, and its pods carry the fields that no answer needs, unless they
// are `lean`. Every constraint holds before any incident.

import { random } from "./random.mjs";

const [HOST, ZONE] = ["kubernetes.io/hostname", "topology.kubernetes.io/zone"];
const [ZONES, POOLS, NODE_MILLIS, FULLNESS] = [3, 4, 16_000, 0.7];
const TIME = "2026-11-02T09:14:07Z";
const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));
const ownedBy = ({ apiVersion, kind, metadata: { name, uid } }) => [
  { apiVersion, blockOwnerDeletion: true, controller: true, kind, name, uid },
];
const defaults = ["not-ready", "unreachable"].map((name) => ({
  effect: "NoExecute",
  key: `node.kubernetes.io/${name}`,
  operator: "Exists",
  tolerationSeconds: 300,
}));

/** Yields the objects one at a time, since the largest clusters do not fit in one string. */
export function* production(nodeCount, seed = 1, { lean = false } = {}) {
  const pick = random(seed).below;
  const hex = (length) =>
    times(Math.ceil(length / 6), () =>
      pick(2 ** 24)
        .toString(16)
        .padStart(6, "0"),
    )
      .join("")
      .slice(0, length);
  const bulk = (make) => (lean ? {} : make());
  const meta = (name, namespace, more) => ({
    ...bulk(() => ({ creationTimestamp: TIME, resourceVersion: String(pick(1e9)) })),
    ...more,
    name,
    namespace,
    uid: [8, 4, 4, 4, 12].map(hex).join("-"),
  });
  const condition = (type, status) => ({
    ...bulk(() => ({ lastProbeTime: null, lastTransitionTime: TIME })),
    status,
    type,
  });
  const nodes = times(nodeCount, (n) => ({
    name: `node-${n}`,
    zone: n % ZONES,
    pool: Math.floor(n / ZONES) % POOLS,
    millis: 0,
  }));

  for (const { name, zone, pool } of nodes) {
    const allocatable = { cpu: `${NODE_MILLIS}m`, "ephemeral-storage": "95491281146", memory: "62Gi", pods: "110" };
    const pressures = ["MemoryPressure", "DiskPressure", "PIDPressure"].map((type) => condition(type, "False"));
    const images = () => ({
      capacity: allocatable,
      images: times(30, (i) => ({ names: [`registry.example/image-${i}@sha256:${hex(64)}`], sizeBytes: pick(1e9) })),
    });
    yield {
      apiVersion: "v1",
      kind: "Node",
      metadata: meta(name, undefined, {
        labels: { [HOST]: name, "kubernetes.io/os": "linux", pool: `pool-${pool}`, [ZONE]: `zone-${zone}` },
      }),
      spec: pool === 0 ? { taints: [{ effect: "NoSchedule", key: "pool", value: "pool-0" }] } : {},
      status: { allocatable, conditions: [...pressures, condition("Ready", "True")], ...bulk(images) },
    };
  }
  for (const [name, value] of [
    ["critical", 100_000],
    ["batch", -10],
  ])
    yield { apiVersion: "scheduling.k8s.io/v1", kind: "PriorityClass", metadata: meta(name), value };

  const containers = (name, millis) => [
    {
      ...bulk(() => ({
        env: times(12, (i) => ({ name: `SETTING_${i}`, value: `https://service-${i}.internal.example/${name}` })),
        imagePullPolicy: "IfNotPresent",
        readinessProbe: {
          failureThreshold: 3,
          httpGet: { path: "/ready", port: 8080, scheme: "HTTP" },
          periodSeconds: 10,
          successThreshold: 1,
          timeoutSeconds: 1,
        },
        securityContext: { allowPrivilegeEscalation: false, capabilities: { drop: ["ALL"] }, runAsNonRoot: true },
        terminationMessagePath: "/dev/termination-log",
        terminationMessagePolicy: "File",
      })),
      image: `registry.example/${name}:1`,
      name: "main",
      resources: { requests: { cpu: `${millis}m`, memory: `${millis * 2}Mi` } },
    },
  ];
  const owner = (kind, name, namespace, app, spec, more, ownerReferences) => ({
    apiVersion: "apps/v1",
    kind,
    metadata: meta(name, namespace, { labels: { app }, ownerReferences }),
    spec: { ...more, selector: { matchLabels: { app } }, template: { metadata: { labels: { app } }, spec } },
  });
  function pod(of, suffix, node, millis, more = {}) {
    const { metadata, spec } = of.spec.template;
    const token = () => [
      {
        name: `kube-api-access-${hex(5)}`,
        projected: { defaultMode: 420, sources: [{ serviceAccountToken: { expirationSeconds: 3607, path: "token" } }] },
      },
    ];
    const running = () => ({
      containerStatuses: [
        {
          containerID: `containerd://${hex(64)}`,
          image: spec.containers[0].image,
          imageID: `sha256:${hex(64)}`,
          lastState: {},
          name: "main",
          ready: true,
          restartCount: 0,
          started: true,
          state: { running: { startedAt: TIME } },
        },
      ],
      podIP: `192.0.2.${pick(250)}`,
      qosClass: "Burstable",
      startTime: TIME,
    });
    const conditions = (
      lean ? ["Ready"] : ["PodReadyToStartContainers", "Initialized", "Ready", "ContainersReady", "PodScheduled"]
    ).map((type) => condition(type, "True"));
    node.millis += millis;
    return {
      apiVersion: "v1",
      kind: "Pod",
      metadata: meta(`${of.metadata.name}-${suffix}`, of.metadata.namespace, {
        labels: metadata.labels,
        ownerReferences: ownedBy(of),
      }),
      spec: {
        ...spec,
        nodeName: node.name,
        tolerations: [...spec.tolerations, ...defaults],
        ...more,
        volumes: [...(more.volumes ?? []), ...(lean ? [] : token())],
      },
      status: { conditions, phase: "Running", ...bulk(running) },
    };
  }

  for (const name of times(5, (d) => `agent-${d}`)) {
    const tolerations = [{ operator: "Exists" }];
    const agent = owner("DaemonSet", name, "kube-system", name, {
      containers: containers(name, 100),
      priorityClassName: "system-node-critical",
      tolerations,
    });
    yield agent;
    for (const node of nodes) {
      const nodeSelectorTerms = [{ matchFields: [{ key: "metadata.name", operator: "In", values: [node.name] }] }];
      yield pod(agent, node.name, node, 100, {
        affinity: { nodeAffinity: { requiredDuringSchedulingIgnoredDuringExecution: { nodeSelectorTerms } } },
        priority: 2_000_001_000,
        tolerations,
      });
    }
  }

  const cells = times(POOLS, (pool) =>
    times(ZONES, (zone) => nodes.filter((node) => node.pool === pool && node.zone === zone)),
  );
  /** Deals replicas round the zones, one to a node. Gives nothing if a zone is too full. */
  function hosts(pool, replicas, millis) {
    const [chosen, first] = [new Set(), pick(ZONES)];
    for (let replica = 0; replica < replicas; replica++) {
      const cell = cells[pool][(first + replica) % ZONES];
      const tried = times(12, () => cell[pick(cell.length)]).filter(
        (node) => node && !chosen.has(node) && node.millis + millis <= NODE_MILLIS * 0.9,
      );
      if (!tried.length) return undefined;
      chosen.add(tried.reduce((a, b) => (b.millis < a.millis ? b : a)));
    }
    return [...chosen];
  }

  for (let app = 0, used = nodeCount * 500; used < nodeCount * NODE_MILLIS * FULLNESS && app < nodeCount * 20; app++) {
    const [name, namespace, pool, style] = [`app-${app}`, `team-${app % 50}`, pick(POOLS), pick(10)];
    const [replicas, millis] = [
      [1, 2, 2, 3, 3, 3, 6, 6, 12, 30][pick(10)],
      [50, 100, 100, 250, 250, 500, 700, 1500][pick(8)],
    ];
    const chosen = hosts(pool, replicas, millis);
    if (!chosen) continue;
    used += replicas * millis;
    const labelSelector = { matchLabels: { app: name } };
    const spread = (whenUnsatisfiable) => ({
      topologySpreadConstraints: [{ labelSelector, maxSkew: 1, topologyKey: ZONE, whenUnsatisfiable }],
    });
    const apart = {
      affinity: {
        podAntiAffinity: { requiredDuringSchedulingIgnoredDuringExecution: [{ labelSelector, topologyKey: HOST }] },
      },
    };
    const [priorityClassName, priority] = [
      ["critical", 100_000],
      ["batch", -10],
    ][pick(8)] ?? [undefined, 0];
    const spec = {
      ...[apart, apart, apart, spread("DoNotSchedule"), spread("DoNotSchedule"), spread("ScheduleAnyway")][style],
      containers: containers(name, millis),
      nodeSelector: { pool: `pool-${pool}` },
      priorityClassName,
      tolerations: pool === 0 ? [{ effect: "NoSchedule", key: "pool", operator: "Equal", value: "pool-0" }] : [],
    };
    if (replicas > 1 && pick(2)) {
      yield {
        apiVersion: "policy/v1",
        kind: "PodDisruptionBudget",
        metadata: meta(name, namespace),
        spec: { maxUnavailable: 1, selector: labelSelector },
      };
    }
    if (style > 0) {
      const deployment = owner("Deployment", name, namespace, name, spec, { replicas });
      const replicaSet = owner("ReplicaSet", `${name}-7d9f`, namespace, name, spec, { replicas }, ownedBy(deployment));
      yield* [deployment, replicaSet, ...chosen.map((node, p) => pod(replicaSet, `p${p}`, node, millis, { priority }))];
      continue;
    }
    const claim = { accessModes: ["ReadWriteOnce"], resources: { requests: { storage: "10Gi" } } };
    const set = owner("StatefulSet", name, namespace, name, spec, {
      replicas,
      serviceName: name,
      volumeClaimTemplates: [{ metadata: { name: "data" }, spec: claim }],
    });
    yield set;
    for (const [p, node] of chosen.entries()) {
      const [claimName, volumeName] = [`data-${name}-${p}`, `pvc-${hex(12)}`];
      const nodeAffinity = {
        required: {
          nodeSelectorTerms: [{ matchExpressions: [{ key: ZONE, operator: "In", values: [`zone-${node.zone}`] }] }],
        },
      };
      const csi = { driver: "disk.example", volumeHandle: hex(16) };
      yield {
        apiVersion: "v1",
        kind: "PersistentVolume",
        metadata: meta(volumeName),
        spec: { accessModes: claim.accessModes, capacity: claim.resources.requests, csi, nodeAffinity },
      };
      yield {
        apiVersion: "v1",
        kind: "PersistentVolumeClaim",
        metadata: meta(claimName, namespace),
        spec: { ...claim, volumeName },
        status: { phase: "Bound" },
      };
      yield pod(set, p, node, millis, { priority, volumes: [{ name: "data", persistentVolumeClaim: { claimName } }] });
    }
  }
}
