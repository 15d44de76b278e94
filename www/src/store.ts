import type { Text } from "@codemirror/state";
import type { Incident, Options, Ref } from "kubetaint";
import type { Flip } from "kubetaint/element";

/** The editors. Each name is also the `file` of the diagnostics for its text. */
export const FILES = ["Clusters", "Policies"] as const;
export type File = (typeof FILES)[number];

/** `Text` is immutable, so identity tells whether a document has changed. */
export type Documents = Readonly<Record<File, Text>>;

/** Karmada's are `null` where they are not known. */
export interface Switches {
  readonly failover: boolean | null;
  readonly allowNoExecute: boolean | null;
  readonly evictOnNoExecute: boolean | null;
  readonly allowPreferNoSchedule: boolean;
  readonly comparisonOperators: boolean;
}

export const FAILOVER_ON = { failover: true, allowNoExecute: true, evictOnNoExecute: true };

export const DEFAULT_SWITCHES: Switches = {
  failover: null,
  allowNoExecute: null,
  evictOnNoExecute: null,
  allowPreferNoSchedule: true,
  comparisonOperators: false,
};

/** The kind of policy that `failover` turns off. */
export const SWITCHED_KIND = "ClusterTaintPolicy";

export function toOptions({ comparisonOperators, allowPreferNoSchedule, ...others }: Switches): Options {
  // No Karmada allows PreferNoSchedule, so the switch only lets the views of taints show what a policy asks for.
  const stated = Object.entries({ ...others, allowPreferNoSchedule: allowPreferNoSchedule ? null : false });
  const karmada = Object.fromEntries(stated.filter(([, isOn]) => isOn !== null)) as Options["karmada"];
  return { karmada, kubernetes: { comparisonOperators } };
}

export interface OutageStep {
  /** Seconds from the start. */
  readonly at: number;
  readonly target: Ref;
  readonly condition: string;
  readonly status: Flip["status"];
}

/** The user's whole work. Each field is replaced, never changed in place. */
export interface State {
  readonly documents: Documents;
  readonly switches: Switches;
  /** The Policies text to compare with. */
  readonly before: string | undefined;
  /** What the Outage view asks about. With none, it suggests one. */
  readonly incidents: readonly Incident[];
  /** The steps of the timeline. With none, they follow from the incident. */
  readonly outage: readonly OutageStep[];
  /** The name of the open result tab. */
  readonly tab: string;
}

type Listener = (state: State, previous: State) => void;

export class Store {
  #state: State;
  readonly #listeners: Listener[] = [];
  readonly #keepers: ((state: State) => void)[] = [];
  /** A listener may update, and all must hear of the changes in order. */
  readonly #untold: Parameters<Listener>[] = [];

  constructor(initial: State) {
    this.#state = initial;
  }

  get state(): State {
    return this.#state;
  }

  update(change: Partial<State>): void {
    const previous = this.#state;
    this.#state = { ...previous, ...change };
    if (this.#untold.push([this.#state, previous]) > 1) return;
    try {
      for (const states of this.#untold) for (const listener of this.#listeners) listener(...states);
    } finally {
      this.#untold.length = 0;
    }
  }

  /** Says that the next update puts other work in place of this, and so is not a mere edit. */
  announceReplacement(): void {
    for (const listener of this.#keepers) listener(this.#state);
  }

  beforeReplacement(listener: (state: State) => void): void {
    this.#keepers.push(listener);
  }

  subscribe(listener: Listener): void {
    this.#listeners.push(listener);
  }
}
