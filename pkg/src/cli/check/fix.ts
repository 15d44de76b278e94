// Applies fixes in memory, round after round, and keeps a round only if checking its result shows no harm.

import { createHash } from "node:crypto";
import { applyFixes, type Diagnostic, type Fix } from "kubetaint";
import { editAsText } from "../encoding.js";
import type { SourceFile } from "../input.js";

export type Fixable = Diagnostic & { file: string; fix: Fix };

interface State {
  sources: SourceFile[];
  diagnostics: Diagnostic[];
}

export interface Fixed extends State {
  applied: Fixable[];
  /** The remaining diagnostics whose fixes were tried and not kept. */
  declined: Fixable[];
}

/** Faults that hide a document, so that mending one may bring any other to light. */
const HIDING = new Set(["syntax-error", "invalid-text", "tab-indent", "no-break-space", "missing-separator"]);

const breaksText = ({ code }: Diagnostic) => code === "syntax-error";
const losesData = (found: Diagnostic) => breaksText(found) || found.code.startsWith("duplicate-");

/** In the order that they run: which fixes go together, and what they must not bring more of. */
const STAGES: { takes(found: Diagnostic): boolean; isHarm(found: Diagnostic): boolean }[] = [
  { takes: ({ code }) => HIDING.has(code), isHarm: breaksText },
  { takes: ({ severity }) => severity === "error", isHarm: losesData },
  { takes: () => true, isHarm: (found) => losesData(found) || found.severity === "error" },
];

const MOST_ROUNDS = 200;

export const isFixable = (found: Diagnostic): found is Fixable => found.file !== undefined && found.fix !== undefined;

const identity = ({ file, fix }: Fixable) => JSON.stringify([file, fix]);

function byFile(faults: Fixable[]): Map<string, Fixable[]> {
  const groups = new Map<string, Fixable[]>();
  for (const fault of faults) {
    const group = groups.get(fault.file);
    if (group) group.push(fault);
    else groups.set(fault.file, [fault]);
  }
  return groups;
}

/** Those that do not touch one another, so that `applyFixes` leaves none out. The rest come up again. */
function apart(faults: Fixable[]): Fixable[] {
  const position = (line = 0, column = 0) => line * 2 ** 28 + column;
  const start = ({ fix: { edits } }: Fixable) => position(edits[0]?.line, edits[0]?.column);
  return [...byFile(faults).values()].flatMap((group) => {
    let end = -1;
    return group
      .sort((a, b) => start(a) - start(b))
      .filter((fault) => {
        if (start(fault) <= end) return false;
        const last = fault.fix.edits.at(-1);
        end = position(last?.endLine, last?.endColumn);
        return true;
      });
  });
}

function edit(sources: SourceFile[], faults: Fixable[]): SourceFile[] | undefined {
  const groups = byFile(faults);
  const edited: SourceFile[] = [];
  for (const source of sources) {
    const fixes = groups.get(source.file)?.map(({ fix }) => fix);
    const text = fixes ? editAsText(source.text, (before) => applyFixes(before, fixes)) : source.text;
    if (!text) return undefined;
    edited.push(fixes ? { ...source, text } : source);
  }
  return edited;
}

function hasMore(after: Diagnostic[], before: Diagnostic[]): boolean {
  const excess = new Map<string, number>();
  const count = ({ code, file }: Diagnostic, step: number) =>
    excess.set(`${code} ${file}`, (excess.get(`${code} ${file}`) ?? 0) + step);
  for (const found of after) count(found, 1);
  for (const found of before) count(found, -1);
  return [...excess.values()].some((more) => more > 0);
}

function digest(sources: SourceFile[]): string {
  const hash = createHash("sha256");
  for (const { text } of sources) hash.update(`${text.length} `).update(text);
  return hash.digest("hex");
}

/**
 * A source that no fix changed comes back as the same object. `check` must list every diagnostic: one that a cap had
 * hidden would look like harm.
 */
export function fixAll(sources: SourceFile[], check: (sources: SourceFile[]) => Diagnostic[]): Fixed {
  let state: State = { sources, diagnostics: check(sources) };
  const readOnly = new Set(
    sources.filter(({ origin, isCompressed }) => origin === "base" || isCompressed).map(({ file }) => file),
  );
  const rounds: Fixable[][] = [];
  const declined = new Set<string>();
  const visited = new Set([digest(sources)]);

  /** Halves a batch that does harm, until a part does none or the fix to blame is found. */
  function attempt(batch: Fixable[], isHarm: (found: Diagnostic) => boolean): boolean {
    const edited = edit(state.sources, batch);
    if (edited && !visited.has(digest(edited))) {
      const diagnostics = check(edited);
      if (!hasMore(diagnostics.filter(isHarm), state.diagnostics.filter(isHarm))) {
        state = { sources: edited, diagnostics };
        visited.add(digest(edited));
        rounds.push(batch);
        return true;
      }
    }
    if (batch.length === 1) {
      for (const fault of batch) declined.add(identity(fault));
      return false;
    }
    const half = batch.length >> 1;
    return attempt(batch.slice(0, half), isHarm) || attempt(batch.slice(half), isHarm);
  }

  const offered = (wasDeclined: boolean) =>
    state.diagnostics
      .filter(isFixable)
      .filter((fault) => !readOnly.has(fault.file) && declined.has(identity(fault)) === wasDeclined);

  while (rounds.length < MOST_ROUNDS) {
    const open = offered(false);
    const stage = STAGES.find(({ takes }) => open.some(takes));
    if (!stage) break;
    attempt(apart(open.filter(stage.takes)), stage.isHarm);
  }
  const applied = [...byFile(rounds.flat()).values()].flatMap((group) =>
    group.sort((a, b) => (a.line ?? 0) - (b.line ?? 0)),
  );
  return { ...state, applied, declined: offered(true) };
}
