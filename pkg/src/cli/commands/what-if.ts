import { Option } from "commander";
import { SEVERITIES, type Severity } from "../../wording/outcomes.js";
import { ChoiceOption, type CommandLine } from "../command-line.js";
import { Formats } from "../formats.js";
import { gather, INPUT_FLAGS } from "../gather.js";
import { isBlank } from "../input.js";
import { OPTION_FLAGS, readOptions } from "../options.js";
import { toJson, toYaml } from "../print/data.js";
import { stdout } from "../print/stream.js";
import { conclude, concludeEmpty, deliver } from "../report.js";
import { Status } from "../status.js";
import type { Subcommand } from "../subcommand.js";
import { UsageError } from "../usage-error.js";
import { ask, needOf } from "../what-if/answer.js";
import { toMarkdown } from "../what-if/markdown.js";
import { placedAtFlags, QUESTION_FLAGS, REMEDIES, readQuestion } from "../what-if/question.js";
import { toText } from "../what-if/text.js";

const FORMATS = new Formats("markdown");
/** Each level of `--fail-on`, with the least that fails at it. */
const LEAST = new Map<string, Severity>([
  ["down", "down"],
  ["interrupted", "at risk"],
  ["reduced", "reduced"],
  ["unsettled", "unsettled"],
  ["moves", "moves"],
]);
const LEVELS = [...LEAST.keys()];
const FAIL_ON = new ChoiceOption(
  "--fail-on <OUTCOME>",
  "down, interrupted (the default), reduced, unsettled, moves or never",
  () => [...LEVELS, "never"],
);
const ALL = new Option("--all", "List every app and every reason, and shorten no list");

/** The outcome that the flag names, and those that are worse. */
function readFailing(args: CommandLine): Severity[] {
  const written = args.value(FAIL_ON) ?? "interrupted";
  const least = LEAST.get(written);
  if (least) return SEVERITIES.slice(0, SEVERITIES.indexOf(least) + 1);
  if (written === "never") return [];
  throw new UsageError(`--fail-on is ${LEVELS.join(", ")} or never, not "${written}"`);
}

async function run(args: CommandLine): Promise<Status> {
  const [format, failing, options] = [FORMATS.read(args), readFailing(args), readOptions(args)];
  const [question, isWhole] = [readQuestion(args), args.isOn(ALL) ?? false];
  const input = await gather(args, needOf(question, options));
  const { sources, failures } = input;
  if (sources.every(isBlank)) return concludeEmpty(input);

  const answer = ask(question, input, { ...options, remedies: args.isOn(REMEDIES) ?? false });
  const { result, outcomes, isStuck } = answer;
  const output = await {
    text: () => toText(answer, isWhole, stdout.paint),
    markdown: () => toMarkdown(question, answer, isWhole),
    json: () => toJson(result),
    yaml: () => toYaml(result),
  }[format]();
  const status = await deliver(output, placedAtFlags(result.diagnostics, args), sources);
  const lacksBuild = input.unrendered.some(({ severity }) => severity === "warning");
  const isClear = outcomes && !lacksBuild && !failing.some((outcome) => isStuck || outcomes.has(outcome));
  return conclude(isClear ? status : Status.found, failures);
}

export const whatIfCommand: Subcommand = {
  name: "what-if",
  operands: "INCIDENT... [PATH...]",
  summary: "Show what an outage, a drain, a taint or a cordon does to each app",
  description: `Show what becomes of each app when clusters or nodes fail: down, interrupted, reduced, unsettled,
moves or unaffected; for how long it is dark; from where to where; and why. --each finds the single points of failure.

An INCIDENT is --down, --drain, --taint, --cordon or --condition. Each is repeatable, and all happen at once.
A drain also shows how far it gets, and what holds it back. With --remedies and no incident, it helps the Pending pods.
TARGETS is NAME, NAME,NAME or a label selector, in which zone, region and provider also work: zone=a.`,
  finds: "an app does not surely survive, a drain does not finish, there is no app, or errors",
  flags: [...QUESTION_FLAGS, FAIL_ON, ALL, ...INPUT_FLAGS, FORMATS.flag, ...OPTION_FLAGS],
  examples: [
    { purpose: "What if a cluster goes down?", line: "kubetaint what-if --down member1 clusters.yaml manifests/" },
    {
      purpose: "Which apps do not survive the loss of a zone?",
      line: "kubectl kubetaint what-if --each zone",
    },
    {
      purpose: "Will this upgrade finish?",
      line: "kubectl kubetaint what-if --drain pool=general --together 2 --replace before",
    },
    { purpose: "What would let each app survive?", line: "kubectl kubetaint what-if --each node --remedies" },
    { purpose: "Which nodes cannot be drained today?", line: "kubectl kubetaint what-if --each node --by drain" },
    {
      purpose: "What a taint would do, for a change ticket",
      line: "kubetaint what-if --taint pool=gpu example.com/repair:NoExecute dump.yaml -o markdown",
    },
  ],
  run,
};
