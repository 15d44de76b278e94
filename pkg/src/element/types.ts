import type { AppOutcome, AppRemedy, Diagnostic, Fleet, Input, Options, Ref, WhatIf } from "kubetaint";

/** Empty is input order. A leading minus is descending. */
export type Sort = "" | "name" | "-name" | "taints" | "-taints";

/** A condition of a cluster or node, and the status that the user wants it to have. */
export interface Flip {
  target: Ref;
  condition: string;
  status: "True" | "False" | "Unknown" | "absent";
}

/** A button that only some hosts can act on. */
export type Offer = "what-if" | "remedy";

/** Takes a question to `answer` of `kubetaint/element/engine`. `signal` aborts once the answer is no longer wanted. */
export type ViewEngine = (question: object, signal: AbortSignal) => Promise<unknown>;

export interface KubetaintViewEventMap {
  /** The user opened the row of a cluster or node, or closed it. */
  "kubetaint-select": CustomEvent<Ref | null>;
  "kubetaint-tab": CustomEvent<string>;
  /** All that is shown is now the answer for the current input. */
  "kubetaint-results": CustomEvent<{ targets: Ref[]; diagnostics: Diagnostic[] }>;
  /** There is no answer at all. Faults in the input are diagnostics instead. */
  "kubetaint-failure": CustomEvent<Error>;
  "kubetaint-flip": CustomEvent<Flip>;
  /** The user wants to know what happens if this cluster or node goes down. */
  "kubetaint-what-if": CustomEvent<Ref>;
  /** The user wants to know whether this node can be drained. */
  "kubetaint-drain": CustomEvent<Ref>;
  /** The user wants the remedy that `explainPlacement` gives for this pair applied. */
  "kubetaint-remedy": CustomEvent<{ workload: Ref; target: string }>;
  "kubetaint-reveal": CustomEvent<Diagnostic>;
  "kubetaint-fix": CustomEvent<Diagnostic>;
  "kubetaint-witness": CustomEvent<Diagnostic>;
}

/** Shows the taints, workloads and diagnostics of an input or a fleet. */
export interface KubetaintView extends HTMLElement {
  /** To show a change, set a new value. */
  input: Input | undefined;
  /** For `input`. A fleet has its own. */
  options: Options | undefined;
  /** Followed while the element is in a document. It wins over `input`. */
  fleet: Fleet | undefined;
  /** One cluster, node or workload to show alone, with its explanation and no tabs. */
  only: Ref | null;
  filter: string;
  sort: Sort;
  /** The cluster or node whose row is open. */
  selected: Ref | null;
  /** Offers flips, fixes and witnesses. The view only tells of them: the host changes the input. */
  editable: boolean;
  /** What the host acts on itself. Without `what-if`, the view rehearses an outage or a drain in place. */
  offers: readonly Offer[];
  /** Asked before flips or a remedy are offered. If it gives a reason, that is shown in their place. */
  whyNotEditable:
    | ((edit: { target: Ref } | { workload: Ref; target: string }) => Promise<string | undefined>)
    | undefined;
  /** The host's own tabs. Each shows the children whose `slot` is its name. */
  tabs: readonly string[];
  /** `Taints`, `Workloads` or one of `tabs`. */
  tab: string;
  /** By default, questions are answered on this thread. */
  engine: ViewEngine | undefined;
}

/** Shows a result of `whatIf`: how far a drain gets, and each app with its serving replicas over time. */
export interface KubetaintOutcomes extends HTMLElement {
  result: WhatIf | undefined;
  /** Leaves out the sentences that sum up. */
  brief: boolean;
  /** For a remedy, what its button does, or why it has none. */
  action: ((app: AppOutcome, remedy: AppRemedy) => (() => void) | string | undefined) | undefined;
}

declare global {
  interface HTMLElementTagNameMap {
    "kubetaint-view": KubetaintView;
    "kubetaint-outcomes": KubetaintOutcomes;
  }
  interface GlobalEventHandlersEventMap extends KubetaintViewEventMap {}
}
