// What kubectl did not give, and what that leaves open.

import { type Diagnostic, kinds, type RelatedKind, type Unchecked } from "kubetaint";
import { note } from "../repository/notes.js";
import type { Listing, Refusal } from "./kubectl.js";

const listed = (some: RelatedKind[]) => some.map(({ resource }) => resource).join(", ");

/** Nothing refers to these by name, so the library cannot tell that one is missing. */
const UNNAMED = ["PodDisruptionBudget", "OverridePolicy", "ClusterOverridePolicy"];
/** These can only keep a replacement from starting. */
const FOR_NEW_PODS = ["ResourceQuota", "LimitRange"];

export class Gaps {
  static readonly NONE = new Gaps([], false);
  #hiddenKinds: RelatedKind[] | undefined;

  constructor(
    private readonly listings: Listing[],
    private readonly isOneNamespace: boolean,
  ) {}

  #refused(refusal: Refusal): RelatedKind[] {
    return this.listings.filter(({ status }) => status === refusal).map(({ kind }) => kind);
  }

  notes(): Diagnostic[] {
    const forbidden = this.#refused("forbidden").map(({ kind, resource, namespaced }) => {
      const isWide = namespaced && !this.isOneNamespace;
      const what = `you may not list ${resource}${isWide ? " in all namespaces (-n asks for one)" : ""}`;
      return note("warning", "kind-forbidden", `${what}, so what rests on any ${kind} is unchecked`);
    });
    const absent = listed(this.#refused("not-installed"));
    return absent
      ? [...forbidden, note("info", "kind-not-installed", `not installed, so unchecked: ${absent}`)]
      : forbidden;
  }

  /**
   * The forbidden kinds whose absence does not show. The library itself marks an app that names a missing resource, such
   * as a volume, and a missing target is one that no question is about.
   */
  #hidden(): RelatedKind[] {
    const isNamed = ({ kind, role }: RelatedKind) =>
      role === "resource" && !UNNAMED.includes(kind) && kinds().some((known) => known.kind === kind);
    this.#hiddenKinds ??= this.#refused("forbidden").filter((kind) => kind.role !== "target" && !isNamed(kind));
    return this.#hiddenKinds;
  }

  /** Whether kubectl was asked. A kind of which it gave nothing then has no objects, or has a note here. */
  isLive(): boolean {
    return this.listings.length > 0;
  }

  /** Whether any part of an answer could be otherwise. */
  hidesMuch(): boolean {
    return this.#hidden().length > 0;
  }

  hidesAny(): boolean {
    return this.#refused("forbidden").length > 0;
  }

  /** For the result itself, which may be read without its diagnostics. It holds no users' text. */
  caveats(): string[] {
    const forbidden = listed(this.#refused("forbidden"));
    const ending = this.hidesMuch() ? " So this is no all-clear." : "";
    const lacksPods = this.listings.some((own) => own.kind.kind === "Pod" && "source" in own && own.isOneNamespace);
    return [
      ...(forbidden ? [`Unchecked, because you may not list them: ${forbidden}.${ending}`] : []),
      ...(lacksPods ? ["The pods of other namespaces were not read, and may take the room."] : []),
    ];
  }

  /** What to add to an app's own list. */
  unchecked(moves: boolean): Unchecked[] {
    const unchecked: Unchecked[] = this.#hidden().map(({ resource, role }) => ({
      type: role === "workload" ? "owner" : "policy",
      summary: `${resource} were not read`,
    }));
    for (const { kind, resource } of moves ? this.#refused("forbidden") : []) {
      if (FOR_NEW_PODS.includes(kind)) unchecked.push({ type: "admission", summary: `${resource} were not read` });
    }
    if (this.isOneNamespace && moves) {
      unchecked.push({ type: "room", summary: "other namespaces were not read, and their apps may take the room" });
    }
    return unchecked;
  }
}
