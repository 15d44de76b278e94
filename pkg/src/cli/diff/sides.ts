// The two sides of a comparison, from files and from kubectl.

import type { Arguments } from "../arguments.js";
import type { Flag } from "../flag.js";
import { addLive, type Input } from "../gather.js";
import { excluded, type Files, isBlank, isEmptyMessage, NO_FILES, readFiles, STANDARD_INPUT } from "../input.js";
import { readAccess } from "../live/access.js";
import { Gaps } from "../live/gaps.js";
import { UsageError } from "../usage-error.js";

export const FLEET: Flag = {
  name: "fleet",
  short: "f",
  value: "PATH",
  help: "Clusters, nodes and workloads for both sides; repeatable",
};

export interface Sides {
  /** What both sides have. */
  shared: Input;
  before: Files;
  after: Files;
  /** A file that was not read would look like one that was deleted, so with any of these nothing is compared. */
  failures: string[];
}

/** With a live API server, BEFORE may be left out. */
function readPaths(args: Arguments, isLive: boolean): { before: string | undefined; after: string; fleet: string[] } {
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

export async function readSides(args: Arguments): Promise<Sides> {
  const [access, exclude] = [readAccess(args), excluded(args)];
  const paths = readPaths(args, access !== undefined);
  const fleet = paths.fleet.length > 0 ? await readFiles(paths.fleet, { exclude }) : NO_FILES;
  // One side may be an empty folder: the first policy arrives, or the last one goes.
  const before = paths.before ? await readFiles([paths.before], { exclude, mayBeEmpty: true }) : NO_FILES;
  const after = await readFiles([paths.after], {
    exclude,
    mayBeEmpty: before.sources.length + before.failures.length > 0,
    hasCompany: paths.before === undefined,
  });
  const failures = [before, after, fleet].flatMap((files) => files.failures);
  if (
    [fleet, before, after].some(({ sources }) =>
      sources.some((source) => source.file === STANDARD_INPUT && isBlank(source)),
    )
  ) {
    failures.push("standard input is empty, so nothing was compared");
  } else if (fleet.sources.length === 1) {
    failures.push(...fleet.sources.filter(isBlank).map(isEmptyMessage));
  }
  if (!access || failures.length > 0) return { shared: { ...fleet, gaps: Gaps.NONE }, before, after, failures };
  // Between two paths only the targets are live: a live policy would hide its deletion from the files.
  return { shared: await addLive(fleet, access, paths.before ? { roles: [] } : {}), before, after, failures };
}
