import { appendFileSync } from "node:fs";
import { Option } from "commander";
import type { Diagnostic, Options } from "kubetaint";
import { counted, formatCount } from "../../wording/counts.js";
import { toAnnotations } from "../check/annotations.js";
import { BASE, inBase, oldFindings } from "../check/base.js";
import { checkBuilds, editable } from "../check/builds.js";
import { type Fixable, type Fixed, fixAll, isFixable } from "../check/fix.js";
import { uninterrupted } from "../check/interrupt.js";
import { toMarkdown } from "../check/markdown.js";
import { replaceFile } from "../check/replace.js";
import { toSarif } from "../check/sarif.js";
import { ChoiceOption, type CommandLine } from "../command-line.js";
import { Formats } from "../formats.js";
import { gather, INPUT_FLAGS, withNotes } from "../gather.js";
import { FILENAME, type Files, isBlank, reason } from "../input.js";
import { LIVE } from "../live/access.js";
import { OPTION_FLAGS, readOptions } from "../options.js";
import { toJson, toYaml } from "../print/data.js";
import { formatDiagnostics } from "../print/diagnostics.js";
import { type Paint, plain, stderr, stdout } from "../print/stream.js";
import { printable } from "../print/text.js";
import { conclude } from "../report.js";
import { emptyFailures } from "../repository/reader.js";
import { writtenFiles } from "../repository/source.js";
import { Status } from "../status.js";
import type { Subcommand } from "../subcommand.js";
import { UsageError } from "../usage-error.js";

const FORMATS = new Formats("markdown", "sarif", "github");
const FIX = new Option("--fix", "Apply the fixes to the files, then report what remains");
const FAIL_ON = new ChoiceOption("--fail-on <LEVEL>", "Exit with 1 on a warning (the default) or an error", () => [
  "warning",
  "error",
]);

function readFailing(args: CommandLine): string[] {
  const level = args.value(FAIL_ON) ?? "warning";
  if (level === "warning" || level === "error") return [level, "error"];
  throw new UsageError(`--fail-on is warning or error, not "${level}"`);
}

type Fixes = Pick<Fixed, "applied" | "declined"> & { failures: string[] };

async function fixFiles(files: Files, options: Options): Promise<Fixes> {
  const builds = files.builds.map(editable);
  const sources = writtenFiles(builds.flat());
  const fixed = fixAll(sources, (edited) => {
    const current = new Map(edited.map((source) => [source.file, source]));
    const renewed = builds.map((build) => build.map((source) => current.get(source.file) ?? source));
    return checkBuilds(renewed, { ...options, all: true });
  });
  const [unwritten, failures] = [new Set<string>(), [] as string[]];
  for (const [index, before] of sources.entries()) {
    const after = fixed.sources[index] ?? before;
    if (after === before) continue;
    try {
      await uninterrupted(() => replaceFile(before.file, before.text, after.text));
    } catch (error) {
      failures.push(`cannot fix ${before.file}: ${reason(error)}`);
      unwritten.add(before.file);
    }
  }
  return { applied: fixed.applied.filter(({ file }) => !unwritten.has(file)), declined: fixed.declined, failures };
}

function formatFixes({ applied, declined }: Fixed, paint: Paint): string {
  const describe = ({ file, line, code, fix }: Fixable) => printable(`${file}:${line}: ${fix.title} [${code}]`);
  return [
    ...applied.map((fault) => `${paint("green", "fixed")} ${describe(fault)}\n`),
    ...declined.map((fault) => `${paint("yellow", "not safe to fix")} ${describe(fault)}\n`),
  ].join("");
}

/** With a base, `old` has the findings that it had, and `diagnostics` the rest. */
interface Outcome extends Fixed {
  old?: Diagnostic[];
}

function summarize({ sources, diagnostics, applied, old }: Outcome, fixing: boolean, paint: Paint): string {
  const count = (severity: Diagnostic["severity"]) => diagnostics.filter((found) => found.severity === severity).length;
  const [errors, warnings] = [count("error"), count("warning")];
  const age = old ? "new " : "";
  const found = [errors && counted(errors, `${age}error`), warnings && counted(warnings, `${age}warning`)];
  const style = errors ? "red" : warnings ? "yellow" : "green";
  const verdict = paint(style, found.filter(Boolean).join(" and ") || `no ${age}errors or warnings`);
  const known = old?.length ? ` The base already had ${counted(old.length, "finding")}.` : "";
  const live = new Set(sources.filter(({ origin }) => origin === "live").map(({ file }) => file));
  const files = sources.length - live.size;
  const read = [live.size > 0 && "the live objects", files > 0 && counted(files, "file")];
  const checked = `Checked ${read.filter(Boolean).join(" and ") || "0 files"}`;
  if (applied.length > 0) return `${checked} and fixed ${counted(applied.length, "fault")}: ${verdict} left.${known}\n`;
  const fixable = fixing ? 0 : diagnostics.filter((found) => isFixable(found) && !live.has(found.file)).length;
  const offer = fixable > 0 ? ` ${formatCount(fixable)} ${fixable === 1 ? "has" : "have"} a fix; see --fix.` : "";
  return `${checked}: ${verdict}.${offer}${known}\n`;
}

const read = (args: CommandLine) => gather(args, {}, { keepsBuildsApart: true });

function findingsOf(files: Files, options: Options): Diagnostic[] {
  const builds = files.builds.map(({ sources }) => sources);
  return withNotes({ diagnostics: checkBuilds(builds, options) }, files).diagnostics;
}

function setApart(checked: Fixed, ofBase: Diagnostic[]): Outcome {
  const old = oldFindings(checked.diagnostics, ofBase);
  return { ...checked, diagnostics: checked.diagnostics.filter((found) => !old.has(found)), old: [...old] };
}

async function run(args: CommandLine): Promise<Status> {
  const [format, failing, base] = [FORMATS.read(args), readFailing(args), args.value(BASE)];
  // In a list that is cut short, old findings would hide a new one.
  const options = { ...readOptions(args), all: base !== undefined };
  const [paths, fixing] = [args.operandsAnd(FILENAME), args.isOn(FIX) ?? false];
  if (fixing && args.isOn(LIVE)) throw new UsageError("--fix rewrites files, and reads no cluster", "add --no-live");
  if (fixing && (paths.length === 0 || paths.includes("-"))) {
    throw new UsageError("--fix rewrites files, so it cannot take standard input", "name the files or folders to fix");
  }
  // What cannot be read has no findings, so all of its findings after the change are new.
  const ofBase =
    base === undefined ? undefined : await inBase(base, paths, async () => findingsOf(await read(args), options));
  const unfixed = await read(args);
  const fixed = fixing ? await fixFiles(unfixed, options) : { applied: [], declined: [], failures: [] };
  const files = fixed.applied.length > 0 ? await read(args) : unfixed;
  const isEmpty = files.sources.every(isBlank);
  const failures = isEmpty ? emptyFailures(files) : [...files.failures, ...fixed.failures];
  if (isEmpty && format !== "sarif" && format !== "github") return conclude(Status.fine, failures);

  const noted: Fixed = { ...fixed, diagnostics: findingsOf(files, options), sources: writtenFiles(files.sources) };
  const outcome: Outcome = ofBase ? setApart(noted, ofBase) : noted;
  const { diagnostics, old } = outcome;
  const markdown = () => toMarkdown(summarize(outcome, fixing, plain), diagnostics, old ?? [], failures);
  if (format === "json") await stdout.write(toJson({ diagnostics, old }));
  if (format === "yaml") await stdout.write(await toYaml({ diagnostics, old }));
  if (format === "markdown") await stdout.write(markdown());
  if (format === "sarif") await stdout.write(toJson(toSarif(diagnostics, failures, outcome.sources)));
  if (format === "github") await stdout.writeWorkflowCommands(toAnnotations(diagnostics, failures));
  // GitHub shows only ten annotations of each level.
  const summary = process.env.GITHUB_STEP_SUMMARY;
  if (format === "github" && summary) appendFileSync(summary, `${markdown()}\n`);

  const prose = format === "text" ? stdout : stderr;
  const fixes = formatFixes(outcome, prose.paint);
  // The runner's log shows the annotations.
  const findings = format === "github" ? "" : formatDiagnostics(diagnostics, outcome.sources, stderr.paint);
  await prose.write(fixes);
  await stderr.write(findings && `${fixes && "\n"}${findings}${prose.isTerminal ? "\n" : ""}`);
  await prose.write(summarize(outcome, fixing, prose.paint));
  const status = diagnostics.some(({ severity }) => failing.includes(severity)) ? Status.found : Status.fine;
  return format === "github" && failures.length > 0 ? Status.wrongCall : conclude(status, failures);
}

export const checkCommand: Subcommand = {
  name: "check",
  operands: "[PATH...]",
  summary: "Find what can go wrong with policies, on any cluster at all",
  description: `Report every fault in the input, and what can go wrong with its policies on any possible cluster,
each with a smallest cluster that shows it. No cluster need be given. The annotation
"kubetaint/ignore: CODE,CODE" silences warnings on one object.`,
  finds: "errors or warnings",
  flags: [FIX, FAIL_ON, BASE, ...INPUT_FLAGS, FORMATS.flag, ...OPTION_FLAGS],
  examples: [
    { purpose: "Check policies before they ship", line: "kubetaint check policies/" },
    { purpose: "Mend what has a fix, in place", line: "kubetaint check --fix policies/" },
    { purpose: "Fail only on what a change brings", line: "kubetaint check . --base ../main" },
    { purpose: "A report for code scanning", line: "kubetaint check -o sarif policies/ > kubetaint.sarif" },
  ],
  run,
};
