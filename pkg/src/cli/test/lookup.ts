// From a name in a scenario to the object that it means.

import type { Ref } from "kubetaint";
import { formatWorkload } from "../../wording/workloads.js";
import { kindOf } from "../names.js";
import { didYouMean } from "../suggest.js";
import { quote } from "./validate.js";

/** Why a name means nothing. */
export class LookupFailure {
  readonly message: string;
  readonly hint: string | undefined;

  constructor(message: string, hint?: string) {
    this.message = message;
    this.hint = hint;
  }
}

/** `noun` says what the candidates are. A name that fits several is never guessed at. */
export function lookUp(written: string, candidates: Ref[], noun: string): Ref | LookupFailure {
  const parts = written.split("/");
  const name = parts.pop();
  const [word, namespace] = parts;
  const kind = word === undefined ? undefined : kindOf(word);
  // An app may be of a kind that the library has no entry for.
  const isOfKind = (ref: Ref) => !word || ref.kind === kind || ref.kind.toLowerCase() === word.toLowerCase();
  const fitting = candidates.filter(
    (ref) => ref.name === name && isOfKind(ref) && (!namespace || ref.namespace === namespace),
  );
  const found = fitting.length === 1 ? fitting[0] : fitting.find((ref) => ref.namespace === "default");
  if (found) return found;
  if (fitting.length > 1) {
    return new LookupFailure(`${quote(written)} is ambiguous`, `write ${fitting.map(formatWorkload).join(" or ")}`);
  }
  const spelt = [kind?.toLowerCase() ?? word, namespace, name].filter(Boolean).join("/");
  const names = candidates.map((ref) => (word ? formatWorkload(ref) : ref.name));
  const namesake = candidates.filter((ref) => ref.name === name).map(formatWorkload)[0];
  const short = word && !namespace ? candidates.map(({ kind, name }) => formatWorkload({ kind, name })) : [];
  const hint = namesake ? `did you mean ${namesake}?` : didYouMean(spelt, [...names, ...short]);
  return new LookupFailure(`there is no ${noun} ${quote(written)}`, hint);
}
