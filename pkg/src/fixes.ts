// Applies the edits that diagnostics offer.

import type { Fix } from "./types.js";

/**
 * `text` with the fixes applied. They must come from diagnostics of this very text. A fix that overlaps an earlier one
 * is left out whole; evaluating the result offers it again if it is still needed.
 */
export function applyFixes(text: string, fixes: readonly Fix[]): string {
  if (typeof text !== "string" || !Array.isArray(fixes)) throw new TypeError("applyFixes takes a string and an array");
  const starts = [text.startsWith("\ufeff") ? 1 : 0];
  for (let end = text.indexOf("\n"); end >= 0; end = text.indexOf("\n", end + 1)) starts.push(end + 1);
  const offset = (line: number, column: number) => (starts[line - 1] ?? text.length) + column - 1;

  const taken = new Uint8Array(text.length + 1);
  const edits: { from: number; to: number; text: string }[] = [];
  for (const fix of fixes as readonly Fix[]) {
    const own = fix.edits.map((e) => ({
      from: offset(e.line, e.column),
      to: offset(e.endLine, e.endColumn),
      text: e.text,
    }));
    // An insertion claims the place after it, so that two at one place clash.
    const claims = own.map(({ from, to }) => taken.subarray(from, Math.max(to, from + 1)));
    if (claims.some((claim) => claim.includes(1))) continue;
    for (const claim of claims) claim.fill(1);
    for (const edit of own) edits.push(edit);
  }

  let [result, done] = ["", 0];
  for (const edit of edits.sort((a, b) => a.from - b.from)) {
    result += text.slice(done, edit.from) + edit.text;
    done = edit.to;
  }
  return result + text.slice(done);
}
