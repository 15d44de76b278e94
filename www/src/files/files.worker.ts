import { encodingOf, inspect, kinds } from "kubetaint";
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

/** Only a matter of tidiness: the library reads any kind from either editor. */
export function editorFor(text: string): EditorName {
  const found = kindsIn(text);
  const hasTarget = kinds().some(({ kind, role }) => role === "target" && found.has(kind));
  return hasTarget || found.size === 0 ? "Clusters" : "Policies";
}

/** Whether both texts have objects, and share no kind. */
export function complements({ present, added }: { present: string; added: string }): boolean {
  const [there, coming] = [kindsIn(present), kindsIn(added)];
  return there.size > 0 && coming.size > 0 && [...coming].every((kind) => !there.has(kind));
}
