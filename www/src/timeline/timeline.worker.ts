import { formatWorkload, refOf } from "../../../pkg/src/wording/workloads.js";
import type { OutageStep } from "../store.js";
import { type Cast, objectsFor, readCast } from "./cast.js";
import type { Question, Timeline } from "./model.js";
import { play } from "./play.js";
import { suggestOutage } from "./suggest.js";

/** Targets that no step names are added up to this many in all. */
const MOST_TARGETS = 4;

/** Editing a step does not read the input again. */
let known: { parts: string[]; cast: Cast; suggested?: OutageStep[] } | undefined;

function run({ sources, options, outage }: Question) {
  const parts = [JSON.stringify(options), ...sources.map(({ text }) => text)];
  if (!known?.parts.every((part, at) => part === parts[at])) known = { parts, cast: readCast(sources, options) };
  const { cast } = known;
  if (outage.length === 0) known.suggested ??= suggestOutage(cast, options);
  const steps = outage.length > 0 ? outage : (known.suggested ?? []);

  const playable = steps.filter(({ target }) => cast.targets.has(formatWorkload(target))).sort((a, b) => a.at - b.at);
  const stepped = new Set(playable.map(({ target }) => formatWorkload(target)));
  const concerned = [...new Set([...stepped, ...cast.evicting])];
  const labels = concerned.slice(0, Math.max(stepped.size, MOST_TARGETS));
  const leftOut = concerned.length - labels.length;
  return { cast, steps, playable, labels, leftOut, ...play(cast, options, labels, playable) };
}

export function timeline(question: Question): Timeline {
  const { cast, steps, leftOut, end, histories } = run(question);
  const { start, bareStatuses, errors } = cast;
  return {
    start,
    end,
    steps,
    targets: [...cast.targets.values()].map(refOf),
    histories,
    leftOut,
    bareStatuses,
    errors,
  };
}

/** The text of a file for `kubetaint test`. */
export async function scenario(question: Question): Promise<string> {
  const { cast, playable, labels, histories, end } = run(question);
  if (histories.length === 0) throw new Error("the timeline shows no cluster or node");
  const { writeScenario } = await import("./scenario.js");
  const [options, objects] = [{ now: cast.start, ...question.options }, objectsFor(cast, labels)];
  return writeScenario({ options, objects, steps: playable, histories, end });
}
