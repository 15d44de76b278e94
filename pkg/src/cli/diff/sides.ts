// The two sides of a comparison, from files and from kubectl.

import { Option } from "commander";
import { counted } from "../../wording/counts.js";
import type { CommandLine } from "../command-line.js";
import { readLive } from "../gather.js";
import { announce, folderSettings } from "../input.js";
import { readAccess } from "../live/access.js";
import { applied, deletedBetween, without } from "../live/apply.js";
import { Gaps } from "../live/gaps.js";
import { UsageError } from "../usage-error.js";
import { type Paths, readChange } from "./change.js";
import type { Change } from "./compare.js";

export const FLEET = new Option("-f, --fleet <PATH>", "Clusters, nodes and workloads for both sides; repeatable");

export interface Sides extends Change {
  gaps: Gaps;
  /** Sentences about what the two sides leave open. They hold no users' text. */
  caveats: string[];
}

/** With a live API server, BEFORE may be left out. */
function takePaths(args: CommandLine, isLive: boolean): Paths {
  const [first, second, excess] = [args.takeOperand(), args.takeOperand(), args.takeOperand()];
  const [before, after] = isLive && second === undefined ? [undefined, first] : [first, second];
  if (after === undefined || excess !== undefined) {
    throw new UsageError(
      `diff needs ${isLive ? "one path or two" : "two paths"}${excess === undefined ? "" : `, and "${excess}" is a third`}`,
      'write "kubetaint diff BEFORE AFTER"; give clusters and workloads with --fleet PATH',
    );
  }
  const fleet = args.operandsAnd(FLEET);
  if ([before === "-", after === "-", fleet.includes("-")].filter(Boolean).length > 1) {
    throw new UsageError("standard input can be read only once", "write - for one of BEFORE, AFTER and --fleet");
  }
  return { before, after, fleet };
}

export async function readSides(args: CommandLine): Promise<Sides | { failures: string[] }> {
  const access = readAccess(args);
  const change = await readChange(takePaths(args, access !== undefined), folderSettings(args));
  if ("failures" in change) return change;
  const sources = [...new Set(change.pairs.flatMap(({ before, after }) => [...before, ...after]))];
  announce(sources);
  if (!access) return { ...change, gaps: Gaps.NONE, caveats: [] };

  const live = await readLive(access, {}, sources);
  const workloads = new Set<string>();
  const pairs = change.pairs.map((pair) => {
    const deleted = deletedBetween(pair.before, pair.after);
    for (const { role, ref } of deleted) if (role === "workload") workloads.add(JSON.stringify(ref));
    const after = applied(without(live.sources, deleted), pair.after);
    return { ...pair, before: applied(live.sources, pair.before), after };
  });
  const staying = `The change deletes ${counted(workloads.size, "workload")}, whose live pods and bindings are taken to stay.`;
  return {
    ...change,
    pairs,
    notes: [...change.notes, ...live.notes],
    gaps: live.gaps,
    caveats: workloads.size > 0 ? [staying] : [],
  };
}
