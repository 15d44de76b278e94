import { kinds } from "kubetaint";
import { formatWorkload } from "kubetaint/wording";
import { readInput, type TimelineInput } from "./input.js";
import type { Question, Timeline } from "./model.js";
import { play } from "./play.js";

/** Editing a step does not read the input again. */
let known: { parts: string[]; input: TimelineInput } | undefined;

function run({ sources, options, steps }: Question) {
  const parts = [JSON.stringify(options), ...sources.map(({ text }) => text)];
  if (!known?.parts.every((part, at) => part === parts[at])) known = { parts, input: readInput(sources, options) };
  const { input } = known;
  const playable = steps.filter(({ target }) => input.targets.has(formatWorkload(target))).sort((a, b) => a.at - b.at);
  return { input, playable, ...play(input, options, playable) };
}

export function timeline(question: Question): Timeline {
  const { input, playable: _, ...played } = run(question);
  const { start, bareStatuses, errors } = input;
  const targets = [...input.targets.values()].map(({ ref }) => ref);
  const present = kinds().filter(({ kind }) => targets.some((target) => target.kind === kind));
  const conditionTypes = [...new Set(present.flatMap(({ conditions }) => conditions))];
  return { ...played, start, steps: question.steps, targets, conditionTypes, bareStatuses, errors };
}

/** The text of a file for `kubetaint test`. */
export async function scenario(question: Question): Promise<string> {
  const { input, playable, histories } = run(question);
  if (histories.length === 0) throw new Error("the timeline shows no cluster or node");
  if (playable.some(({ condition }) => /\s/.test(condition))) throw new Error("a condition's type has a space in it");
  const { writeScenario } = await import("./scenario.js");
  return writeScenario({ options: question.options, objects: input.objects, steps: playable, histories });
}
