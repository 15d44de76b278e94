import type { Option } from "commander";
import type { Diagnostic, Options } from "kubetaint";
import type { CommandLine } from "./command-line.js";
import { Formats } from "./formats.js";
import { gather, INPUT_FLAGS, withNotes } from "./gather.js";
import { type Files, isBlank, type SourceFile } from "./input.js";
import type { Need } from "./live/fetch.js";
import { OPTION_FLAGS, readOptions } from "./options.js";
import { toJson, toYaml } from "./print/data.js";
import { formatDiagnostics, formatError } from "./print/diagnostics.js";
import { type Paint, stderr, stdout } from "./print/stream.js";
import { emptyFailures } from "./repository/reader.js";
import { writtenFiles } from "./repository/source.js";
import { Status } from "./status.js";

const FORMATS = new Formats();

/** The flags that `report` reads. */
export const REPORT_FLAGS: Option[] = [...INPUT_FLAGS, FORMATS.flag, ...OPTION_FLAGS];

/** Prints a result and then its diagnostics. */
export async function deliver(output: string, diagnostics: Diagnostic[], sources: SourceFile[]): Promise<Status> {
  const delivered = await stdout.write(output);
  const errors = diagnostics.filter(({ severity }) => severity === "error");
  // Once the reader has left, say only what accounts for the exit status.
  const shown = delivered ? diagnostics : errors;
  const gap = stdout.isTerminal && stderr.isTerminal && output && shown.length > 0 ? "\n" : "";
  await stderr.write(gap + formatDiagnostics(shown, writtenFiles(sources), stderr.paint));
  return errors.length > 0 ? Status.found : Status.fine;
}

/** Names the files that could not be read or written. They outweigh `status`. */
export async function conclude(status: Status, failures: string[]): Promise<Status> {
  await stderr.write(failures.map((failure) => formatError(failure, stderr.paint)).join(""));
  return failures.length > 0 ? Status.wrongCall : status;
}

export const concludeEmpty = (files: Files): Promise<Status> => conclude(Status.wrongCall, emptyFailures(files));

/** Reads the input, makes one library call, and prints its result and then its diagnostics. */
export async function report<Result extends { diagnostics: Diagnostic[] }>(
  args: CommandLine,
  need: Need,
  call: (sources: SourceFile[], options: Options, isText: boolean) => Result,
  toText: (result: Result, paint: Paint) => string,
): Promise<Status> {
  const format = FORMATS.read(args);
  const options = readOptions(args);
  const input = await gather(args, need);
  const { sources, failures, gaps } = input;
  if (sources.every(isBlank)) return concludeEmpty(input);

  const result = withNotes(call(sources, options, format === "text"), input);
  const caveats = gaps.caveats().map((line) => `\n${line}\n`);
  const print = { text: () => toText(result, stdout.paint) + caveats.join(""), json: toJson, yaml: toYaml }[format];
  return conclude(await deliver(await print(result), result.diagnostics, sources), failures);
}
