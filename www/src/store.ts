import type { Text } from "@codemirror/state";
import type { Ref } from "kubetaint";
import type { Reasons, Results } from "./view/rows.js";
import type { Pair, PlacementReasons } from "./view/workload-rows.js";

/** The editors. Each name is also the `file` of the diagnostics for its text. */
export const FILES = ["Clusters", "Policies"] as const;
export type File = (typeof FILES)[number];

/** `Text` is immutable, so identity tells whether a document has changed. */
export type Documents = Readonly<Record<File, Text>>;

export interface State {
  readonly documents: Documents;
  /** The last answer, and the documents that its positions refer to. */
  readonly evaluated?: { readonly documents: Documents; readonly results: Results } | undefined;
  /** The target whose explanation is open. */
  readonly selected?: Ref | undefined;
  readonly explanation?: Reasons | undefined;
  /** The workload and target whose explanation is open. */
  readonly pair?: Pair | undefined;
  readonly pairExplanation?: PlacementReasons | undefined;
  /** Why the library gave no answer at all. Faults in the input are diagnostics instead. */
  readonly failure?: string | undefined;
}

type Listener = (state: State, previous: State) => void;

/** All of the page's state. */
export class Store {
  #state: State;
  readonly #listeners: Listener[] = [];

  constructor(initial: State) {
    this.#state = initial;
  }

  get state(): State {
    return this.#state;
  }

  update(change: Partial<State>): void {
    const previous = this.#state;
    this.#state = { ...previous, ...change };
    for (const listener of this.#listeners) listener(this.#state, previous);
  }

  subscribe(listener: Listener): void {
    this.#listeners.push(listener);
  }
}
