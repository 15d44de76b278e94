// Times `evaluate` beside the peer, or beside another build. It runs unchanged in Node and in a browser.

import { loadAll } from "js-yaml";
import { evaluateObjects } from "./baseline.mjs";

const LEAST_ROUNDS = 5;
const ROW_MILLISECONDS = 3000;
/** Quicker work is timed in batches, because a browser's clock is coarse. */
const BATCH_MILLISECONDS = 20;

/** @param {number[]} values */
export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1] ?? Number.NaN;

/** @param {() => unknown} work */
function time(work) {
  const start = performance.now();
  for (let calls = 1; ; calls++) {
    work();
    const elapsed = performance.now() - start;
    if (elapsed >= BATCH_MILLISECONDS) return elapsed / calls;
  }
}

/**
 * The median milliseconds of each of two, which take turns.
 * @type {(first: () => unknown, second: () => unknown) => [number, number]}
 */
export function interleave(first, second) {
  const [firsts, seconds] = /** @type {[number[], number[]]} */ ([[], []]);
  const end = performance.now() + ROW_MILLISECONDS;
  while (firsts.length < LEAST_ROUNDS || performance.now() < end) {
    firsts.push(time(first));
    seconds.push(time(second));
  }
  return [median(firsts), median(seconds)];
}

/** @param {Iterable<[string, import("./baseline.mjs").Taint[]]>} targets */
const outline = (targets) =>
  Array.from(
    targets,
    ([name, taints]) => `${name} ${taints.map((t) => `${t.key}=${t.value ?? ""}:${t.effect}`).sort()}`,
  );

/** @param {import("kubetaint").Evaluation} evaluation */
function outlineOf({ targets, diagnostics }) {
  const error = diagnostics.find(({ severity }) => severity === "error");
  if (error) throw new Error(`The input has an error: ${error.message}`);
  return outline(targets.map(({ name, taints }) => [name, taints]));
}

/** @type {(first: [name: string, outline: string[]], second: [name: string, outline: string[]]) => void} */
function requireSame([we, ours], [they, theirs]) {
  if (ours.length === 0 || ours.length !== theirs.length) {
    throw new Error(`${we} found ${ours.length} targets, and ${they} ${theirs.length}`);
  }
  const odd = ours.findIndex((target, index) => target !== theirs[index]);
  if (odd >= 0) throw new Error(`${we} gave "${ours[odd]}", and ${they} "${theirs[odd]}"`);
}

/**
 * Our milliseconds and the peer's, once both have given the same taints.
 * @param {typeof import("kubetaint").evaluate} evaluate
 * @param {Pick<import("./inputs.mjs").Row, "form" | "parseOnly">} row
 * @param {string} text
 */
export function race(evaluate, { form, parseOnly }, text) {
  const input = form === "objects" ? JSON.parse(text) : text;
  /** @type {() => any[]} */
  const parse = { yaml: () => loadAll(text), json: () => [JSON.parse(text)], objects: () => [input] }[form];
  const ours = outlineOf(evaluate(input));
  const theirs = parseOnly ? outlineOf(evaluate(parse())) : outline(evaluateObjects(parse()));
  requireSame(["kubetaint", ours], ["the peer", theirs]);
  return interleave(() => evaluate(input), parseOnly ? parse : () => evaluateObjects(parse()));
}

/**
 * The milliseconds of this build and of another, once both have given the same taints.
 * @param {typeof import("kubetaint").evaluate} ours
 * @param {typeof import("kubetaint").evaluate} theirs
 * @param {Pick<import("./inputs.mjs").Row, "form">} row
 * @param {string} text
 */
export function raceBuilds(ours, theirs, { form }, text) {
  const input = form === "objects" ? JSON.parse(text) : text;
  requireSame(["this build", outlineOf(ours(input))], ["the other build", outlineOf(theirs(input))]);
  const [runOurs, runTheirs] = [() => ours(input), () => theirs(input)];
  // Of two equal builds, the one that starts is a few percent faster on large input, so each starts once.
  const [oursFirst, theirsSecond] = interleave(runOurs, runTheirs);
  const [theirsFirst, oursSecond] = interleave(runTheirs, runOurs);
  return /** @type {const} */ ([(oursFirst + oursSecond) / 2, (theirsFirst + theirsSecond) / 2]);
}
