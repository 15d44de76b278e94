import type { Diff } from "kubetaint";
import { counted } from "./counts.js";

function fleetVerdict({ targets, workloads, evictions }: Diff): string[] {
  const taints = (change: "gained" | "lost" | "leftBehind") => targets.flatMap((target) => target[change]).length;
  const affected = (changes: Diff["workloads"]) => changes.flatMap((change) => change.workloads).length;
  const counts: [number, string, string][] = [
    [taints("gained"), "taint", " gained"],
    [taints("lost"), "taint", " lost"],
    [taints("leftBehind"), "taint", " left behind"],
    [affected(workloads.filter(({ stranded }) => !stranded)), "workload", " placed differently"],
    [affected(workloads.filter(({ stranded }) => stranded)), "workload", " stranded"],
    [evictions.length, "eviction", ""],
  ];
  const parts = counts.filter(([count]) => count > 0).map(([count, noun, rest]) => counted(count, noun) + rest);
  return parts.length > 0 ? [`In the given fleet: ${parts.join(", ")}.`] : [];
}

/** Sentences that hold no users' text. */
export function summaryOf(diff: Diff): string[] {
  const { type, differences, undecided } = diff.allClusters;
  const open = `not decided for ${counted(undecided.length, "taint")}`;
  const different = counted(differences.length, "difference") + (undecided.length > 0 ? `, and ${open}` : "");
  const verdict = { equivalent: "the policies are equivalent", "not-decided": open, different }[type];
  return [...fleetVerdict(diff), `On all possible clusters: ${verdict}.`];
}
