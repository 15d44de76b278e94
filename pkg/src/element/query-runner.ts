import type { Diagnostic, Ref, WhatIf } from "kubetaint";
import type { Alone, Answers, Question, Rehearsal, Selection } from "./answers.js";
import { answer } from "./engine.js";
import { FleetWatcher } from "./fleet-watcher.js";
import { LiveRows } from "./live-rows.js";
import type { Reasons, Row } from "./rows.js";
import type { DataSource } from "./sources.js";
import type { KubetaintView } from "./types.js";
import type { PlacementReasons, Workloads, WorkloadTarget } from "./workload-rows.js";

const COALESCE_MS = 50;
/** After a round, a fleet's changes wait this many times as long as it took, so a busy fleet leaves the page most of its time. */
const REST = 3;
/** Among more targets than this, a change to one waits this long for the next round. */
const LARGE_FLEET = 500;
const POSTPONE_MS = 2000;
/** What the user waits for comes first, and the proofs of `check` last. */
const ORDER = ["alone", "rows", "reasons", "placementReasons", "outcome", "workloads", "diagnostics"] as const;
type Part = (typeof ORDER)[number];

interface Listener {
  /** An answer came, or `busy` changed. */
  changed(): void;
  answered(): void;
  failed(error: Error): void;
}

/** Keeps the answers in step with a view's properties, one question at a time. Old answers stand until new ones come. */
export class QueryRunner {
  workloads: Workloads | undefined;
  diagnostics: Diagnostic[] | undefined;
  reasons: Reasons | undefined;
  workloadTarget: WorkloadTarget | undefined;
  placementReasons: PlacementReasons | undefined;
  alone: Alone | undefined;
  rehearsal: Rehearsal | undefined;
  outcome: WhatIf | undefined;
  failure: Error | undefined;

  readonly #view: KubetaintView;
  readonly #listener: Listener;
  readonly #rows = new LiveRows();
  readonly #due = new Set<Part>();
  #missing: Diagnostic[] = [];
  #watcher: FleetWatcher | undefined;
  #source: DataSource | undefined;
  #abort = new AbortController();
  #running = false;
  #fleetChanged = false;
  #restUntil = 0;
  #postponed: ReturnType<typeof setTimeout> | undefined;

  constructor(view: KubetaintView, listener: Listener) {
    this.#view = view;
    this.#listener = listener;
  }

  get rows(): Row[] | undefined {
    return this.#rows.all;
  }

  get busy(): boolean {
    return this.#due.size > 0 || this.#fleetChanged;
  }

  /** Drops the questions under way, and asks all anew. */
  restart(): void {
    this.stop();
    const { fleet } = this.#view;
    if (fleet !== this.#watcher?.fleet) this.#watcher = fleet ? new FleetWatcher(fleet) : undefined;
    try {
      this.#watcher?.start(
        (modified) => this.#onFleetChange(modified),
        () => this.#isCounting(),
      );
      this.#wantAll();
    } catch {
      this.#fail(new TypeError("fleet: expected a Fleet"));
    }
  }

  stop(): void {
    this.#watcher?.stop();
    this.#abort.abort();
    this.#rows.forgetChanges();
    clearTimeout(this.#postponed);
    this.#postponed = undefined;
    this.#abort = new AbortController();
    this.#due.clear();
    this.#source = undefined;
    this.#fleetChanged = false;
    this.#restUntil = 0;
  }

  explainSelected(): void {
    this.reasons = undefined;
    if (this.#view.only) this.#want("alone");
    else if (this.#view.selected) this.#want("reasons");
  }

  explainPlacement(workloadTarget: WorkloadTarget | undefined): void {
    this.workloadTarget = workloadTarget;
    this.placementReasons = undefined;
    if (workloadTarget) this.#want("placementReasons");
    this.#listener.changed();
  }

  rehearse(rehearsal: Rehearsal): void {
    [this.rehearsal, this.outcome] = [rehearsal, undefined];
    this.#want("outcome");
  }

  /** A target's own row follows at once. In a large fleet, what else may depend on it follows later. */
  #onFleetChange(modified?: Ref): void {
    const isRow = modified !== undefined && this.#rows.note(modified);
    if (isRow) queueMicrotask(() => this.#refreshRows());
    const { selected, tab } = this.#view;
    const canWait =
      isRow && (this.rows?.length ?? 0) > LARGE_FLEET && tab === "Taints" && selected?.name !== modified.name;
    if (!canWait) this.#askAgain();
    else {
      this.#postponed ??= setTimeout(() => {
        this.#postponed = undefined;
        this.#askAgain();
      }, POSTPONE_MS);
    }
  }

  #refreshRows(): void {
    const [watcher, before] = [this.#watcher, this.rows];
    try {
      if (watcher) this.#rows.refresh((targets) => watcher.rows(targets));
    } catch {
      // It is disposed, which the next round reports.
    }
    if (this.rows !== before) this.#listener.changed();
  }

  /** The round under way is finished first, so that a fleet that never rests is still shown. */
  #askAgain(): void {
    if (this.#fleetChanged) return;
    this.#fleetChanged = true;
    this.#want();
  }

  /** Whether what is shown changes as the fleet's clock moves. */
  #isCounting(): boolean {
    const groups = this.alone?.workload?.groups ?? [];
    return Boolean(this.workloads?.evictions.length) || groups.some(({ explanation }) => explanation.evictAfterSeconds);
  }

  /** Answers for the other way of showing would be stale when it came back. */
  #wantAll(): void {
    if (this.#view.only) this.#forgetTables();
    else this.alone = undefined;
    this.#want(
      ...ORDER.filter((part) =>
        part === "outcome" ? this.rehearsal : (part === "alone") === Boolean(this.#view.only),
      ),
    );
  }

  #forgetTables(): void {
    this.#rows.replace(undefined);
    this.workloads = this.reasons = this.placementReasons = undefined;
  }

  #want(...parts: Part[]): void {
    for (const part of parts) this.#due.add(part);
    this.#listener.changed();
    if (this.#running) return;
    this.#running = true;
    queueMicrotask(() => this.#run());
  }

  async #run(): Promise<void> {
    while (this.busy) {
      const { signal } = this.#abort;
      const part = ORDER.find((candidate) => this.#due.has(candidate));
      const started = performance.now();
      try {
        await (part ? this.#answer(part, signal) : this.#nextRound(signal));
      } catch (error) {
        if (!signal.aborted) this.#fail(error instanceof Error ? error : new Error(String(error)));
      }
      if (part && !this.#view.engine) this.#restAfter(started, performance.now() - started);
      this.#listener.changed();
      // On this thread, an answer is painted before the next is worked out.
      if (this.busy && !this.#view.engine) await new Promise((resolve) => setTimeout(resolve));
    }
    this.#running = false;
  }

  async #nextRound(signal: AbortSignal): Promise<void> {
    do {
      await new Promise((resolve) => setTimeout(resolve, COALESCE_MS));
      signal.throwIfAborted();
    } while (performance.now() < this.#restUntil);
    this.#fleetChanged = false;
    this.#source = undefined;
    this.#wantAll();
  }

  /** A snapshot for a worker is taken on this thread, so it too earns a rest. */
  #readFleet(): DataSource | undefined {
    const started = performance.now();
    this.#rows.forgetChanges();
    const source = this.#watcher?.read(Boolean(this.#view.engine));
    this.#restAfter(started, performance.now() - started);
    return source;
  }

  #restAfter(started: number, spent: number): void {
    this.#restUntil = Math.max(this.#restUntil, started) + spent * (REST + 1);
  }

  async #answer(part: Part, signal: AbortSignal): Promise<void> {
    const { input, options, only, selected, editable, engine } = this.#view;
    this.#source ??= this.#readFleet() ?? { input: input ?? [], options: options ?? undefined };
    const source = this.#source;
    const ask = async <Type extends Part>(type: Type, about?: WorkloadTarget | Selection | Rehearsal) => {
      const question: Question = { type, source, about, isLast: this.#due.size === 1 };
      const found = await (engine ?? answer)(question, signal);
      signal.throwIfAborted();
      return found as ReturnType<Answers[Type]>;
    };
    const [{ workloadTarget, rehearsal }, { whyNotEditable }] = [this, this.#view];
    if (part === "alone" && only) {
      const shown = this.alone?.target?.reasons.conditions.map(({ type }) => type) ?? [];
      const alone = await ask(part, { target: only, editable, shown });
      if (editable !== this.#view.editable) return;
      [this.alone, this.diagnostics, this.failure] = [alone, alone.diagnostics, undefined];
      this.#listener.answered();
    } else if (part === "rows") {
      const { rows, missing } = await ask(part);
      this.#missing = missing;
      this.#rows.replace(rows);
      this.#refreshRows();
      this.failure = undefined;
    } else if (part === "workloads") {
      this.workloads = await ask(part);
    } else if (part === "diagnostics") {
      const all = await ask(part);
      // `check` needs no target, where an empty table needs a reason.
      const others = all.filter(({ code }) => this.#missing.length === 0 || code !== "no-targets");
      this.diagnostics = [...this.#missing, ...others];
      this.#listener.answered();
    } else if (part === "reasons" && selected) {
      const shown = this.reasons?.conditions.map(({ type }) => type) ?? [];
      const reasons = await ask(part, { target: selected, editable, shown });
      const uneditable = editable ? await whyNotEditable?.({ target: selected }) : undefined;
      signal.throwIfAborted();
      if (selected !== this.#view.selected || editable !== this.#view.editable) return;
      this.reasons = { ...reasons, uneditable };
    } else if (part === "placementReasons" && workloadTarget) {
      const reasons = await ask(part, workloadTarget);
      const { workload, target } = workloadTarget;
      const uneditable = reasons.remedy && (await whyNotEditable?.({ workload, target }));
      signal.throwIfAborted();
      if (workloadTarget !== this.workloadTarget) return;
      this.placementReasons = { ...reasons, uneditable };
    } else if (part === "outcome" && rehearsal) {
      const outcome = await ask(part, rehearsal);
      if (rehearsal !== this.rehearsal) return;
      this.outcome = outcome;
    }
    if (!signal.aborted) this.#due.delete(part);
  }

  #fail(error: Error): void {
    this.#due.clear();
    this.failure = error;
    this.#forgetTables();
    this.alone = this.diagnostics = undefined;
    this.#listener.changed();
    this.#listener.failed(error);
  }
}
