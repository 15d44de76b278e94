import type { ChangeVerdict, Diff } from "kubetaint";
import { counted, formatCount } from "./counts.js";
import { formatWorkload } from "./workloads.js";

/** Whether nothing differs and no question is open, among what was compared. */
export const isSame = ({ verdict }: Diff): boolean => verdict === "same";

/** With no cluster or node, workloads and apps have nowhere to differ. */
export const hasCompared = ({ compared }: Diff): boolean =>
  compared.policies + compared.targets > 0 || compared.standIn === true;

/** Worst first. */
export const VERDICT_WORDS: Record<Exclude<ChangeVerdict, "same">, string> = {
  worse: "worse",
  "not-compared": "not compared",
  better: "better",
  neutral: "neutral",
};

/** Each app counts once, under its worst verdict. */
function headline({ verdict, apps, uncompared, workloads }: Diff): string[] {
  if (verdict === "same") return [];
  const named = [
    ...apps,
    ...uncompared.flatMap(({ app }) => (app ? [{ app, verdict: "not-compared" }] : [])),
    ...workloads.flatMap((own) => own.apps.map((app) => ({ app, verdict: "neutral" }))),
  ];
  const seen = new Set<string>();
  const parts = Object.entries(VERDICT_WORDS).flatMap(([wanted, word]) => {
    const earlier = seen.size;
    for (const own of named) if (own.verdict === wanted) seen.add(formatWorkload(own.app));
    return seen.size > earlier ? [`${formatCount(seen.size - earlier)} ${word}`] : [];
  });
  const detail = seen.size > 0 ? ` ${counted(seen.size, "app")} changed: ${parts.join(", ")}.` : "";
  return [`Verdict: ${VERDICT_WORDS[verdict]}.${detail}`];
}

function fleetVerdict({ targets, workloads, evictions, reprieves = [], apps, uncompared, compared }: Diff): string[] {
  const taints = (change: "gained" | "lost" | "leftBehind") => targets.flatMap((target) => target[change]).length;
  const putOff = reprieves.filter(({ afterSeconds }) => afterSeconds !== undefined).length;
  const counts: [number, string, string][] = [
    [taints("gained"), "taint", " gained"],
    [taints("lost"), "taint", " lost"],
    [taints("leftBehind"), "taint", " left behind"],
    [evictions.length, "eviction", ""],
    [putOff, "eviction", " put off"],
    [reprieves.length - putOff, "eviction", " cancelled"],
  ];
  const parts = counts.filter(([count]) => count > 0).map(([count, noun, rest]) => counted(count, noun) + rest);
  if (parts.length > 0) return [`In the given fleet: ${parts.join(", ")}.`];
  if (apps.length + workloads.length + uncompared.length > 0) return [];
  if (compared.standIn) return [`No difference for ${counted(compared.apps, "app")}.`];
  if (compared.targets === 0) return [];
  const same = [
    counted(compared.targets, "cluster or node", "clusters or nodes"),
    ...(compared.apps > 0 ? [counted(compared.apps, "app")] : []),
    ...(compared.apps === 0 && compared.workloads > 0 ? [counted(compared.workloads, "workload")] : []),
  ];
  return [`In the given fleet: no difference for ${same.join(", ")}.`];
}

function policyVerdict({ allClusters: { type, differences, undecided }, compared }: Diff): string[] {
  if (compared.policies === 0) return [];
  const open = `not decided for ${counted(undecided.length, "taint")}`;
  const different = counted(differences.length, "difference") + (undecided.length > 0 ? `, and ${open}` : "");
  const verdict = { equivalent: "the taint policies are equivalent", "not-decided": open, different }[type];
  return [`On all possible clusters: ${verdict}.`];
}

/** What the verdict does not cover. */
function gaps(diff: Diff): string[] {
  const { apps, targets, standIn } = diff.compared;
  if (standIn) return ["The input has no node, so this was rehearsed on a stand-in cluster of three zones."];
  if (!isSame(diff)) return [];
  if (!hasCompared(diff)) return ["Nothing was compared: the input has no app, taint policy, cluster or node."];
  if (targets === 0) return ["Placements and apps were not compared: the input has no cluster or node."];
  return apps === 0 ? ["Apps were not compared: the input has none."] : [];
}

/** Sentences that hold no users' text. */
export function diffVerdict(diff: Diff): string[] {
  return [...headline(diff), ...fleetVerdict(diff), ...policyVerdict(diff), ...gaps(diff)];
}
