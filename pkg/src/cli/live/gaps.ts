// What kubectl did not give, and what that leaves open.

import type { Diagnostic, RelatedKind, Unchecked } from "kubetaint";
import { note } from "../repository/notes.js";
import type { Listing, Refusal } from "./kubectl.js";

const listed = (kinds: RelatedKind[]) => kinds.map(({ resource }) => resource).join(", ");

export class Gaps {
  static readonly NONE = new Gaps([], false);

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
      return note("warning", "kind-forbidden", `${what}, so what rests on a ${kind} is unchecked`);
    });
    const absent = listed(this.#refused("not-installed"));
    return absent
      ? [...forbidden, note("info", "kind-not-installed", `not installed, so unchecked: ${absent}`)]
      : forbidden;
  }

  /** For the result itself, which may be read without its diagnostics. It holds no users' text. */
  caveats(): string[] {
    const forbidden = listed(this.#refused("forbidden"));
    return forbidden ? [`Unchecked, because you may not list them: ${forbidden}.`] : [];
  }

  /** The library marks an app that names an object which the input lacks. Nothing names these. */
  unchecked(moves: boolean): Unchecked[] {
    const policies = listed(this.#refused("forbidden").filter(({ role }) => role === "policy"));
    const unchecked: Unchecked[] = [];
    if (policies)
      unchecked.push({ type: "policy", summary: `${policies} were not read, and may add or remove taints` });
    if (this.isOneNamespace && moves) {
      unchecked.push({ type: "room", summary: "other namespaces were not read, and their apps may take the room" });
    }
    return unchecked;
  }
}
