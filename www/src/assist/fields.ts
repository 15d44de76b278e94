// The fields of a ClusterTaintPolicy, with what each does in Karmada. A test holds them to `kinds()`.

export interface Field {
  help: string;
  /** Its value is a list, whose items have the `fields` or the `values`. */
  list?: true;
  /** Empty where the keys are the user's own. */
  fields?: Record<string, Field>;
  /** Each with its help. */
  values?: Record<string, string>;
}

export const KIND = "ClusterTaintPolicy";

export const CONDITION_TYPE: Field = {
  help: "The type of an entry in the cluster's status.conditions. Case matters. If the cluster does not report it, neither In nor NotIn matches.",
  values: {
    Ready: "Karmada's own health check of the cluster.",
    CompleteAPIEnablements: "Whether Karmada could list all of the cluster's APIs.",
    ServiceDomainNameResolutionReady: "Comes from an optional DNS detector, so most clusters do not report it.",
  },
};

const CONDITION: Record<string, Field> = {
  conditionType: CONDITION_TYPE,
  operator: {
    help: "In or NotIn. Karmada admits any other word, and the condition then never matches.",
    values: {
      In: "The condition is reported, with one of statusValues.",
      NotIn: "The condition is reported, with none of statusValues. An absent condition does not match.",
    },
  },
  statusValues: {
    help: "The statuses to compare with. Quote them: a bare True or False is a boolean, and the API server refuses it.",
    list: true,
    values: {
      True: "The condition holds.",
      False: "The condition does not hold.",
      Unknown: "The condition is reported, but its state is not known. That is not the same as absent.",
    },
  },
};

const SET_OPERATORS = {
  In: "It is set, to one of values.",
  NotIn: "It is not set, or is set to none of values.",
  Exists: "It is set. Give no values.",
  DoesNotExist: "It is not set. Give no values.",
};

function expressions(key: Field, operators: Record<string, string>): Field {
  return {
    help: "Tests that must all pass.",
    list: true,
    fields: {
      key,
      operator: { help: "How to test the key. With an unknown operator, no cluster is selected.", values: operators },
      values: { help: "What to compare with. In and NotIn need at least one.", list: true },
    },
  };
}

const TARGET_CLUSTERS: Field = {
  help: "Which clusters the policy runs on: all, if left out. Every part given must agree. A cluster that drops out keeps the taints that it has.",
  fields: {
    clusterNames: { help: "Only clusters with these names. An empty list rules out none.", list: true },
    exclude: { help: "Never these clusters, whatever the other parts say.", list: true },
    labelSelector: {
      help: "Picks clusters by their labels. An invalid selector is admitted, and picks none. Relabelling a cluster starts no run.",
      fields: {
        matchLabels: { help: "Labels that the cluster must all have, with exactly these values.", fields: {} },
        matchExpressions: expressions({ help: "The label to test." }, SET_OPERATORS),
      },
    },
    fieldSelector: {
      help: "Picks clusters by provider, region or zone.",
      fields: {
        matchExpressions: expressions(
          {
            help: "provider, region or zone. Any other key counts as not set, so a misspelt one with NotIn picks every cluster.",
            values: {
              provider: "The cluster's spec.provider.",
              region: "The cluster's spec.region.",
              zone: "The cluster's spec.zones. For In, one shared zone is enough.",
            },
          },
          {
            ...SET_OPERATORS,
            Gt: "It is an integer above the one value. Never matches for zone.",
            Lt: "It is an integer below the one value. Never matches for zone.",
          },
        ),
      },
    },
  },
};

const TAINTS: Field = {
  help: "What the policy adds and removes: at least one. A taint stays on its clusters when you take it off this list, or delete the policy.",
  list: true,
  fields: {
    key: {
      help: "With the effect, it identifies the taint. Write it as a label key: an invalid one is admitted, and then voids the cluster's whole update.",
    },
    value: { help: "Optional, and written as a label value. A taint that is there already keeps its old value." },
    effect: {
      help: "What the taint does to workloads that do not tolerate it.",
      values: {
        NoSchedule: "Keeps new workloads off the cluster. What runs there stays.",
        NoExecute:
          "Keeps new workloads off, and evicts those that run there. Karmada needs one flag to admit it, and another to evict.",
        PreferNoSchedule:
          "Karmada admits the policy, but the Cluster API refuses this effect, and the whole update is lost.",
      },
    },
  },
};

export const POLICY: Field = {
  help: "Adds and removes taints on Karmada clusters as their conditions change. It runs only with the Failover feature gate on.",
  fields: {
    apiVersion: {
      help: "The API group and version.",
      values: { "policy.karmada.io/v1alpha1": "The one version that has ClusterTaintPolicy." },
    },
    kind: {
      help: "The type of this object.",
      values: { [KIND]: "Adds and removes taints on clusters as their conditions change." },
    },
    metadata: {
      help: "The policy's name, labels and annotations. It has no namespace.",
      fields: {
        name: { help: "Required. Lower-case letters, digits, hyphens and dots." },
        labels: { help: "Labels of the policy itself. They select no cluster.", fields: {} },
        annotations: {
          help: "Notes for tools. kubetaint/ignore lists warnings to silence for this policy.",
          fields: {},
        },
        creationTimestamp: {
          help: "Set by the API server. Policies run oldest first, so in a conflict the newest has the last word.",
        },
      },
    },
    spec: {
      help: "Which clusters, which taints, and when they are added and removed.",
      fields: {
        targetClusters: TARGET_CLUSTERS,
        addOnConditions: {
          help: "When all of these match, the taints are added. An empty list never matches. The taints stay when it stops matching.",
          list: true,
          fields: CONDITION,
        },
        removeOnConditions: {
          help: "When all of these match, the taints are removed, whoever added them, and even if addOnConditions match too. Without it the policy removes nothing.",
          list: true,
          fields: CONDITION,
        },
        taints: TAINTS,
      },
    },
  },
};

export const WHOLE_POLICY = `apiVersion: policy.karmada.io/v1alpha1
kind: ClusterTaintPolicy
metadata:
  name: not-ready
spec:
  addOnConditions:
    - conditionType: Ready
      operator: In
      statusValues: ["False", "Unknown"]
  removeOnConditions:
    - conditionType: Ready
      operator: In
      statusValues: ["True"]
  taints:
    - key: example.com/not-ready
      effect: NoSchedule`;
