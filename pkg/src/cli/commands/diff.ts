import { diff } from "kubetaint";
import { distinct, errorCaveat } from "../../wording/diagnostics.js";
import { hasCompared, isSame, summaryOf } from "../../wording/verdict.js";
import type { Arguments } from "../arguments.js";
import { type Command, Status } from "../command.js";
import { toMarkdown } from "../diff/markdown.js";
import { FLEET, readSides } from "../diff/sides.js";
import { toText } from "../diff/text.js";
import type { Flag } from "../flag.js";
import { Formats } from "../formats.js";
import { withoutReplacements } from "../gather.js";
import { EXCLUDE, isBlank } from "../input.js";
import { LIVE_FLAGS } from "../live/access.js";
import { OPTION_FLAGS, readOptions } from "../options.js";
import { toJson, toYaml } from "../print/data.js";
import { stdout } from "../print/stream.js";
import { BRIEF, Truncator, WHOLE } from "../print/truncate.js";
import { conclude, deliver } from "../report.js";
import { emptyFile } from "../repository/notes.js";

const FORMATS = new Formats("markdown");
const ALL: Flag = { name: "all", help: "Shorten no list" };

async function run(args: Arguments): Promise<Status> {
  const [format, options] = [FORMATS.read(args), readOptions(args)];
  const { shared, before, after, failures } = await readSides(args);
  if (failures.length > 0) return conclude(Status.wrongCall, failures);

  const [old, changed] = [
    [...shared.sources, ...before.sources],
    [...shared.sources, ...after.sources],
  ];
  const found = diff(old, changed, options);
  const sources = [...old, ...after.sources];
  const notes = [shared, before, after].flatMap((files) => files.notes);
  const empty = sources.filter(isBlank).map(({ file }) => emptyFile(file));
  const faults = withoutReplacements(found.diagnostics, old, changed);
  const result = { ...found, diagnostics: distinct([...faults, ...empty, ...notes]) };
  const verdict = [...summaryOf(result), ...errorCaveat(result.diagnostics, "change"), ...shared.gaps.caveats()];
  const truncator = new Truncator(args.isOn(ALL) ? WHOLE : BRIEF);
  const print = {
    text: () => toText(result, verdict, truncator, stdout.paint),
    markdown: () => toMarkdown(result, verdict, truncator),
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
equivalent, or each difference with a cluster that shows it.

With --live and one path, it shows what applying that path does. With two, the live clusters or nodes
are the fleet.`,
  input: "One may be -, for standard input.",
  finds: "a difference, an undecided question, nothing to compare, or errors",
  flags: [FLEET, EXCLUDE, ...LIVE_FLAGS, FORMATS.flag, ALL, ...OPTION_FLAGS],
  examples: [
    { purpose: "Is a rewrite of the policies the same on every cluster?", line: "kubetaint diff old.yaml new.yaml" },
    {
      purpose: "What would applying a folder do to the running fleet?",
      line: "kubectl kubetaint diff policies/",
    },
    {
      purpose: "A comment for a pull request",
      line: "kubetaint diff base/policies policies --fleet fleet -o markdown",
    },
  ],
  run,
};
