export const NOW = "2027-01-01T00:00:00Z";
export const SAMPLES = ["tests/samples/karmada/get-clusters.yaml", "tests/samples/karmada/get-policies.yaml"];

const object = (apiVersion, kind) => (name, ready, spec) =>
  `${JSON.stringify({
    apiVersion,
    kind,
    metadata: { name },
    spec,
    status: { conditions: [{ type: "Ready", status: ready ?? "True" }] },
  })}\n`;

export const cluster = object("cluster.karmada.io/v1alpha1", "Cluster");
export const node = object("v1", "Node");

/** `statusValues` is written as given, on line 9 from column 19. */
export const policy = ({ effect = "NoSchedule", statusValues = '["False"]' } = {}) => `\
apiVersion: policy.karmada.io/v1alpha1
kind: ClusterTaintPolicy
metadata:
  name: outage
spec:
  addOnConditions:
  - conditionType: Ready
    operator: In
    statusValues: ${statusValues}
  taints:
  - key: example.com/outage
    effect: ${effect}
`;

export const documents = (...texts) => texts.join("---\n");

/** `policy`, with a way back. */
export const soundPolicy = (fields) => `${policy(fields)}\
  removeOnConditions:
  - {conditionType: Ready, operator: In, statusValues: ["True"]}
`;

/** `soundPolicy`, for so many clusters whose names are numbers with no quotes. */
export const withUnquotedNames = (count) => `${soundPolicy()}\
  targetClusters:
    clusterNames: [${Array.from({ length: count }, (_, index) => 1001 + index).join(", ")}]
`;
