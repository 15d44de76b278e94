import { Option } from "commander";
import { diff } from "kubetaint";
import { distinctDiagnostics, errorCaveat } from "../../wording/diagnostics.js";
import { diffVerdict, hasCompared, isSame } from "../../wording/verdict.js";
import type { CommandLine } from "../command-line.js";
import { toMarkdown } from "../diff/markdown.js";
import { FLEET, readSides } from "../diff/sides.js";
import { toText } from "../diff/text.js";
import { Formats } from "../formats.js";
import { EXCLUDE } from "../input.js";
import { LIVE_FLAGS } from "../live/access.js";
import { withoutReplacements } from "../live/apply.js";
import { OPTION_FLAGS, readOptions } from "../options.js";
import { toJson, toYaml } from "../print/data.js";
import { stdout } from "../print/stream.js";
import { BRIEF, Truncator, WHOLE } from "../print/truncate.js";
import { conclude, deliver } from "../report.js";
import { Status } from "../status.js";
import type { Subcommand } from "../subcommand.js";

const FORMATS = new Formats("markdown");
const ALL = new Option("--all", "Shorten no list");

async function run(args: CommandLine): Promise<Status> {
  const [format, options] = [FORMATS.read(args), readOptions(args)];
  const sides = await readSides(args);
  if ("failures" in sides) return conclude(Status.wrongCall, sides.failures);

  const { before, after, notes, gaps, caveats } = sides;
  const found = diff(before, after, options);
  const result = {
    ...found,
    diagnostics: distinctDiagnostics([...withoutReplacements(found.diagnostics, before, after), ...notes]),
  };
  const verdict = [...diffVerdict(result), ...errorCaveat(result.diagnostics, "change"), ...caveats, ...gaps.caveats()];
  const truncator = new Truncator(args.isOn(ALL) ? WHOLE : BRIEF);
  const print = {
    text: () => toText(result, verdict, truncator, stdout.paint),
    markdown: () => toMarkdown(result, verdict, truncator),
    json: toJson,
    yaml: toYaml,
  }[format];
  const status = await deliver(await print(result), result.diagnostics, [...after, ...before]);
  const isWhole = hasCompared(result) && caveats.length === 0 && !gaps.hidesMuch();
  return isSame(result) && isWhole ? status : Status.found;
}

export const diffCommand: Subcommand = {
  name: "diff",
  operands: "BEFORE AFTER",
  summary: "Show what a change of policies or apps does",
  description: `Show what changing the path BEFORE into the path AFTER does. For the clusters and workloads given:
the apps that lose their policy or no longer survive an outage; the taints gained, lost and left behind;
and what is newly blocked, evicted or stranded. For all possible clusters: that the taint policies are
equivalent, or each difference with a cluster that shows it.

With --live and one path, it shows what applying that path does. With two, each is applied to the live
objects, and what only BEFORE has is deleted.`,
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
