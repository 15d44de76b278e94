// Random policies over a few names, labels, fields and conditions, every cluster that they can tell apart, and the
// rules once more in plain JavaScript, to try each policy on each cluster.

export const NOT_READY = "cluster.karmada.io/not-ready:NoSchedule";
export const UNREACHABLE = "cluster.karmada.io/unreachable:NoSchedule";
const STATUSES = ["True", "False", "Unknown"];

const product = (choices) =>
  Object.entries(choices).reduce(
    (all, [key, values]) => all.flatMap((one) => values.map((value) => ({ ...one, [key]: value }))),
    [{}],
  );

/** Each has the values that a policy may name, and one for each gap between them. */
export const IDENTITIES = product({
  name: ["a", "b", "unnamed"],
  env: [undefined, "x", "y", "unnamed"],
  region: [undefined, "1", "2", "02", "3", "4", "5", "unnamed"],
  zones: [[], ["p"], ["q"], ["p", "q"], ["unnamed"]],
});
export const STATES = product({ Ready: [undefined, ...STATUSES], DNS: [undefined, ...STATUSES] });

export function randomPolicy({ below, pick, some }, index) {
  const rarely = (make) => (below(4) === 0 ? make() : undefined);
  const several = (values) => [...new Set([pick(values), ...some(1, () => pick(values))])];
  const expression = (key, values, operators) => {
    const operator = pick(operators);
    const bounds = { Exists: undefined, DoesNotExist: undefined, Gt: [pick(["2", "4"])], Lt: [pick(["2", "4"])] };
    return { key, operator, values: operator in bounds ? bounds[operator] : several(values) };
  };
  const sets = ["In", "In", "NotIn", "Exists", "DoesNotExist"];
  const field = () =>
    below(2) ? expression("zone", ["p", "q"], sets) : expression("region", ["2"], [...sets, "Gt", "Lt"]);
  const condition = () => ({
    conditionType: pick(["Ready", "Ready", "DNS"]),
    operator: below(20) ? pick(["In", "In", "NotIn"]) : "Is",
    statusValues: several(STATUSES),
  });
  const taints = several([
    "k:NoExecute",
    "k:NoExecute",
    "j:NoSchedule",
    pick([NOT_READY, UNREACHABLE, "bad key:NoSchedule"]),
  ]);
  return {
    apiVersion: "policy.karmada.io/v1alpha1",
    kind: "ClusterTaintPolicy",
    metadata: { name: `p${index}`, creationTimestamp: `2026-01-0${index + 1}T00:00:00Z` },
    spec: {
      targetClusters: {
        exclude: rarely(() => several(["a", "b"])),
        clusterNames: rarely(() => several(["a", "b"])),
        labelSelector: rarely(() => ({
          matchLabels: rarely(() => ({ env: "x" })),
          matchExpressions: some(2, () => expression("env", ["x", "y"], sets)),
        })),
        fieldSelector: rarely(() => ({ matchExpressions: some(3, field) })),
      },
      addOnConditions: below(8) ? [condition(), ...some(1, condition)] : [],
      removeOnConditions: some(2, condition),
      taints: taints.map((taint) => ({
        key: taint.split(":")[0],
        value: rarely(() => pick(["v", "v", "bad value"])),
        effect: taint.split(":")[1],
      })),
    },
  };
}

function holds({ operator, values }, seen) {
  const overlaps = seen.some((value) => values?.includes(value));
  const [number, bound] = [Number(seen[0]), Number(values?.[0])];
  const answers = { In: overlaps, NotIn: !overlaps, Exists: seen.length > 0, DoesNotExist: seen.length === 0 };
  return { ...answers, Gt: number > bound, Lt: number < bound }[operator];
}

export function selects({ spec: { targetClusters } }, { name, env, region, zones }) {
  const { exclude, clusterNames, labelSelector: labels, fieldSelector: fields } = targetClusters;
  const given = (value) => (value === undefined ? [] : [value]);
  return (
    !exclude?.includes(name) &&
    (clusterNames?.includes(name) ?? true) &&
    (!labels?.matchLabels || labels.matchLabels.env === env) &&
    (labels?.matchExpressions ?? []).every((wanted) => holds(wanted, given(env))) &&
    (fields?.matchExpressions ?? []).every((wanted) => holds(wanted, wanted.key === "zone" ? zones : given(region)))
  );
}

export const matches = (conditions, state) =>
  conditions.length > 0 &&
  conditions.every(
    ({ conditionType, operator, statusValues }) =>
      state[conditionType] !== undefined && operator === (statusValues.includes(state[conditionType]) ? "In" : "NotIn"),
  );

export function action(policy, cluster) {
  if (!selects(policy, cluster)) return undefined;
  if (matches(policy.spec.removeOnConditions, cluster)) return "remove";
  return matches(policy.spec.addOnConditions, cluster) ? "add" : undefined;
}

export const builtIn = (taint, { Ready = "absent" }) =>
  ({
    [NOT_READY]: { True: "remove", False: "add", Unknown: "remove", absent: "add" },
    [UNREACHABLE]: { True: "remove", False: "remove", Unknown: "add" },
  })[taint]?.[Ready];

export const identify = ({ key, effect }) => `${key}:${effect}`;

/** The value of each taint after one run. */
export function run(policies, cluster, carried = new Map()) {
  const act = (taints, what, taint, value) => {
    if (what === "remove") taints.delete(taint);
    else if (what === "add" && !taints.has(taint)) taints.set(taint, value ?? "");
  };
  const asked = new Map(carried);
  for (const policy of policies) {
    const what = action(policy, cluster);
    for (const taint of policy.spec.taints) act(asked, what, identify(taint), taint.value);
  }
  const taints =
    asked.has("bad key:NoSchedule") || [...asked.values()].includes("bad value") ? new Map(carried) : asked;
  for (const taint of [NOT_READY, UNREACHABLE]) act(taints, builtIn(taint, cluster), taint);
  return taints;
}

/** In each state, one cluster for each set of the policies that can target it. */
export function allClusters(policies) {
  const kinds = new Map(
    IDENTITIES.map((identity) => [policies.map((policy) => selects(policy, identity)).join(), identity]),
  );
  return [...kinds.values()].flatMap((identity) => STATES.map((state) => ({ ...identity, ...state })));
}

export const fromWitness = ({ metadata, spec = {}, status = {} }) => ({
  name: metadata.name,
  env: metadata.labels?.env,
  region: spec.region,
  zones: spec.zones ?? [],
  ...Object.fromEntries((status.conditions ?? []).map(({ type, status }) => [type, status])),
});

/** The cluster with one of its parts left out, for each part that it has. */
export const smaller = (cluster) => [
  ...["env", "region", "Ready", "DNS"]
    .filter((part) => cluster[part] !== undefined)
    .map((part) => ({ ...cluster, [part]: undefined })),
  ...cluster.zones.map((zone) => ({ ...cluster, zones: cluster.zones.filter((other) => other !== zone) })),
];
