import { diff } from "kubetaint";
import { distinct } from "../../wording/diagnostics.js";
import { hasCompared, isSame } from "../../wording/verdict.js";
import type { Arguments } from "../arguments.js";
import { type Command, Status } from "../command.js";
import { toMarkdown } from "../diff/markdown.js";
import { toText } from "../diff/text.js";
import type { Flag } from "../flag.js";
import { Formats } from "../formats.js";
import { EXCLUDE, excluded, isBlank, isEmptyMessage, NO_FILES, readFiles, STANDARD_INPUT } from "../input.js";
import { OPTION_FLAGS, readOptions } from "../options.js";
import { toJson, toYaml } from "../print/data.js";
import { stdout } from "../print/stream.js";
import { BRIEF, Truncator, WHOLE } from "../print/truncate.js";
import { conclude, deliver } from "../report.js";
import { emptyFile } from "../repository/notes.js";
import { UsageError } from "../usage-error.js";

const FORMATS = new Formats("markdown");
const FLEET: Flag = {
  name: "fleet",
  short: "f",
  value: "PATH",
  help: "Clusters, nodes and workloads for both sides; repeatable",
};
const ALL: Flag = { name: "all", help: "Shorten no list" };

function readPaths(args: Arguments): { before: string; after: string; fleet: string[] } {
  const [before, after, excess] = [args.takeOperand(), args.takeOperand(), args.takeOperand()];
  if (before === undefined || after === undefined || excess !== undefined) {
    throw new UsageError(
      `diff needs two paths${excess === undefined ? "" : `, and "${excess}" is a third`}`,
      'write "kubetaint diff BEFORE AFTER"; give clusters and workloads with --fleet PATH',
    );
  }
  const fleet = args.operandsAnd(FLEET);
  if ([before === "-", after === "-", fleet.includes("-")].filter(Boolean).length > 1) {
    throw new UsageError("standard input can be read only once", "write - for one of BEFORE, AFTER and --fleet");
  }
  return { before, after, fleet };
}

async function run(args: Arguments): Promise<Status> {
  const [format, options, paths] = [FORMATS.read(args), readOptions(args), readPaths(args)];
  const exclude = excluded(args);
  const fleet = paths.fleet.length > 0 ? await readFiles(paths.fleet, { exclude }) : NO_FILES;
  // One side may be an empty folder: the first policy arrives, or the last one goes.
  const before = await readFiles([paths.before], { exclude, mayBeEmpty: true });
  const after = await readFiles([paths.after], {
    exclude,
    mayBeEmpty: before.sources.length + before.failures.length > 0,
  });
  const failures = [before, after, fleet].flatMap((files) => files.failures);
  const sources = [fleet, before, after].flatMap((files) => files.sources);
  if (sources.some((source) => source.file === STANDARD_INPUT && isBlank(source))) {
    failures.push("standard input is empty, so nothing was compared");
  } else if (fleet.sources.length === 1) {
    failures.push(...fleet.sources.filter(isBlank).map(isEmptyMessage));
  }
  // A file that was not read would look like one that was deleted.
  if (failures.length > 0) return conclude(Status.wrongCall, failures);

  const found = diff([...fleet.sources, ...before.sources], [...fleet.sources, ...after.sources], options);
  const notes = [fleet, before, after].flatMap((files) => files.notes);
  const empty = sources.filter(isBlank).map(({ file }) => emptyFile(file));
  const result = { ...found, diagnostics: distinct([...found.diagnostics, ...empty, ...notes]) };
  const truncator = new Truncator(args.isOn(ALL) ? WHOLE : BRIEF);
  const print = {
    text: () => toText(result, truncator, stdout.paint),
    markdown: () => toMarkdown(result, truncator),
    json: toJson,
    yaml: toYaml,
  }[format];
  const status = await deliver(await print(result), result.diagnostics, sources);
  return isSame(result) && hasCompared(result) ? status : Status.found;
}

export const diffCommand: Command = {
  name: "diff",
  operands: "BEFORE AFTER",
  summary: "Show what a change of policies or apps does",
  description: `Show what changing the path BEFORE into the path AFTER does. For the clusters and workloads given:
the apps that lose their policy or no longer survive an outage; the taints gained, lost and left behind;
and what is newly blocked, evicted or stranded. For all possible clusters: that the taint policies are
equivalent, or each difference with a cluster that shows it.`,
  input: "One may be -, for standard input.",
  finds: "a difference, an undecided question, nothing to compare, or errors",
  flags: [FLEET, EXCLUDE, FORMATS.flag, ALL, ...OPTION_FLAGS],
  examples: [
    { purpose: "Is a rewrite of the policies the same on every cluster?", line: "kubetaint diff old.yaml new.yaml" },
    {
      purpose: "What would applying a folder do to the running fleet?",
      line: "kubectl get clusters,resourcebindings,clustertaintpolicies -A -o yaml | kubetaint diff - policies/",
    },
    {
      purpose: "A comment for a pull request",
      line: "kubetaint diff base/policies policies --fleet fleet -o markdown",
    },
  ],
  run,
};
