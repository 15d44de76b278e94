import { evaluate, kinds, type Options, parseYaml, place } from "kubetaint";
import { stringify } from "yaml";
import type { Work } from "../saving/work.js";
import { toOptions } from "../store.js";
import { AllowList } from "./fields.js";
import { isEmpty, matches, rewrite, split, unwrap } from "./layout.js";
import { OTHER_FIELDS, Pruner } from "./prune.js";

/** Keeping the layout of a longer text takes many seconds. */
const MAX_LAID_OUT = 1_000_000;

function read(name: string, text: string): unknown[] {
  try {
    return parseYaml(text).filter((value) => value !== null);
  } catch (error) {
    const errors = evaluate(text).diagnostics.filter(({ severity }) => severity === "error");
    const line = (
      errors.find(({ message }) => message === (error as Error).message) ?? errors.find(({ object }) => !object)
    )?.line;
    const where = line ? `${name} cannot be read at line ${line}` : `Part of ${name} cannot be read`;
    throw new Error(`${where}, so there is no telling what in it is private. Fix or delete that part.`);
  }
}

function faultyKeysOf(text: string): Map<string, string | undefined> {
  const { diagnostics } = place(text);
  const faults = diagnostics.filter(({ code }) => code === "unknown-field" || code === "misplaced-field");
  return new Map(
    faults.map(({ code, path = "", fix }) => [
      path.slice(path.lastIndexOf(".") + 1),
      code === "unknown-field" ? fix?.edits[0]?.text.replace(/\W/g, "") : undefined,
    ]),
  );
}

/** Nothing if the text holds more than the library read from it, as `kubectl describe` and a repeated key do. */
function inPlace(text: string, values: unknown[], kept: unknown[], pruner: Pruner): string | undefined {
  const parts = text.length > MAX_LAID_OUT ? undefined : split(text);
  if (!parts || parts.some(({ document }) => document.errors.length > 0)) return undefined;
  const filled = parts.filter(({ document }) => !isEmpty(document));
  if (filled.length !== values.length || !filled.every(({ document }, at) => matches(document.contents, values[at])))
    return undefined;
  const texts = parts.map((part) => rewrite(part, values[filled.indexOf(part)], kept[filled.indexOf(part)], pruner));
  return texts.includes(undefined) ? undefined : texts.join("");
}

function redact(name: string, text: string, leftOut: Set<string>): string {
  const values = read(name, text);
  const pruner = new Pruner(new AllowList(kinds()), leftOut, faultyKeysOf(text));
  const kept = values.map((value) => pruner.object(value));
  const bare = unwrap(text);
  const rewritten = inPlace(bare, values, kept, pruner);
  if (rewritten === undefined) leftOut.add("any other text and layout");
  else if (bare !== text) leftOut.add("text around the manifests");
  return (
    rewritten ??
    kept.map((value) => stringify(value, { version: "1.1", aliasDuplicateObjects: false, lineWidth: 0 })).join("---\n")
  );
}

function answers({ clusters, policies, before }: Work, options: Options): string {
  const results = (before === undefined ? [policies] : [policies, before]).map((text) => {
    const { placements, evictions } = place([clusters, text], options);
    return [evaluate([clusters, text], options).targets, placements, evictions];
  });
  return JSON.stringify(results);
}

/** The work as a link may hold it. Throws if that cannot be told, or would give other results. */
export function redactWork(given: Work): { work: Work; leftOut: string[] } {
  const leftOut = new Set<string>();
  // Under another tab, the sender cannot see the earlier policies, and may have deleted them on purpose.
  const whole = given.tab === "Compare" ? given : { ...given, before: undefined };
  if (whole.before !== given.before && given.before !== given.policies) leftOut.add("the earlier policies in Compare");
  const work = {
    ...whole,
    clusters: redact("Clusters", whole.clusters, leftOut),
    policies: redact("Policies", whole.policies, leftOut),
    before: whole.before && redact("the earlier policies in Compare", whole.before, leftOut),
  };
  const options = { ...toOptions(whole.switches), now: new Date() };
  if (answers(work, options) !== answers(whole, options)) {
    throw new Error(
      "Without the fields that links leave out, the results would differ. Fix the errors in the input first.",
    );
  }
  if (leftOut.delete(OTHER_FIELDS)) leftOut.add(OTHER_FIELDS);
  return { work, leftOut: [...leftOut] };
}
