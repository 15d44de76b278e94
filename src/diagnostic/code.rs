//! Every diagnostic code. The comments here are the text of `docs/diagnostics.md`.

use serde::{Serialize, Serializer};

macro_rules! codes {
    ($($(#[doc = $doc:literal])+ $variant:ident = $word:literal,)+) => {
        /// The stable name of a kind of diagnostic.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Code {
            $($(#[doc = $doc])+ $variant,)+
        }

        impl Code {
            /// Every code, with what it means.
            #[doc(hidden)]
            pub const ALL: &[(Code, &str)] = &[$((Self::$variant, concat!($($doc),+)),)+];

            pub(crate) const WORDS: &[&str] = &[$($word,)+];

            /// The code as results spell it.
            pub fn as_str(self) -> &'static str {
                match self {
                    $(Self::$variant => $word,)+
                }
            }
        }
    };
}

codes! {
    /// The text is neither YAML nor JSON. Only this document, or this item of a `List`, is left out.
    SyntaxError = "syntax-error",
    /// The document holds control characters, a lone surrogate, or bytes that are neither UTF-8 nor UTF-16.
    InvalidText = "invalid-text",
    /// A line is indented with a tab, which kubectl refuses even if the line is otherwise empty.
    TabIndent = "tab-indent",
    /// A no-break space, as web pages and chat tools insert, stands where a space belongs.
    NoBreakSpace = "no-break-space",
    /// Curly quotes are ordinary letters to YAML and JSON, so they become part of the value.
    CurlyQuotes = "curly-quotes",
    /// The input is a Helm template, whose values are not known until it is rendered.
    UnrenderedTemplate = "unrendered-template",
    /// A `kubectl get` table shows neither conditions nor taints.
    TableInput = "table-input",
    /// A Karmada Dashboard summary holds no conditions, and its `ready` is `True` when any condition is.
    DashboardSummary = "dashboard-summary",
    /// The input is an error from kubectl or the API server.
    ServerError = "server-error",
    /// A piece of an object has no `kind`, so its keys decide what it is taken for. What it omits is unknown.
    Excerpt = "excerpt",
    /// One stand-in takes the place of the nodes that a Karpenter pool, or a group of eksctl or kops, makes.
    NodeGroup = "node-group",
    /// A line of `kubectl taint` in the input is applied to the nodes or clusters that it names.
    TaintCommand = "taint-command",
    /// A command, or an object of a kind that is not read, holds taints that take no part in the result.
    TaintsNotEvaluated = "taints-not-evaluated",
    /// A workload selects by a name, label or field that an excerpt or a stand-in does not show.
    SelectionUnknown = "selection-unknown",
    /// The document is no Kubernetes object, and no piece of one that is known by its keys.
    UnrecognizedInput = "unrecognized-input",
    /// The input is an excerpt, or was cut off. What it does not show of a cluster or node is unknown, and neither
    /// adds a taint nor removes one. Where a result does rest on an absence, the message says so.
    PartMissing = "part-missing",
    /// A parsed object refers to itself, has a getter that throws, or holds something that JSON cannot.
    UnreadableObject = "unreadable-object",
    /// The input passes one of the [limits](input.md#limits).
    LimitExceeded = "limit-exceeded",
    /// A key appears twice in one map. The last one counts, as with kubectl.
    DuplicateKey = "duplicate-key",
    /// Two objects have no `---` between them, so the second overwrites the first, or kubectl drops it.
    MissingSeparator = "missing-separator",
    /// The same object appears twice. The later one counts.
    DuplicateObject = "duplicate-object",
    /// YAML reads the value as a boolean or a number where a string belongs. The result takes it as quoted.
    UnquotedString = "unquoted-string",
    /// A field holds the wrong kind of value, such as a map where a list belongs.
    WrongType = "wrong-type",
    /// A required field is absent or empty.
    MissingField = "missing-field",
    /// The kind has no such field. On a cluster or node, only a near miss of a field that matters is reported.
    UnknownField = "unknown-field",
    /// The field exists, but somewhere else in the object.
    MisplacedField = "misplaced-field",
    /// An operator, effect, status, kind or condition type is in the wrong letter case. All are compared exactly.
    WrongCase = "wrong-case",
    /// The value is not one that the field allows.
    InvalidValue = "invalid-value",
    /// A selector is accepted, but it selects nothing, or tests a field that no cluster has.
    InvalidSelector = "invalid-selector",
    /// A cluster's name, a word of a resource selector, a condition type or a code in `kubetaint/ignore` matches
    /// nothing, and is one slip from something that it would match.
    NearMissName = "near-miss-name",
    /// A webhook refuses an object whose fields do not go together. It is a warning where that webhook may be off.
    PolicyRefused = "policy-refused",
    /// Two taints have the same key and effect.
    DuplicateTaint = "duplicate-taint",
    /// A cluster reports one condition type twice.
    DuplicateCondition = "duplicate-condition",
    /// The API refuses a policy's taint. Whenever the policy adds it, the whole update is void, in Karmada with the
    /// changes of every other policy.
    VoidsUpdate = "voids-update",
    /// For the clusters named, the API refuses the update that the rules make now, so their taints stay as they are.
    UpdateVoided = "update-voided",
    /// The API reference allows `PreferNoSchedule`, but Karmada's Cluster API refuses it.
    PreferNoSchedule = "prefer-no-schedule",
    /// The policy has a `NoExecute` taint, and the option `allowNoExecute` is off.
    NoExecuteNotAllowed = "no-execute-not-allowed",
    /// Two policies of the same age disagree about a taint, and Karmada leaves their order undefined.
    UndefinedOrder = "undefined-order",
    /// A bare status or an excerpt lacks a name, labels or fields, so policies that select by them pass it over.
    UnnamedCluster = "unnamed-cluster",
    /// No state satisfies all the conditions of a list.
    CannotMatch = "cannot-match",
    /// No possible target satisfies a policy's selector, or nothing in the input lets a rule, a placement or a budget select anything.
    SelectsNothing = "selects-nothing",
    /// Some state satisfies both lists of one policy, and then removal wins.
    AddCancelledByRemove = "add-cancelled-by-remove",
    /// For some cluster or node and some state, one policy adds a taint while another removes it.
    PolicyConflict = "policy-conflict",
    /// A taint can be added to a cluster from which no policy can ever remove it.
    TaintNeverRemoved = "taint-never-removed",
    /// A `NoExecute` taint is added, and stays, when every condition is `True`; or a rule requires a node to be unhealthy.
    TaintsHealthyCluster = "taints-healthy-cluster",
    /// A policy manages one of Karmada's own taints against its rule.
    FightsBuiltIn = "fights-built-in",
    /// A cluster or node that the policy targets does not report a condition that the policy needs.
    ConditionNotReported = "condition-not-reported",
    /// A question about all possible clusters passed the [work limit](input.md#limits), so it may hide a fault.
    NotDecided = "not-decided",
    /// A running workload is evicted, and no other cluster or node allows it. Karmada evicts it all the same.
    StrandedWorkload = "stranded-workload",
    /// A taint takes the first toleration that matches it, so a short one hides a longer one after it.
    ShadowedToleration = "shadowed-toleration",
    /// A toleration just misses a taint that blocks the workload: master for control-plane, or the right key with
    /// the wrong value or effect. A key that is one slip from that of any taint in the input is reported too.
    NearMissToleration = "near-miss-toleration",
    /// Karmada admits `tolerationSeconds` beside any effect, and counts them only for `NoExecute`.
    SecondsIgnored = "seconds-ignored",
    /// More than 9,223,372,036 seconds wrap around as 64-bit nanoseconds.
    SecondsOverflow = "seconds-overflow",
    /// A toleration that does not match an unready node's taint still keeps out the default one of 300 seconds.
    DefaultSuppressed = "default-suppressed",
    /// Admission refuses a pod, or every pod of a template, for what its Namespace or RuntimeClass says.
    PodRefused = "pod-refused",
    /// The replacement of an evicted pod can land on a node that evicts it again.
    EvictionLoop = "eviction-loop",
    /// A deleted pod stays Terminating on a dead node, and a StatefulSet does not replace it meanwhile.
    StuckTerminating = "stuck-terminating",
    /// Several nodes of a zone are unready, so Kubernetes delays or withholds their `NoExecute` taints.
    ZoneDisruption = "zone-disruption",
    /// An app's pods are not in the input, and some of them fit on no node beside those of the other apps.
    AppDoesNotFit = "app-does-not-fit",
    /// An object looks as if it makes pods, but its kind is not understood, so no answer covers it.
    WorkloadLeftOut = "workload-left-out",
    /// The input has no node, so its apps are rehearsed on a made-up cluster.
    StandInCluster = "stand-in-cluster",
    /// A PodDisruptionBudget allows no eviction even when all its pods are healthy.
    BudgetBlocks = "budget-blocks",
    /// Two PodDisruptionBudgets cover one pod, which can then never be evicted.
    BudgetsOverlap = "budgets-overlap",
    /// A percentage or `maxUnavailable` needs owners with a scale, which a Job or a DaemonSet lacks.
    BudgetWithoutScale = "budget-without-scale",
    /// A drain is asked about, and the input has no PodDisruptionBudget, so it may lack those that would block.
    NoBudgets = "no-budgets",
    /// The input holds an event, or a line that kubectl printed, whose meaning is known.
    KnownEvent = "known-event",
    /// The input holds a scheduler's message about a workload that it could not place. `place` explains it.
    SchedulerMessage = "scheduler-message",
    /// The input holds no workload to place, or the later side of a diff has none of a kind that the earlier has.
    NoWorkloads = "no-workloads",
    /// The input holds no cluster and no node.
    NoTargets = "no-targets",
    /// Several namespaces have a workload of the name that was asked for, and the answer is about one of them.
    AmbiguousName = "ambiguous-name",
    /// The input holds nothing of the name that was asked for.
    NotFound = "not-found",
    /// Objects of other kinds were passed over.
    KindsPassedOver = "kinds-passed-over",
    /// The result depends on Karmada switches that a stock install has off, or that the options turn off.
    KarmadaSwitches = "karmada-switches",
    /// An app's outcome depends on Karmada switches that neither the options nor the input show, or that they disagree on.
    SwitchesUnknown = "switches-unknown",
    /// A device has a `NoExecute` taint, and whether it evicts the pods that claim devices is not worked out.
    DeviceTaint = "device-taint",
    /// Why Karmada evicts nothing from a tainted cluster: a switch is off, or it has no `NoExecute` taint.
    NothingEvicted = "nothing-evicted",
    /// A binding stays allowed on a cluster that it already has, though it does not tolerate that cluster's taints.
    TaintCheckSkipped = "taint-check-skipped",
    /// Part of a workload's placement is not in the input, and the message says what stands in for it.
    PlacementAssumed = "placement-assumed",
    /// Every node given is unready. If they are the whole cluster, Kubernetes withholds the `NoExecute` taints.
    AllNodesUnready = "all-nodes-unready",
    /// A target does not report whether it is up. A node's `Ready` becomes `Unknown` when its start-up grace of 60 seconds ends.
    ReadyNotReported = "ready-not-reported",
    /// The apps that fail over to a cluster ask for more than it has free. Karmada judges each on the same status.
    Overbooked = "overbooked",
    /// A part of an object takes no part in the result, and could change it: an expression, or a choice by scores.
    NotEvaluated = "not-evaluated",
    /// A policy is a dry run, so it changes no taint. The message says what it would do.
    DryRun = "dry-run",
    /// A workload is admitted, and a fault in it then keeps its scheduler from choosing any target.
    Misconfigured = "misconfigured",
    /// The scheduler leaves a workload where it is, whatever happens to its targets.
    SchedulingSuspended = "scheduling-suspended",
    /// A workload loses a cluster the moment that the cluster is unreachable, if only for a few seconds, or is no longer selected.
    DroppedAtOnce = "dropped-at-once",
}

impl Serialize for Code {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.as_str())
    }
}
