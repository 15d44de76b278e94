// Builds the result of `evaluate` from its packed form. `src/wasm/packed.rs` is the other half.

import type { Change, Diagnostic, Effect, Evaluation, Taint, Target } from "./types.js";

type Tables = [strings: string[], names: string[], diagnostics: Diagnostic[]];

export function unpackEvaluation(words: Uint32Array, [strings, names, diagnostics]: Tables): Evaluation {
  const targets: Target[] = [];
  let at = 0;
  for (const name of names) {
    const kind = strings[(words[at] as number) - 1] as Target["kind"];
    const taints: Taint[] = new Array(words[at + 1] as number);
    const changes: Change[] = new Array(words[at + 2] as number);
    at += 3;
    for (let index = 0; index < taints.length; index++, at += 4) taints[index] = taintAt(strings, words, at);
    for (let index = 0; index < changes.length; index++, at += 5) {
      const word = words[at] as number;
      changes[index] = {
        action: word & 1 ? "add" : "remove",
        taint: taintAt(strings, words, at + 1),
        by: { type: word & 2 ? "policy" : "built-in", name: strings[(word >>> 2) - 1] as string },
      };
    }
    targets.push({ kind, name, taints, changes });
  }
  return { targets, diagnostics };
}

function taintAt(strings: string[], words: Uint32Array, at: number): Taint {
  const key = strings[(words[at] as number) - 1] as string;
  const effect = strings[(words[at + 2] as number) - 1] as Effect;
  const [valueNumber, timeNumber] = [words[at + 1] as number, words[at + 3] as number];
  if (valueNumber === 0)
    return timeNumber ? { key, effect, timeAdded: strings[timeNumber - 1] as string } : { key, effect };
  const value = strings[valueNumber - 1] as string;
  return timeNumber ? { key, value, effect, timeAdded: strings[timeNumber - 1] as string } : { key, value, effect };
}
