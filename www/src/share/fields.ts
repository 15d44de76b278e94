// Which fields a link may hold. Any other is left out, so a field that nobody thought of stays private.

import { isMap, isSame } from "../data.js";

const words = (text: string): Set<string> => new Set(text.trim().split(/\s+/));

/** What results depend on, then what hand-written manifests need to stay valid. A misplaced one is kept too. */
const SHARED = words(`
  apiVersion kind items jsonData (described) metadata name generateName namespace creationTimestamp deletionTimestamp
  ownerReferences spec status phase conditions type reason lastHeartbeatTime lastTransitionTime
  provider region zone zones unschedulable taints key value effect timeAdded
  targetClusters addOnConditions removeOnConditions conditionType operator statusValues
  clusterNames exclude labelSelector fieldSelector matchExpressions matchFields values
  template jobTemplate tolerations tolerationSeconds nodeName hostNetwork affinity nodeAffinity nodeSelectorTerms
  requiredDuringSchedulingIgnoredDuringExecution preferredDuringSchedulingIgnoredDuringExecution preference weight
  placement clusters clusterTolerations clusterAffinity clusterAffinities affinityName overflowAffinities
  syncMode resource resourceSelectors replicas selector schedule restartPolicy
`);
/** Maps whose keys are the user's own. */
const LABELS = words("labels matchLabels nodeSelector");
const CONTAINERS = words("containers initContainers");
/** With no `kind`, their presence tells a node from a cluster. */
const NODE_SIGNS = words("podCIDR nodeInfo");
const READ_KIND =
  /^(Cluster|Node|Pod|Deployment|(Replica|Stateful|Daemon)Set|(Cron)?Job|(Cluster)?(PropagationPolicy|ResourceBinding))$|TaintPolicy$/i;
/** At the top of a document with no `kind`, these belong to something else, such as a container's `env`. */
const STRAYS = words("name key value values");

const APPLIED_PLACEMENT = "policy.karmada.io/applied-placement";
const IGNORE = "kubetaint/ignore";
const CONTAINER = { name: "main", image: "app" };

const TOPICS: [RegExp, string][] = [
  [/^proxy/i, "proxy settings"],
  [/endpoint$|^addresses$|^(pod|host)(IP|CIDR)/i, "endpoints and addresses"],
  [/secret/i, "secret references"],
  [/^managedFields$/, "managedFields"],
  [/containers$|^volumes$/i, "container specs"],
];
export const OTHER_FIELDS = "fields that no result depends on";

type Fields = Record<string, unknown>;

const isList = (kind: string): boolean => /List$/i.test(kind);
export const isOtherKind = (kind: unknown): boolean =>
  typeof kind === "string" && !READ_KIND.test(kind) && !isList(kind);

export class Pruner {
  /**
   * @param leftOut Gains a phrase for each kind of thing that is left out.
   * @param slips The keys that the library reports, each with the key that was meant. A link must show the same fault.
   */
  constructor(
    readonly leftOut: Set<string>,
    readonly slips: Map<string, string | undefined>,
  ) {}

  /** A document, or an item of a list. A typed list implies the kind of its items. */
  object(value: unknown, impliedKind?: string): unknown {
    if (Array.isArray(value)) return value.map((item) => this.object(item, impliedKind));
    if (!isMap(value)) return value === null ? null : this.#instead(value, "", "text around the manifests");
    const { apiVersion, kind, metadata } = value;
    if (isOtherKind(kind ?? impliedKind)) {
      const header = { apiVersion, kind, metadata: isMap(metadata) ? { name: metadata.name } : undefined };
      return this.#instead(value, this.#fields(JSON.parse(JSON.stringify(header))), "the contents of other kinds");
    }
    if (typeof kind === "string" && isList(kind) && Array.isArray(value.items)) {
      const items = this.object(value.items, kind.slice(0, -"List".length) || undefined);
      return { ...(this.#fields({ ...value, items: [] }) as Fields), items };
    }
    if (kind !== undefined) return this.#fields(value);
    const own = Object.fromEntries(Object.entries(value).filter(([key]) => !STRAYS.has(key)));
    return this.#fields(this.#instead(value, own, OTHER_FIELDS), true);
  }

  #instead(value: unknown, kept: unknown, topic: string): unknown {
    if (!isSame(value, kept)) this.leftOut.add(topic);
    return kept;
  }

  #fields(value: unknown, isKindless = false): unknown {
    if (Array.isArray(value)) return value.map((item) => this.#fields(item));
    if (!isMap(value)) return value;
    const entries = Object.entries(value).map(([key, inner]) => [key, this.#field(key, inner, isKindless)]);
    return Object.fromEntries(entries.filter(([, inner]) => inner !== undefined));
  }

  #field(key: string, value: unknown, isKindless: boolean): unknown {
    const meant = this.slips.get(key) ?? key;
    if (meant === "items" || meant === "jsonData") return this.object(value);
    if (SHARED.has(meant)) return this.#fields(value, isKindless);
    if (LABELS.has(meant)) return isMap(value) ? this.#labels(value) : this.#fields(value);
    if (CONTAINERS.has(meant)) return this.#instead(value, [this.#container(value)], "container specs");
    if (key === "annotations") return this.#annotations(value);
    const standIn = this.slips.has(key) || (isKindless && NODE_SIGNS.has(key)) ? "omitted" : undefined;
    return this.#instead(value, standIn, TOPICS.find(([pattern]) => pattern.test(key))?.[1] ?? OTHER_FIELDS);
  }

  /** A map among labels is something else that was indented too far. */
  #labels(labels: Fields): unknown {
    const entries = Object.entries(labels).map(([key, value]) => {
      const isLabel = value === null || (typeof value !== "object" && !String(value).includes("://"));
      return [key, isLabel ? value : this.#instead(value, typeof value === "string" ? "://" : {}, OTHER_FIELDS)];
    });
    return Object.fromEntries(entries);
  }

  #container(containers: unknown): unknown {
    const fields = [containers]
      .flat()
      .filter(isMap)
      .flatMap((container) => Object.entries(container));
    const misplaced = fields.filter(([key]) => this.slips.has(key) && !(key in CONTAINER));
    return { ...CONTAINER, ...(this.#fields(Object.fromEntries(misplaced)) as Fields) };
  }

  #annotations(annotations: unknown): unknown {
    const kept = Object.entries(isMap(annotations) ? annotations : {}).flatMap(([key, text]) => {
      if (typeof text !== "string") return [];
      if (key === APPLIED_PLACEMENT) return [[key, this.#appliedPlacement(text)]];
      return key === IGNORE ? [[key, text]] : [];
    });
    return this.#instead(annotations, kept.length > 0 ? Object.fromEntries(kept) : undefined, "annotations");
  }

  #appliedPlacement(text: string): string {
    try {
      const placement = JSON.parse(text);
      const kept = { clusterTolerations: this.#fields(placement.clusterTolerations) };
      return isSame(placement, kept) ? text : JSON.stringify(kept);
    } catch {
      return text && "{";
    }
  }
}
