// Generated from the Rust types by `UPDATE=1 cargo test`. Do not edit.

export type Effect = "NoSchedule" | "PreferNoSchedule" | "NoExecute";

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
path?: string, fix?: Fix, };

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
export type Cause = { "type": "policy", name: string, } | { "type": "built-in", name: string, };

/**
 * One difference between the taints before and after.
 */
export type Change = { action: Action, taint: Taint, by: Cause, };

/**
 * A cluster or node after evaluation.
 */
export type Target = { kind: "Cluster" | "Node", 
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
kept: Array<Kept>, diagnostics: Array<Diagnostic>, };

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
