import { Option } from "commander";
import type { Diff } from "kubetaint";
import { hasCompared, isSame } from "../../wording/verdict.js";
import { ChoiceOption, type CommandLine } from "../command-line.js";
import { compare, verdictOf } from "../diff/compare.js";
import { toMarkdown } from "../diff/markdown.js";
import { FLEET, readSides, type Sides } from "../diff/sides.js";
import { toText } from "../diff/text.js";
import { Formats } from "../formats.js";
import { ALLOW_NETWORK, EXCLUDE } from "../input.js";
import { LIVE_FLAGS } from "../live/access.js";
import { OPTION_FLAGS, readOptions } from "../options.js";
import { toJson, toYaml } from "../print/data.js";
import { stdout } from "../print/stream.js";
import { BRIEF, Truncator, WHOLE } from "../print/truncate.js";
import { conclude, deliver } from "../report.js";
import { Status } from "../status.js";
import type { Subcommand } from "../subcommand.js";
import { UsageError } from "../usage-error.js";

const FORMATS = new Formats("markdown");
const ALL = new Option("--all", "Shorten no list");
const FAIL_ON = new ChoiceOption("--fail-on <VERDICT>", "With worse: fail only on worse and on not compared", () => [
  "worse",
]);

function readIsGate(args: CommandLine): boolean {
  const verdict = args.value(FAIL_ON);
  if (verdict === undefined || verdict === "worse") return verdict === "worse";
  throw new UsageError(`--fail-on takes only worse, not "${verdict}"`, "without it, every difference fails");
}

/** An error in a file counts through the verdict, so that an old one in an untouched file fails nothing. */
function mayHarm(result: Diff, { unrendered, notes }: Sides): boolean {
  if (result.verdict === "worse" || result.verdict === "not-compared") return true;
  if (notes.some(({ severity }) => severity === "error")) return true;
  // What was not rendered is known to be as it was.
  return !hasCompared(result) && !unrendered[0].some(({ severity }) => severity);
}

async function run(args: CommandLine): Promise<Status> {
  const [format, isGate, options] = [FORMATS.read(args), readIsGate(args), readOptions(args)];
  const sides = await readSides(args);
  if ("failures" in sides) return conclude(Status.wrongCall, sides.failures);

  const { pairs, gaps, caveats } = sides;
  const result = compare(sides, options);
  const verdict = [...verdictOf(result), ...caveats, ...gaps.caveats()];
  const truncator = new Truncator(args.isOn(ALL) ? WHOLE : BRIEF);
  const print = {
    text: () => toText(result, verdict, truncator, stdout.paint),
    markdown: () => toMarkdown(result, verdict, truncator),
    json: toJson,
    yaml: toYaml,
  }[format];
  const sources = pairs.flatMap(({ before, after }) => [...after, ...before]);
  const status = await deliver(await print(result), result.diagnostics, sources);
  if (caveats.length > 0 || gaps.hidesMuch()) return Status.found;
  if (isGate) return mayHarm(result, sides) ? Status.found : Status.fine;
  return isSame(result) && hasCompared(result) ? status : Status.found;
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
  flags: [FAIL_ON, FLEET, EXCLUDE, ALLOW_NETWORK, ...LIVE_FLAGS, FORMATS.flag, ALL, ...OPTION_FLAGS],
  examples: [
    { purpose: "Is a rewrite of the policies the same on every cluster?", line: "kubetaint diff old.yaml new.yaml" },
    {
      purpose: "What would applying a folder do to the running fleet?",
      line: "kubectl kubetaint diff policies/",
    },
    {
      purpose: "A gate for a pull request, with its comment",
      line: "kubetaint diff ../main . --fail-on worse -o markdown",
    },
  ],
  run,
};
