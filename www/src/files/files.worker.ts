import { encodingOf, type Inspected, inspect, type KindRole, kinds } from "kubetaint";
import { formatWorkload } from "kubetaint/wording";
import type { Sources } from "../documents.js";
import type { File as EditorName } from "../store.js";

/** The text of UTF-8 or UTF-16 bytes, or nothing for any others. */
export function decode(bytes: Uint8Array): string | undefined {
  const decoder = new TextDecoder(encodingOf(bytes), { fatal: true });
  try {
    const text = decoder.decode(bytes);
    return text.includes("\0") ? undefined : text;
  } catch {
    return undefined;
  }
}

function kindsIn(text: string): Set<string | undefined> {
  const { objects, diagnostics } = inspect(text);
  // An object that is refused is still named by its errors, and one that cannot be parsed by its text.
  const named = [...objects.map(({ ref }) => ref), ...diagnostics.flatMap(({ object }) => object ?? [])];
  const written = () => [...text.matchAll(/\bkind"?: *["']?(\w+?)(?:List)?\b/g)].map(([, kind]) => kind);
  return new Set(named.length > 0 ? named.map(({ kind }) => kind) : written());
}

const hasRole = (found: Set<string | undefined>, wanted: KindRole): boolean =>
  kinds().some(({ kind, role }) => role === wanted && found.has(kind));

/** Only a matter of tidiness: the library reads any kind from either editor. */
export function editorFor(text: string): EditorName {
  const found = kindsIn(text);
  return hasRole(found, "target") || found.size === 0 ? "Clusters" : "Policies";
}

/** Whether a file is another fleet, or a new version of most of what is there. Any other is added to that. */
export function supersedes({ present, added }: { present: string; added: string }): boolean {
  const [there = [], coming = []] = [present, added].map((text) => inspect(text).objects);
  const names = new Set(coming.map(({ ref }) => formatWorkload(ref)));
  const hasFleet = ({ ref, role }: Inspected) => role === "target" && coming.some((own) => own.ref.kind === ref.kind);
  const renewed = there.filter(({ ref }) => names.has(formatWorkload(ref))).length;
  return kindsIn(present).size === 0 || there.some(hasFleet) || 2 * renewed > there.length;
}

/** Whether the user's text has what the rest of an example has, or a kind of target that the example is not about. */
export function isOutdone({ own, example, replaced }: { own: string; example: string; replaced: Sources }): boolean {
  const known = new Set(replaced.flatMap(({ text }) => [...kindsIn(text)]));
  const [inOwn, inExample] = [kindsIn(own), kindsIn(example)];
  const isOfOtherKind = kinds().some(({ kind, role }) => role === "target" && !known.has(kind) && inOwn.has(kind));
  return (
    isOfOtherKind || (["target", "workload"] as const).some((role) => hasRole(inExample, role) && hasRole(inOwn, role))
  );
}
