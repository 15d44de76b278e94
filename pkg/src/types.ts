// Generated from the Rust types by `UPDATE=1 cargo test`. Do not edit.

export type Effect = "NoSchedule" | "PreferNoSchedule" | "NoExecute" | "NoSelect" | "PreferNoSelect" | "NoSelectIfNew";

export type TargetKind = "Cluster" | "Node" | "ManagedCluster";

/**
 * A mark on a cluster or node that keeps workloads away.
 */
export type Taint = { key: string, 
/**
 * Absent when empty.
 */
value?: string, effect: Effect, timeAdded?: string, };

/**
 * Names one object.
 */
export type Ref = { kind: string, name: string, namespace?: string, };

/**
 * How much a diagnostic matters.
 */
export type Severity = "error" | "warning" | "info";

/**
 * One fault in the input, or one fact about the result.
 */
export type Diagnostic = { severity: Severity, 
/**
 * A stable word, such as `unknown-field`.
 */
code: string, message: string, 
/**
 * What follows from the fault, short enough to label the range.
 */
consequence?: string, file?: string, 
/**
 * From 1. Parsed objects have no lines.
 */
line?: number, 
/**
 * From 1, in UTF-16 units.
 */
column?: number, endLine?: number, 
/**
 * Just past the range.
 */
endColumn?: number, object?: Ref, 
/**
 * Within the object, such as `spec.taints[0].value`.
 */
path?: string, fix?: Fix, 
/**
 * A smallest Cluster that shows the problem.
 */
witness?: object, };

/**
 * Edits to the diagnostic's source that remove the fault.
 */
export type Fix = { title: string, 
/**
 * In order, never overlapping, each placed in the unedited text.
 */
edits: Array<TextEdit>, };

/**
 * One change to a text. Positions count as a diagnostic's do.
 */
export type TextEdit = { "type": "replace", line: number, column: number, endLine: number, endColumn: number, text: string, };

/**
 * What a rule does to a taint.
 */
export type Action = "add" | "remove";

/**
 * The policy or built-in rule behind a change.
 */
export type Cause = { "type": "policy", name: string, } | { "type": "built-in", name: string, } | { "type": "write", name: string, };

/**
 * One difference between the taints before and after.
 */
export type Change = { action: Action, taint: Taint, by: Cause, };

/**
 * A cluster or node after evaluation.
 */
export type Target = { kind: TargetKind, 
/**
 * A bare status is named `(unnamed)`, `(unnamed 2)`, and so on.
 */
name: string, taints: Array<Taint>, changes: Array<Change>, };

/**
 * What `evaluate` gives.
 */
export type Evaluation = { 
/**
 * Each Cluster and Node, in input order.
 */
targets: Array<Target>, diagnostics: Array<Diagnostic>, };

/**
 * What `explain` gives.
 */
export type Explanation = { 
/**
 * Absent, with a `not-found` error, when the input has no such cluster or node.
 */
target?: Target, 
/**
 * Each policy in running order, and then each built-in rule.
 */
steps: Array<Step>, 
/**
 * The taints that stay although nothing would add them now.
 */
kept: Array<Kept>, 
/**
 * Those that the target reports, and then the others that a step looks at.
 */
conditions: Array<SeenCondition>, 
/**
 * The policies for such targets that an error keeps out, so that they have no step. Absent when empty.
 */
refused?: Array<Ref>, diagnostics: Array<Diagnostic>, };

/**
 * What one policy or built-in rule does to the target, and why.
 */
export type Step = { type: StepType, by: Cause, 
/**
 * The taints that it manages.
 */
taints: Array<Taint>, summary: string, 
/**
 * Every test that it makes. For a policy that does not target the cluster, those of its selector alone.
 */
clauses: Array<Clause>, };

/**
 * How a step came out.
 */
export type StepType = "adds" | "removes" | "keeps" | "not-targeted" | "voided" | "switched-off";

/**
 * One selector requirement or condition, and how it came out.
 */
export type Clause = { 
/**
 * Where it is written, such as `addOnConditions` or `targetClusters.labelSelector`.
 */
field: string, 
/**
 * What it looks at, such as `condition Ready` or `label env`.
 */
subject: string, 
/**
 * Empty when the cluster or node does not report it.
 */
seen: Array<string>, operator: string, wanted: Array<string>, holds: boolean, 
/**
 * All of that as a phrase.
 */
summary: string, };

/**
 * A taint that nothing would add now, and why it stays.
 */
export type Kept = { taint: Taint, summary: string, };

/**
 * Lets a workload onto, or stay on, a cluster or node with a matching taint. Empty fields are absent.
 */
export type Toleration = { 
/**
 * Absent: any key.
 */
key?: string, 
/**
 * Absent: `Equal`.
 */
operator?: "Equal" | "Exists" | "Lt" | "Gt", value?: string, 
/**
 * Absent: any effect.
 */
effect?: Effect, 
/**
 * How long a `NoExecute` taint is borne. Absent: for good.
 */
tolerationSeconds?: number, };

/**
 * What `check_tolerations` gives.
 */
export type TolerationCheck = { schedulable: boolean, 
/**
 * The taints that block, in order.
 */
untolerated: Array<Taint>, 
/**
 * For a workload that runs there: whole seconds from now, or never.
 */
evictAfterSeconds: number | null, 
/**
 * What the platform's admission would refuse in the tolerations. In JSON it is left out when empty.
 */
diagnostics?: Array<Diagnostic>, };

/**
 * What `place` gives.
 */
export type Placements = { 
/**
 * In the order of their first workloads.
 */
placements: Array<Placement>, 
/**
 * How many workloads a brief answer leaves out. Each runs or is idle, and is not evicted. Absent when 0.
 */
omitted?: number, 
/**
 * Of what the input shows running somewhere, soonest first.
 */
evictions: Array<Eviction>, 
/**
 * What the scheduler said, each distinct message once. Absent when empty.
 */
messages?: Array<SchedulerMessage>, 
/**
 * The other events, and what kubectl printed, each once for each object. Absent when empty.
 */
events?: Array<KnownEvent>, 
/**
 * About the taints of known origin that block or evict something. Absent when empty.
 */
advice?: Array<Advice>, diagnostics: Array<Diagnostic>, };

/**
 * Where some workloads may run. Workloads that place alike share one.
 */
export type Placement = { workloads: Array<Ref>, 
/**
 * The places in `workloads` of the pods that have no node. Absent when empty.
 */
pending?: Array<number>, 
/**
 * The other workloads that have an owner. Absent when empty.
 */
owners?: Array<Owned>, 
/**
 * Where nothing is `allowed`, the places in `workloads` of those that need no target: they have finished, want no
 * replicas, or run on targets that are not in the input. Absent when empty.
 */
idle?: Array<number>, 
/**
 * In force, injected ones included.
 */
tolerations: Array<Toleration>, 
/**
 * In force, after admission. Absent when empty.
 */
nodeSelector?: Record<string, string>, 
/**
 * Where the scheduler would allow them now, and where they run and are not evicted. Best first.
 */
allowed: Array<string>, 
/**
 * False where only some of `allowed` are taken, by scores or by a test that is not evaluated. Otherwise absent.
 */
exact?: false, 
/**
 * Where they cannot be placed. That evicts nothing that runs there.
 */
blocked: Array<Blocked>, 
/**
 * Where they are evicted if they run there, soonest first.
 */
evictedFrom: Array<EvictedFrom>, 
/**
 * What could keep them off the `allowed` targets, and was not checked. Absent when empty.
 */
unchecked?: Array<Unchecked>, };

/**
 * Targets that refuse a workload for the same reasons.
 */
export type Blocked = { targets: Array<string>, reasons: Array<Reason>, };

/**
 * Targets that evict a workload at the same time.
 */
export type EvictedFrom = { targets: Array<string>, afterSeconds: number, };

/**
 * A running workload that a taint evicts.
 */
export type Eviction = { workload: Ref, target: string, targetKind: TargetKind, taint: Taint, 
/**
 * Whole seconds from now, at the earliest.
 */
afterSeconds: number, 
/**
 * No other target allows it, or takes its replacement.
 */
stranded: boolean, 
/**
 * Other targets allow it, and each would evict it too. Absent when false.
 */
evictedEverywhere?: true, };

/**
 * Workloads with one owner.
 */
export type Owned = { 
/**
 * The topmost that the input shows.
 */
owner: Ref, 
/**
 * Their places in the placement's `workloads`.
 */
workloads: Array<number>, };

/**
 * Who set a taint, what removes it, and what to do about it.
 */
export type Advice = { 
/**
 * Of the taint.
 */
key: string, 
/**
 * Those that carry it. Empty when only a scheduler's message names it.
 */
targets: Array<string>, 
/**
 * A phrase.
 */
setBy: string, 
/**
 * A phrase.
 */
goesWhen: string, 
/**
 * In sentences.
 */
action: string, 
/**
 * Whether a toleration can be the right remedy. If not, none is offered.
 */
tolerable: boolean, 
/**
 * What the conditions behind the taint say.
 */
conditions: Array<ConditionMessage>, };

/**
 * The `message` of a target's condition, or its `reason` if it has none.
 */
export type ConditionMessage = { target: string, type: string, status: string, message: string, };

/**
 * What a scheduler said when it found no target for a workload.
 */
export type SchedulerMessage = { 
/**
 * Absent when the text does not name it.
 */
workload?: Ref, targetKind: TargetKind, 
/**
 * How many targets the scheduler knew of, if it says.
 */
total?: number, blames: Array<Blame>, 
/**
 * Whether the input bears it out. Absent when the input cannot tell.
 */
agrees?: boolean, 
/**
 * The message beside what the input shows, in sentences.
 */
comparison: Array<string>, 
/**
 * What to fetch next, in sentences.
 */
next: Array<string>, };

/**
 * One of the reasons that a scheduler's message counts.
 */
export type Blame = { type: BlameType, 
/**
 * Of the targets that it holds for, if the message says.
 */
count?: number, 
/**
 * In the scheduler's words.
 */
text: string, 
/**
 * Of the taint, if the message names one. It never gives the effect.
 */
key?: string, value?: string, 
/**
 * What it means, as a phrase.
 */
summary: string, };

/**
 * What a scheduler blames.
 */
export type BlameType = "taint" | "selector" | "other";

/**
 * What `explain_workload` gives.
 */
export type WorkloadExplanation = { 
/**
 * Absent, with a `not-found` error, when the input lacks it.
 */
workload?: Ref, 
/**
 * The verdict over all the targets, as a phrase whose subject is the workload.
 */
summary: string, 
/**
 * In the order of their first targets.
 */
groups: Array<ExplainedTargets>, 
/**
 * What its scheduler said about it.
 */
messages: Array<SchedulerMessage>, 
/**
 * The other events that are about it. Absent when empty.
 */
events?: Array<KnownEvent>, 
/**
 * For all the targets together.
 */
advice: Array<Advice>, diagnostics: Array<Diagnostic>, };

/**
 * Targets that place and evict a workload alike.
 */
export type ExplainedTargets = { targets: Array<string>, 
/**
 * For the first of them, without its advice.
 */
explanation: PlacementExplanation, };

/**
 * One thing that keeps a workload off a cluster or node. A list of `pods` has at most 20.
 */
export type Reason = { "type": "taint", taint: Taint, summary: string, } | { "type": "selector", field: string, summary: string, } | { "type": "room", resource: string, requested: string, free: string, summary: string, } | { "type": "host-port", port: number, protocol: string, pods: Array<Ref>, summary: string, } | { "type": "volume", claim: Ref, volume?: Ref, zones: Array<string>, pods: Array<Ref>, summary: string, } | { "type": "attach-limit", driver: string, limit: number, summary: string, } | { "type": "spread", topologyKey: string, maxSkew: number, skews: Record<string, number>, summary: string, } | { "type": "affinity", topologyKey: string, pods: Array<Ref>, summary: string, } | { "type": "anti-affinity", topologyKey: string, pods: Array<Ref>, summary: string, } | { "type": "scheduling-gate", gates: Array<string>, summary: string, };

/**
 * What `explain_placement` gives.
 */
export type PlacementExplanation = { 
/**
 * Absent, with a `not-found` error, when the input lacks the workload or the target.
 */
workload?: Ref, target?: Ref, 
/**
 * Whether the scheduler would allow it there now, or it runs there and is not evicted.
 */
allowed: boolean, 
/**
 * Whether the input shows it running there.
 */
running: boolean, 
/**
 * Everything that keeps it from being placed there.
 */
reasons: Array<Reason>, 
/**
 * What could keep it off a target that is `allowed`, and was not checked. Absent when empty.
 */
unchecked?: Array<Unchecked>, 
/**
 * Each taint of the target.
 */
taints: Array<TaintVerdict>, 
/**
 * If it runs there: whole seconds from now, or never.
 */
evictAfterSeconds: number | null, 
/**
 * Whether it can be placed there, as a phrase.
 */
placementSummary: string, 
/**
 * When and why it is evicted from there, or why it is not, as a phrase.
 */
evictionSummary: string, 
/**
 * About the taints of known origin that block or evict it. Absent when empty.
 */
advice?: Array<Advice>, 
/**
 * Absent when no taint blocks or evicts it, or a toleration is the wrong remedy for all that do.
 */
remedy?: Remedy, diagnostics: Array<Diagnostic>, };

/**
 * How a workload stands with one taint.
 */
export type TaintVerdict = { taint: Taint, 
/**
 * The one that it takes: the first that matches.
 */
toleration?: Toleration, 
/**
 * What put that toleration there, unless the workload's author did.
 */
injectedBy?: string, summary: string, };

/**
 * The narrowest tolerations that let a workload onto a target and keep it there. Taints that should not be
 * tolerated are left out.
 */
export type Remedy = { tolerations: Array<Toleration>, 
/**
 * The list that they belong in, at its start.
 */
path: string, 
/**
 * The same as items of a YAML list.
 */
yaml: string, 
/**
 * The policy that has that list, where the workload takes its tolerations from one.
 */
policy?: Ref, 
/**
 * A sentence, if an edit of the workload itself would not last.
 */
note?: string, };

/**
 * Taints to remove.
 */
export type TaintRemoval = { key: string, 
/**
 * Absent: every effect.
 */
effect?: Effect, };

/**
 * What `parse_taints` gives.
 */
export type ParsedTaints = { taintsToAdd: Array<Taint>, taintsToRemove: Array<TaintRemoval>, };

/**
 * The word that kubectl prints for an edit.
 */
export type TaintOperation = "modified" | "tainted" | "untainted";

/**
 * The taints after an edit.
 */
export type TaintEdit = { operation: TaintOperation, taints: Array<Taint>, };

/**
 * Something that happened in a fleet.
 */
export type FleetEvent = TaintEvent | EvictionEvent;

/**
 * A change to the taints of a cluster or node, or one that was refused.
 */
export type TaintEvent = { type: TaintEventType, at: string, target: Ref, 
/**
 * For a voided update, the taint that the Cluster API refuses.
 */
taint: Taint, by: Cause, };

export type TaintEventType = "taint-added" | "taint-removed" | "update-voided";

/**
 * A step in the eviction of one workload from one cluster or node.
 */
export type EvictionEvent = { type: EvictionEventType, at: string, workload: Ref, target: Ref, 
/**
 * The cause.
 */
taint: Taint, 
/**
 * When the eviction is, or was, due.
 */
due: string, };

export type EvictionEventType = "eviction-scheduled" | "eviction-cancelled" | "eviction-done";

/**
 * What a change does. Only what differs is listed.
 */
export type Diff = { 
/**
 * The worst of all that is listed.
 */
verdict: ChangeVerdict, 
/**
 * Apps that are added, deleted or claimed otherwise, or that fare otherwise now or in an outage, worst first.
 */
apps: Array<AppDiff>, uncompared: Array<Uncompared>, targets: Array<TargetDiff>, workloads: Array<WorkloadDiff>, 
/**
 * Of running workloads: those that are new, sooner or newly stranded, soonest first.
 */
evictions: Array<Eviction>, 
/**
 * Of running workloads: the evictions that come later, or no longer come. Absent when empty.
 */
reprieves?: Array<Reprieve>, compared: Compared, 
/**
 * How the two sets of policies compare on every possible cluster.
 */
allClusters: Equivalence, diagnostics: Array<Diagnostic>, };

/**
 * How the taints of one cluster or node change.
 */
export type TargetDiff = { kind: TargetKind, name: string, gained: Array<Taint>, lost: Array<Taint>, 
/**
 * A policy managed these, and now none does, so they stay until someone removes them.
 */
leftBehind: Array<Taint>, };

/**
 * How the placement of some workloads changes.
 */
export type WorkloadDiff = { workloads: Array<Ref>, 
/**
 * The apps that they are parts of. A policy that claims none stands for itself.
 */
apps: Array<Ref>, 
/**
 * Where they could be placed, and now cannot.
 */
blocked: Array<string>, 
/**
 * Where they could not be placed, and now can.
 */
allowed: Array<string>, 
/**
 * Where they are now evicted, or evicted sooner, if they run there.
 */
evictedFrom: Array<EvictedFrom>, 
/**
 * Nothing allows them now, though something did or they are new.
 */
stranded: boolean, };

/**
 * What `check` gives.
 */
export type Check = { diagnostics: Array<Diagnostic>, };

/**
 * How two sets of policies compare on all possible clusters.
 */
export type Equivalence = { type: Verdict, differences: Array<Difference>, 
/**
 * The taints for which a question passed the work limit. They may differ in further ways.
 */
undecided: Array<Taint>, };

export type Verdict = "equivalent" | "different" | "not-decided";

/**
 * One way in which the two sets treat one taint differently.
 */
export type Difference = { type: DifferenceType, taint: Taint, 
/**
 * A smallest Cluster that the two sets leave differently.
 */
witness: object, };

/**
 * What happens to the taint on the witness.
 */
export type DifferenceType = "now-added" | "no-longer-added" | "now-removed" | "no-longer-removed" | "value-changed";

/**
 * What a target reports for one type of condition.
 */
export type SeenCondition = { type: string, 
/**
 * Several when it is reported more than once, and none when it is absent.
 */
statuses: Array<string>, };

/**
 * One entry of `status.conditions`.
 */
export type Condition = { type: string, 
/**
 * `True`, `False` or `Unknown`, unless something else was written.
 */
status: string, };

/**
 * A condition's status, or that it is not reported.
 */
export type ConditionState = "True" | "False" | "Unknown" | "absent";

/**
 * What `trim` gives.
 */
export type Trimmed = { 
/**
 * One document for each object. It is empty if there is none.
 */
yaml: string, 
/**
 * From reading alone. Text that cannot be read is left out of `yaml`, and has an error here.
 */
diagnostics: Array<Diagnostic>, };

/**
 * What `inspect` gives.
 */
export type Inspection = { 
/**
 * Each usable object, in input order. Of two equal ones, the later takes the place of the earlier.
 */
objects: Array<Inspected>, 
/**
 * From reading alone.
 */
diagnostics: Array<Diagnostic>, };

/**
 * One object as it was given, before any controller has run.
 */
export type Inspected = { ref: Ref, role: KindRole, 
/**
 * A target that has no name of its own, such as a bare status.
 */
unnamed: boolean, file?: string, 
/**
 * Parsed objects have none.
 */
range?: Range, 
/**
 * A target's.
 */
labels: Record<string, string>, 
/**
 * A target's zones and region, each as the selector of an incident, such as `zone=a`. Absent when empty.
 */
domains?: Array<string>, 
/**
 * A target's.
 */
conditions: Array<Condition>, 
/**
 * Those that a target carries, or that a policy manages.
 */
taints: Array<Taint>, 
/**
 * The targets that a workload runs on.
 */
runningOn: Array<Ref>, 
/**
 * For a workload that has an owner, the topmost that the input shows.
 */
owner?: Ref, 
/**
 * Every field, with `kind` and `apiVersion` filled in, if that was asked for. A bare status has none.
 */
manifest?: object, };

/**
 * From an object's first character to just past its last. Positions count as a diagnostic's do.
 */
export type Range = { line: number, column: number, endLine: number, endColumn: number, };

/**
 * A kind of object that is read.
 */
export type Kind = { kind: string, apiVersion: string, 
/**
 * The plural by which the API and kubectl know it.
 */
resource: string, namespaced: boolean, role: KindRole, 
/**
 * For a target, the condition types that its platform writes.
 */
conditions: Array<string>, 
/**
 * For a target, the one of them that says whether it is up.
 */
readyCondition?: string, 
/**
 * For a target, the effects that its taints may have.
 */
effects: Array<Effect>, 
/**
 * The fields that results can depend on, such as `spec.taints[].key`. `[]` marks a list, and `{}` a map whose
 * keys are the user's own. Braces with a key in them stand for that key alone.
 */
fields: Array<string>, 
/**
 * For a target, the other kinds that answers about it rest on, and so what to ask its API server for.
 */
related: Array<RelatedKind>, };

/**
 * What objects of a kind do.
 */
export type KindRole = "target" | "policy" | "workload" | "resource";

/**
 * A kind that answers about a kind of target rest on.
 */
export type RelatedKind = { kind: string, apiVersion: string, 
/**
 * The plural by which the API and kubectl know it.
 */
resource: string, namespaced: boolean, role: KindRole, };

/**
 * What `grid` gives.
 */
export type Grid = { 
/**
 * Absent, with a `not-found` error, when the input has no such policy.
 */
policy?: Ref, taints: Array<Taint>, 
/**
 * Each requirement of its selector, as a phrase.
 */
selector: Array<string>, 
/**
 * Its first two conditions: the one along each row, and then the one down the rows.
 */
axes: Array<string>, 
/**
 * Its further conditions, and the state that each is held in.
 */
held: Array<HeldCondition>, 
/**
 * Cells go in the order `True`, `False`, `Unknown`, absent, and so do rows.
 */
rows: Array<Array<GridCell>>, 
/**
 * The targets that it selects, and that are in no cell.
 */
elsewhere: Array<string>, 
/**
 * The target of the input on which the other policies were run. If absent, it was a smallest one that it selects.
 */
target?: Ref, diagnostics: Array<Diagnostic>, };

/**
 * One state of a policy's conditions.
 */
export type GridCell = { outcome: GridOutcome, 
/**
 * What all the rules together do to the policy's taints: each that is added if absent, or removed if there.
 */
changes: Array<Change>, 
/**
 * Whether that differs from what the policy would do alone.
 */
overruled: boolean, 
/**
 * The targets that it selects, and that are in this state now.
 */
targets: Array<string>, 
/**
 * For those of them on which the other rules act otherwise than on the grid's own target, a cell for each way.
 * Absent when empty.
 */
exceptions?: Array<GridCell>, };

/**
 * What a policy does in one state.
 */
export type GridOutcome = "add" | "remove" | "both" | "keep" | "void";

/**
 * One condition in one state.
 */
export type HeldCondition = { condition: string, state: ConditionState, };

/**
 * A cluster or node of a fleet.
 */
export type HeldTarget = { kind: TargetKind, name: string, taints: Array<HeldTaint>, };

/**
 * A taint that a target of a fleet carries now.
 */
export type HeldTaint = { taint: Taint, 
/**
 * The rule that would add it now, if there is one.
 */
by?: Cause, };

/**
 * How a file is encoded.
 */
export type Encoding = "utf-8" | "utf-16le" | "utf-16be";

/**
 * Something that happens to some clusters or nodes.
 */
export type Incident = { "type": "down", targets: Targets, } | { "type": "condition", targets: Targets, condition: string, status: ConditionState, } | { "type": "taint", targets: Targets, specs: Array<string>, } | { "type": "cordon", targets: Targets, } | { "type": "drain", targets: Targets, 
/**
 * How many nodes at a time.
 */
together?: number, 
/**
 * As kubectl's `--force`: a pod with no controller is deleted too.
 */
force?: boolean, 
/**
 * For an upgrade: each drained node is deleted, and a fresh one like it joins.
 */
replace?: Replace, };

/**
 * Those that are named, and those that the selector matches.
 */
export type Targets = { names?: Array<string>, 
/**
 * As `kubectl -l` takes it. `zone`, `region` and `provider` also stand for where a target is.
 */
selector?: string, };

/**
 * What `what_if` gives.
 */
export type WhatIf = { 
/**
 * Every app, worst first. There are none if an incident has an error.
 */
apps: Array<AppOutcome>, 
/**
 * The clusters and nodes whose taints change.
 */
targets: Array<Target>, 
/**
 * Those that the incidents happen to.
 */
struck: Array<Struck>, 
/**
 * Each node that is to be drained, in its turn. Absent when there is none.
 */
drain?: Array<DrainedNode>, drainCommand?: DrainCommand, 
/**
 * Absent unless pods are left Pending for want of room.
 */
headroom?: Headroom, suggestions: Array<Suggestion>, diagnostics: Array<Diagnostic>, };

/**
 * What `what_if_each` gives.
 */
export type WhatIfEach = { 
/**
 * One for each target, zone, region or label value, drains that do not finish first, and then those that take most apps down.
 */
outages: Array<Outage>, 
/**
 * The apps that suffer with no incident at all. An outage lists one only if it makes that worse.
 */
sufferingAlready: Array<AppOutcome>, 
/**
 * How many apps there are.
 */
apps: number, 
/**
 * How many of them serve nothing even with no outage, and so have nothing to lose.
 */
notRunning: number, 
/**
 * Whether the input shows the room of every node, so that an outage with no `headroom` lacks none.
 */
roomChecked: boolean, suggestions: Array<Suggestion>, diagnostics: Array<Diagnostic>, };

/**
 * What fails together.
 */
export type FailureDomain = "target" | "zone" | "region" | { "label": string };

/**
 * The loss of one failure domain.
 */
export type Outage = { 
/**
 * Of the target, zone or region, or the label's value.
 */
name: string, targets: Array<string>, 
/**
 * Other nodes that no app can tell from this one, and whose loss was therefore not played. They are merged only
 * where the apps with no pods, times the nodes, are over `OUTCOMES_IN_ALL`. Absent when empty.
 */
alike?: Array<string>, 
/**
 * If they are drained, how that ends for each.
 */
drain?: Array<DrainedNode>, 
/**
 * Those that do not surely survive, or are reduced or unsettled, worst first. With remedies, also those that hold up a drain.
 */
apps: Array<AppOutcome>, 
/**
 * Absent unless pods are left Pending for want of room.
 */
headroom?: Headroom, 
/**
 * How many others move.
 */
moved: number, 
/**
 * How many of those have something `unchecked`.
 */
movedUnchecked: number, };

/**
 * What an incident does to one app.
 */
export type AppOutcome = { 
/**
 * The top owner of some pods, a bare pod, or what is propagated to clusters.
 */
app: Ref, 
/**
 * The policy that claims it.
 */
policy?: Ref, outcome: Outcome, before: AppState, 
/**
 * Once all has settled.
 */
after: AppState, lowest: Lowest, 
/**
 * Whether some of it serves at every moment. It is not known where that depends on something in `unchecked`. An
 * app that served nothing before survives, and so does a Job that can go on after a gap.
 */
survives: boolean | null, 
/**
 * It is a DaemonSet or a static pod that is lost only with its nodes, and serves on the others. That is no harm.
 */
goesWithNode?: boolean, 
/**
 * Pods, or a binding's clusters.
 */
evicted: number, 
/**
 * From the incident to the last eviction, at the earliest.
 */
afterSeconds?: number, 
/**
 * The targets that it is evicted from, or no longer serves on.
 */
from: Array<string>, 
/**
 * The targets that gain replicas. Unless it is `exact`, these are one way that it can go.
 */
to: Array<string>, 
/**
 * Why it is evicted or stays, and why it cannot come back.
 */
reasons: Array<OutcomeReason>, 
/**
 * False where scores, capacity or a random tie choose the split.
 */
exact: boolean, 
/**
 * What could change its outcome, and was not checked.
 */
unchecked: Array<Unchecked>, 
/**
 * If they were asked for and it needs any, the smallest first.
 */
remedies?: Array<AppRemedy>, 
/**
 * If no remedy lets it survive: what would have to change, as a phrase.
 */
obstacle?: string, };

/**
 * What becomes of an app, worst first.
 */
export type Outcome = "down" | "reduced" | "unsettled" | "moves" | "unaffected";

/**
 * How much of an app serves.
 */
export type AppState = { 
/**
 * Replicas on targets that are up. A resource without replicas counts one for each cluster.
 */
serving: number, 
/**
 * A binding's clusters with their replicas, serving or not. A resource without replicas has 0. In an
 * outage of `what_if_each`, an app that is duplicated on over 32 clusters lists only those in `from` and `to`.
 */
clusters?: Record<string, number>, };

/**
 * The worst moment of an app.
 */
export type Lowest = { 
/**
 * The fewest replicas that serve at any moment from the incident on.
 */
serving: number, 
/**
 * For at least how long. Noticing a failure and starting a replica come on top. Absent if it does not recover.
 */
seconds?: number, };

/**
 * One step towards an app's outcome.
 */
export type OutcomeReason = { type: ReasonType, 
/**
 * A phrase of one line, whose subject is the app.
 */
summary: string, taint?: Taint, 
/**
 * Such as the volume that ties it.
 */
object?: Ref, };

/**
 * The kinds of reason. An app lists them in the order of events, so the last one tells most.
 */
export type ReasonType = "not-running" | "evicted" | "preempted" | "not-evicted" | "terminating" | "not-replaced" | "no-feasible-target" | "volume" | "no-room" | "spread" | "not-ready" | "eviction-loop" | "rescheduled";

/**
 * Something that could change an answer, and was not checked.
 */
export type Unchecked = { type: UncheckedType, 
/**
 * A phrase of one line that says what was not checked, and why. Apps share it unless it names an `object`.
 */
summary: string, 
/**
 * What the input lacks.
 */
object?: Ref, };

/**
 * The kinds of thing that go unchecked.
 */
export type UncheckedType = "room" | "api" | "policy" | "location" | "owner" | "volume" | "admission" | "scheduling" | "condition" | "switches" | "dependency" | "timing";

/**
 * A change that would give a better outcome.
 */
export type Suggestion = { summary: string, 
/**
 * A manifest to apply.
 */
yaml: string, };

/**
 * One way in which a change affects an app.
 */
export type AppDiff = { type: AppDiffType, verdict: ChangeVerdict, app: Ref, 
/**
 * A phrase whose subject is the app.
 */
summary: string, 
/**
 * The clusters, nodes or zones whose loss or drain it is about.
 */
domains: Array<string>, };

/**
 * The kinds of difference for an app, worst first.
 */
export type AppDiffType = "down" | "stranded" | "policy-lost" | "no-longer-survives" | "no-longer-recovers" | "blocks-drain" | "spread-dropped" | "budget-dropped" | "deleted" | "policy-changed" | "eviction-changed" | "replicas-changed" | "now-survives" | "now-recovers" | "allows-drain" | "added";

/**
 * What a change amounts to, worst first.
 */
export type ChangeVerdict = "worse" | "not-compared" | "better" | "neutral" | "same";

/**
 * A part of a change that was not compared, and so may be harm.
 */
export type Uncompared = { app?: Ref, 
/**
 * A phrase whose subject is the app, or with no app, a clause.
 */
summary: string, };

/**
 * How much was compared. Where there was nothing of a sort, a diff says nothing about that sort.
 */
export type Compared = { policies: number, targets: number, 
/**
 * There are no targets, and the apps were rehearsed on a made-up cluster. Otherwise absent.
 */
standIn?: boolean, 
/**
 * It is 0 past `PLACEMENTS_IN_ALL`.
 */
workloads: number, apps: number, 
/**
 * The targets and zones whose loss was tried on the apps. It is 0 past `OUTCOMES_IN_ALL`.
 */
outages: number, };

/**
 * An eviction that a change puts off or cancels.
 */
export type Reprieve = { workload: Ref, target: string, 
/**
 * When it was due.
 */
beforeSeconds: number, 
/**
 * When it is due now. Absent when it is cancelled.
 */
afterSeconds?: number, };

/**
 * A cluster or node that an incident happens to.
 */
export type Struck = { target: Ref, 
/**
 * What its condition for being up then says.
 */
ready: ConditionState, };

/**
 * How nodes are drained. The default is one at a time, with no fresh ones.
 */
export type Drain = { 
/**
 * How many nodes at a time.
 */
together?: number, 
/**
 * As kubectl's `--force`: a pod with no controller is deleted too.
 */
force?: boolean, 
/**
 * For an upgrade: each drained node is deleted, and a fresh one like it joins.
 */
replace?: Replace, };

/**
 * Whether a fresh node joins before or after the drain of the one that it replaces.
 */
export type Replace = "before" | "after";

/**
 * How the drain of one node ends.
 */
export type DrainedNode = { name: string, status: DrainStatus, 
/**
 * The pods that keep it from being drained.
 */
left: Array<LeftPod>, 
/**
 * False where it could end otherwise, by chance or by something that an app has `unchecked`.
 */
exact: boolean, 
/**
 * It is drained only if what was not checked allows. `left` then has the pods that may stay. Otherwise absent.
 */
unchecked?: boolean, };

/**
 * How far the drain of a node gets.
 */
export type DrainStatus = "drained" | "blocked" | "refused" | "not-reached";

/**
 * A pod that keeps its node from being drained.
 */
export type LeftPod = { 
/**
 * The name of one that is not in the input ends in `-*`.
 */
pod: Ref, app: Ref, budget?: Ref, 
/**
 * A phrase of one line, whose subject is the pod.
 */
summary: string, };

/**
 * The command that a drain rehearses.
 */
export type DrainCommand = { 
/**
 * For several nodes it has `NODE`, and is run for each once the cluster has settled.
 */
line: string, 
/**
 * Those whose pods stay, by `--ignore-daemonsets`.
 */
daemonSets: Array<Ref>, 
/**
 * The apps that lose the data in an `emptyDir`, by `--delete-emptydir-data`.
 */
emptyDirs: Array<Ref>, };

/**
 * An event, or a line that kubectl printed, with what it means.
 */
export type KnownEvent = { 
/**
 * The event's own, such as `TaintManagerEviction`, or else a word for what kubectl printed.
 */
reason: string, 
/**
 * Absent when the text does not name it.
 */
object?: Ref, 
/**
 * In its own words.
 */
message: string, 
/**
 * What it means, in sentences.
 */
summary: string, 
/**
 * What to do or fetch next, in sentences. It may be empty.
 */
next: string, };

/**
 * Changes that were seen to help an app, and to harm no other.
 */
export type AppRemedy = { 
/**
 * A phrase in the imperative.
 */
summary: string, changes: Array<ObjectChange>, 
/**
 * Of the same incident, played again once the changes have been rolled out.
 */
result: RemedyResult, };

/**
 * What becomes of an app with a remedy.
 */
export type RemedyResult = { outcome: Outcome, lowest: Lowest, survives: boolean | null, };

/**
 * A change to one object.
 */
export type ObjectChange = { "type": "patch", object: Ref, 
/**
 * A JSON merge patch.
 */
patch: Record<string, unknown>, } | { "type": "create", manifest: Record<string, unknown>, };

/**
 * What the pods lack that are left Pending for want of room, and how many more nodes would take them.
 */
export type Headroom = { lacks: Array<Lack>, 
/**
 * With these, the pods were seen to fit.
 */
nodes: Array<MoreNodes>, 
/**
 * How many of the pods are too large for any node that is like one of those that allow them.
 */
oversized: number, 
/**
 * All of that as a phrase.
 */
summary: string, };

/**
 * One resource that is short. Amounts are quantities such as `500m`.
 */
export type Lack = { resource: string, pods: number, 
/**
 * By those pods in all.
 */
requested: string, 
/**
 * The sum of what each lacks on the node where it comes nearest to fitting.
 */
shortfall: string, };

/**
 * Fresh nodes like one that is there.
 */
export type MoreNodes = { like: string, count: number, };
