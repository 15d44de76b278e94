// Compares two sides build by build, and joins the answers into one.

import { type ChangeVerdict, type Diagnostic, type Diff, diff, type Options, type Ref } from "kubetaint";
import { distinctDiagnostics, errorCaveat } from "../../wording/diagnostics.js";
import { diffVerdict, VERDICT_WORDS } from "../../wording/verdict.js";
import { withoutReplacements } from "../live/apply.js";
import { alignedBuilds, keyOf, objectsOf } from "../repository/builds.js";
import { note } from "../repository/notes.js";
import type { Part, Unrendered } from "../repository/part.js";
import type { Files } from "../repository/reader.js";
import { located, type SourceFile } from "../repository/source.js";

/** One build, before the change and after it. */
export interface Pair {
  name: string;
  before: SourceFile[];
  after: SourceFile[];
  /** The name of the part that holds an app, unless every build has that part. */
  homeOf(app: Ref): string | undefined;
}

/** What is compared. */
export interface Change {
  pairs: Pair[];
  /** Each side shows all there is. */
  whole: boolean;
  /** What was not rendered, before and after. */
  unrendered: [Unrendered[], Unrendered[]];
  notes: Diagnostic[];
}

const idOf = ({ type, name }: Part) => `${type} ${name}`;

/** `shared` stands beside every build of both sides. */
export function changeOf(sides: [Files, Files], roots: string[], shared: SourceFile[]): Omit<Change, "whole"> {
  // What is rendered on one side only would seem to differ in every way, so it is read unrendered on both.
  const unbuilt = new Set(sides.flatMap(({ parts }) => parts.filter(({ isUnbuilt }) => isUnbuilt)).map(idOf));
  const level = (part: Part) => (unbuilt.has(idOf(part)) ? { ...part, sources: part.listed ?? [] } : part);
  const builds = alignedBuilds(
    sides.map(({ parts }) => parts.map(level)),
    roots,
  );
  const partsOf = builds.map((pair) => pair.flatMap(({ parts }) => parts));
  const isShared = (part: Part) => partsOf.every((parts) => parts.some((own) => idOf(own) === idOf(part)));
  const pairs = builds.map(([before, after], index): Pair => {
    const own = partsOf[index]?.filter((part) => !isShared(part)) ?? [];
    const homes = new Map(own.flatMap((part) => objectsOf(part).map(({ ref }) => [keyOf(ref), part.name])));
    return {
      name: after?.name ?? ".",
      before: [...shared, ...(before?.sources ?? [])],
      after: [...shared, ...(after?.sources ?? [])],
      homeOf: (app) => homes.get(keyOf(app)),
    };
  });
  const [before, after] = sides;
  const isRepeated = ({ code, message }: Diagnostic) =>
    code === "not-rendered" && after.notes.some((own) => own.message === message);
  const notes = [...before.notes.filter((note) => !isRepeated(note)), ...after.notes];
  return { pairs, unrendered: [before.unrendered, after.unrendered], notes };
}

function unrenderedChanges([before, after]: Change["unrendered"]): Diff["uncompared"] {
  const all = new Map([...before, ...after].map((own) => [own.name, own]));
  return [...all.values()].flatMap(({ name, cause, mayBe = [] }) => {
    const [was, is] = [before, after].map((side) =>
      side
        .flatMap((own) => (own.name === name ? [own.digest()] : []))
        .sort()
        .join(),
    );
    const isHarmless = (!was && mayBe.includes("added")) || (!is && mayBe.includes("deleted"));
    return was === is || isHarmless ? [] : [{ summary: `${name} differs, but ${cause}` }];
  });
}

const distinct = <Item>(items: Item[]): Item[] => [...new Map(items.map((own) => [JSON.stringify(own), own])).values()];

const WORST_FIRST = [...Object.keys(VERDICT_WORDS), "same"] as ChangeVerdict[];

type Answer = Pair & { found: Diff };

/** Each finding once. One that does not hold in every build says where it does. */
function placed<Finding extends { app?: Ref; summary: string }>(
  answers: Answer[],
  listOf: (found: Diff) => Finding[],
): Finding[] {
  const seen = new Map<string, { finding: Finding; among: Set<Answer> }>();
  for (const answer of answers) {
    for (const finding of listOf(answer.found)) {
      const key = JSON.stringify(finding);
      seen.set(key, { finding, among: (seen.get(key)?.among ?? new Set<Answer>()).add(answer) });
    }
  }
  return [...seen.values()].map(({ finding, among }) => {
    const isEverywhere = among.size === answers.length;
    const homes = [...among].flatMap(
      ({ homeOf, name }) => (finding.app && homeOf(finding.app)) ?? (isEverywhere ? [] : name),
    );
    return homes.length > 0 ? { ...finding, summary: `${finding.summary}, in ${distinct(homes).join(", ")}` } : finding;
  });
}

/** Apps, workloads and outages count once in each build. */
function comparedIn(diffs: Diff[]): Diff["compared"] {
  const all = diffs.map(({ compared }) => compared);
  const most = (key: "policies" | "targets") => Math.max(...all.map((own) => own[key]));
  const sum = (key: "workloads" | "apps" | "outages") => all.reduce((total, own) => total + own[key], 0);
  return {
    policies: most("policies"),
    targets: most("targets"),
    ...(all.some(({ standIn }) => standIn) && { standIn: true }),
    workloads: sum("workloads"),
    apps: sum("apps"),
    outages: sum("outages"),
  };
}

export function compare({ pairs, whole, unrendered, notes }: Change, options: Options): Diff {
  const answers = pairs.map((pair): Answer => {
    const { before, after } = pair;
    const found = diff(before, after, { ...options, whole });
    const diagnostics = located(withoutReplacements(found.diagnostics, before, after), [...before, ...after]);
    return { ...pair, found: { ...found, diagnostics } };
  });
  const diffs = answers.map(({ found }) => found);
  const joined = <Item>(listOf: (found: Diff) => Item[]) => distinct(diffs.flatMap(listOf));
  const rank = ({ verdict }: { verdict: ChangeVerdict }) => WORST_FIRST.indexOf(verdict);

  const uncompared = [...placed(answers, (found) => found.uncompared), ...unrenderedChanges(unrendered)];
  const verdicts = [...diffs.map(({ verdict }) => verdict), uncompared.length > 0 ? "not-compared" : "same"];
  const reprieves = joined((found) => found.reprieves ?? []);
  const names = pairs.map(({ name }) => name).join(", ");
  const apart =
    pairs.length > 1 ? [note("info", "builds-apart", `compared ${pairs.length} builds, one at a time: ${names}`)] : [];
  const found = diffs.flatMap(({ diagnostics }) => diagnostics);
  // Each side of each build has its own count of Services and the like.
  const isWorthTelling = ({ code }: Diagnostic) => pairs.length < 2 || code !== "kinds-passed-over";
  const types = diffs.map(({ allClusters }) => allClusters.type);
  return {
    verdict: WORST_FIRST.find((verdict) => verdicts.includes(verdict)) ?? "same",
    apps: placed(answers, (found) => found.apps).sort((a, b) => rank(a) - rank(b)),
    uncompared,
    targets: joined((found) => found.targets),
    workloads: joined((found) => found.workloads),
    evictions: joined((found) => found.evictions).sort((a, b) => a.afterSeconds - b.afterSeconds),
    ...(reprieves.length > 0 && { reprieves }),
    compared: comparedIn(diffs),
    allClusters: {
      type: (["different", "not-decided"] as const).find((type) => types.includes(type)) ?? "equivalent",
      differences: joined((found) => found.allClusters.differences),
      undecided: joined((found) => found.allClusters.undecided),
    },
    diagnostics: distinctDiagnostics([...found.filter(isWorthTelling), ...notes, ...apart]),
  };
}

export const verdictOf = (result: Diff): string[] => [
  ...diffVerdict(result),
  ...errorCaveat(result.diagnostics, "change"),
];
