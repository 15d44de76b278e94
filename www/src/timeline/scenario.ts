// Writes a timeline as a scenario for `kubetaint test`.

import type { FleetObject, Options, Ref } from "kubetaint";
import { Document, isScalar, visit } from "yaml";
import { formatDuration } from "../../../pkg/src/wording/durations.js";
import { formatWorkload } from "../../../pkg/src/wording/workloads.js";
import type { OutageStep } from "../store.js";
import { type History, holdsAt, namer } from "./model.js";
import { trim } from "./trim.js";

interface Recording {
  options: Options;
  objects: FleetObject[];
  hasWorkloads: boolean;
  /** In order of time. */
  steps: OutageStep[];
  histories: History[];
  end: number;
}

/** What every version of YAML reads as a string, inside braces too. */
const PLAIN = /^(?!(?:y|n|yes|no|on|off|true|false|null|e[-+]?\d+)$)[a-z][\w./-]*(?: [\w./-]+)*$/i;

const DURATION = /^(\d+[hms])+$/;

/** Such as the JSON in an annotation, which single quotes keep readable. */
const HAS_QUOTES = /^(?=.*")[ -~]*$/;

/** YAML 1.1 refuses these, or takes them for line ends, even between quotes. */
const UNPRINTABLE = /[\u007f-\u009f\u2028\u2029\ufeff\ufffe\uffff]/g;

/** The longest map or list of scalars, as JSON, that goes on one line. */
const ONE_LINE = 110;

function toYaml(value: object): string {
  const document = new Document(value, { aliasDuplicateObjects: false });
  visit(document, {
    Scalar(_, node) {
      if (typeof node.value !== "string" || PLAIN.test(node.value) || DURATION.test(node.value)) return;
      node.type = HAS_QUOTES.test(node.value) ? "QUOTE_SINGLE" : "QUOTE_DOUBLE";
    },
    Map(key, node) {
      const isFlat = node.items.every((pair) => isScalar(pair.value));
      const isWait = typeof key === "number" && node.has("wait");
      node.flow = isFlat && !isWait && JSON.stringify(node).length <= ONE_LINE;
    },
    Seq(_, node) {
      node.flow = node.items.every(isScalar) && JSON.stringify(node).length <= ONE_LINE;
    },
  });
  return document
    .toString({ lineWidth: 0, flowCollectionPadding: false, doubleQuotedAsJSON: true })
    .replace(UNPRINTABLE, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

function taintsAt({ lanes }: History, time: number): string[] {
  return lanes.flatMap((lane) =>
    lane.type === "taint" && lane.spans.some((span) => holdsAt(span, time)) ? lane.name : [],
  );
}

function stepsOf({ steps, histories, hasWorkloads, end }: Recording, nameOf: (target: Ref) => string): object[] {
  const countdowns = histories.flatMap(({ target, lanes }) =>
    lanes
      .filter((lane) => lane.type === "eviction")
      .flatMap(({ workloads, spans }) =>
        workloads.flatMap((ref) =>
          spans.map((span) => ({ span, who: { workload: formatWorkload(ref), from: nameOf(target) } })),
        ),
      ),
  );
  const evicted = countdowns.filter(({ span }) => span.outcome === "done");
  const times = [0, ...steps.map(({ at }) => at), ...evicted.map(({ span }) => span.to ?? end)];
  const moments = [...new Set(times)].sort((a, b) => a - b);

  return moments.flatMap((time, index) => {
    const previous = moments[index - 1];
    const sets = steps.filter(({ at }) => at === time);
    const touched = histories.filter(
      ({ target }) =>
        previous === undefined || sets.some((step) => formatWorkload(step.target) === formatWorkload(target)),
    );
    const taints = new Map(touched.map((history) => [nameOf(history.target), taintsAt(history, time)]));
    const done = evicted.filter(({ span }) => span.to === time).map(({ who }) => who);
    const pending = countdowns
      .filter(({ span }) => holdsAt(span, time))
      .map(({ who, span }) => ({ ...who, in: formatDuration(span.due - time) }));
    return [
      ...(previous === undefined ? [] : [{ wait: formatDuration(time - previous) }]),
      ...sets.map(({ target, condition, status }) => ({ set: { [nameOf(target)]: { [condition]: status } } })),
      { expect: { ...(taints.size > 0 && { taints }), ...(hasWorkloads && { evictions: { done, pending } }) } },
    ];
  });
}

/** The library's defaults go without saying. */
function tidyOptions({ now, karmada = {}, kubernetes = {} }: Options): object {
  const off = Object.entries(karmada).filter(([, isOn]) => !isOn);
  return {
    now,
    ...(off.length > 0 && { karmada: Object.fromEntries(off) }),
    ...(kubernetes.comparisonOperators && { kubernetes }),
  };
}

export function writeScenario(recording: Recording): string {
  const targets = recording.histories.map(({ target }) => target);
  const nameOf = namer(targets);
  const stepped = recording.steps.length > 0 ? recording.steps.map(({ target }) => target) : targets;
  const text = toYaml({
    apiVersion: "kubetaint/v1",
    kind: "Scenario",
    name: `an outage of ${[...new Set(stepped.map(nameOf))].join(" and ")}`,
    options: tidyOptions(recording.options),
    objects: trim(recording.objects),
    steps: stepsOf(recording, nameOf),
  });
  return `# Run this file with \`kubetaint test\`.\n${text}`;
}
