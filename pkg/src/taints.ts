// Lists of taints, and the specs of `kubectl taint`. Two taints are the same when key and effect are equal.

import { call, plain } from "./call.js";
import type { ParsedTaints, Taint, TaintEdit } from "./types.js";

/** A taint as any client library types it. */
export interface TaintLike {
  key: string;
  value?: string | undefined;
  effect: string;
  timeAdded?: string | Date | undefined;
}

/** Absent taints are none, as they are on a node. */
type Taints = readonly TaintLike[] | undefined;
type NodeLike = { spec?: { taints?: Taints } | undefined };

export const MODIFIED = "modified";
export const TAINTED = "tainted";
export const UNTAINTED = "untainted";

/** As kubectl prints it: `key=value:Effect`, or `key:Effect`. It is display alone, so it works before `init`. */
export function formatTaint(taint: Omit<TaintLike, "effect"> & { effect?: string | undefined }): string {
  if (typeof taint?.key !== "string") throw new TypeError("taint: expected a taint with a key");
  return `${taint.key}${taint.value ? `=${taint.value}` : ""}${taint.effect ? `:${taint.effect}` : ""}`;
}

/** Sorts specs such as `key=value:Effect` and `key-` into taints to add and to remove. */
export function parseTaints(specs: readonly string[]): ParsedTaints {
  return call((engine) => engine.parseTaints(plain("specs", specs)));
}

/** All of `kubectl taint`. */
export function editTaints(
  taints: Taints,
  specs: readonly string[],
  options?: { overwrite?: boolean | undefined },
): TaintEdit {
  return call((engine) =>
    engine.editTaints(plain("taints", taints), plain("specs", specs), plain("overwrite", options?.overwrite)),
  );
}

/** The new taints, then the node's that they do not replace, less the removals. Each removal must find a taint. */
export function reorganizeTaints(
  node: NodeLike,
  overwrite: boolean,
  taintsToAdd: Taints,
  taintsToRemove: readonly { key: string; effect?: string | undefined }[] | undefined,
): TaintEdit {
  return call((engine) =>
    engine.reorganizeTaints(
      plain("taints", taintsOf(node)),
      plain("overwrite", overwrite),
      plain("taintsToAdd", taintsToAdd),
      plain("taintsToRemove", taintsToRemove),
    ),
  );
}

/** A copy of the node with `taint` in the place of the same one or else at the end, and whether that changed it. */
export function addOrUpdateTaint<Node extends NodeLike>(
  node: Node,
  taint: TaintLike,
): { node: Node; updated: boolean } {
  return withTaints(
    node,
    call((engine) => engine.addOrUpdateTaint(plain("taints", taintsOf(node)), plain("taint", taint))),
  );
}

/** A copy of the node without the same taint, and whether it had it. */
export function removeTaint<Node extends NodeLike>(node: Node, taint: TaintLike): { node: Node; updated: boolean } {
  return withTaints(
    node,
    call((engine) => engine.deleteTaint(plain("taints", taintsOf(node)), plain("taint", taint))),
  );
}

/** The list without the same taint, and whether it had it. */
export function deleteTaint(taints: Taints, taint: TaintLike): { taints: Taint[]; deleted: boolean } {
  const [kept, deleted] = call((engine) => engine.deleteTaint(plain("taints", taints), plain("taint", taint)));
  return { taints: kept, deleted };
}

/** The list without any taint of that key, and whether it had one. */
export function deleteTaintsByKey(taints: Taints, key: string): { taints: Taint[]; deleted: boolean } {
  const [kept, deleted] = call((engine) => engine.deleteTaintsByKey(plain("taints", taints), plain("key", key)));
  return { taints: kept, deleted };
}

/** Whether the list has the same taint. */
export function taintExists(taints: Taints, taint: TaintLike): boolean {
  return call((engine) => engine.taintExists(plain("taints", taints), plain("taint", taint)));
}

/** Those in `a` but not `b`, and those in `b` but not `a`. A changed value is no difference. */
export function taintSetDiff(a: Taints, b: Taints): { taintsToAdd: Taint[]; taintsToRemove: Taint[] } {
  const [taintsToAdd, taintsToRemove] = call((engine) => engine.taintSetDiff(plain("a", a), plain("b", b)));
  return { taintsToAdd, taintsToRemove };
}

/** The taints for which `keep` holds. */
export function taintSetFilter<T extends TaintLike>(
  taints: readonly T[] | undefined,
  keep: (taint: T) => boolean,
): T[] {
  if (typeof keep !== "function") throw new TypeError("keep: expected a function");
  return (taints ?? []).filter((taint) => keep(taint));
}

/** The keys of the new taints that the old ones already have, joined by commas. */
export function checkIfTaintsAlreadyExists(oldTaints: Taints, taints: Taints): string {
  return call((engine) => engine.checkIfTaintsAlreadyExists(plain("oldTaints", oldTaints), plain("taints", taints)));
}

/** A list of taints as the value of a flag, such as the kubelet's `--register-with-taints`. */
export interface TaintsVar {
  /** The list that it was given. */
  readonly taints: Taint[];
  /** Replaces what the list holds with specs between commas. An empty text clears it. */
  set(text: string): void;
  /** Unlike `formatTaint`, it always prints the `=`. */
  toString(): string;
  type(): string;
}

/** Binds `taints` to a flag. This is the one function whose result changes an argument. */
export function newTaintsVar(taints: Taint[] = []): TaintsVar {
  if (!Array.isArray(taints)) throw new TypeError("taints: expected an array");
  return {
    taints,
    set(text) {
      taints.splice(0, taints.length, ...call((engine) => engine.parseTaintsVar(plain("text", text))));
    },
    toString: () => call((engine) => engine.formatTaintsVar(plain("taints", taints))),
    type: () => call((engine) => engine.taintsVarType()),
  };
}

type Changed = [taints: Taint[], changed: boolean];

function taintsOf(node: NodeLike): Taints {
  if (typeof node !== "object" || node === null || Array.isArray(node)) throw new TypeError("node: expected a Node");
  return node.spec?.taints;
}

function withTaints<Node extends NodeLike>(original: Node, [taints, updated]: Changed) {
  const node = structuredClone(original);
  if (updated) node.spec = { ...node.spec, taints };
  return { node, updated };
}
