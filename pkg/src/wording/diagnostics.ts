import type { Diagnostic } from "kubetaint";

/** A source that is read more than once gives its diagnostics each time. */
export function distinct(diagnostics: Diagnostic[]): Diagnostic[] {
  return [...new Map(diagnostics.map((found) => [JSON.stringify(found), found])).values()];
}
