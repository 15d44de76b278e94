import type { Diagnostic, Options } from "kubetaint";
import type { Arguments } from "./arguments.js";
import { type Flag, Status, UsageError } from "./command.js";
import { FILENAME, readFiles, type SourceFile } from "./input.js";
import { OPTION_FLAGS, readOptions } from "./options.js";
import { toJson, toYaml } from "./print/data.js";
import { formatDiagnostics, formatError } from "./print/diagnostics.js";
import { type Paint, stderr, stdout } from "./print/stream.js";
import { didYouMean } from "./suggest.js";

const FORMATS = ["text", "json", "yaml"] as const;
type Format = (typeof FORMATS)[number];

const OUTPUT: Flag = {
  name: "output",
  short: "o",
  value: "FORMAT",
  help: "text (the default), json or yaml",
};

/** The flags that `report` reads. */
export const REPORT_FLAGS: Flag[] = [FILENAME, OUTPUT, ...OPTION_FLAGS];

function readFormat(args: Arguments): Format {
  const written = args.value(OUTPUT) ?? "text";
  const format = FORMATS.find((candidate) => candidate === written);
  if (format) return format;
  throw new UsageError(
    `there is no output format "${written}"`,
    didYouMean(written, FORMATS) ?? `the formats are ${FORMATS.join(", ")}`,
  );
}

/** Reads the input, makes one library call, and prints its result and then its diagnostics. */
export async function report<Result extends { diagnostics: Diagnostic[] }>(
  args: Arguments,
  call: (sources: SourceFile[], options: Options) => Result,
  toText: (result: Result, paint: Paint) => string,
): Promise<Status> {
  const format = readFormat(args);
  const options = readOptions(args);
  const { sources, failures } = await readFiles(args.operandsAnd(FILENAME));

  let status: Status = Status.fine;
  if (sources.length > 0) {
    const result = call(sources, options);
    const print = { text: () => toText(result, stdout.paint), json: toJson, yaml: toYaml }[format];
    const output = await print(result);
    const delivered = await stdout.write(output);
    const errors = result.diagnostics.filter(({ severity }) => severity === "error");
    // Once the reader has left, say only what accounts for the exit status.
    const shown = delivered ? result.diagnostics : errors;
    const gap = stdout.isTerminal && stderr.isTerminal && output && shown.length > 0 ? "\n" : "";
    await stderr.write(gap + formatDiagnostics(shown, sources, stderr.paint));
    if (errors.length > 0) status = Status.found;
  }
  await stderr.write(failures.map((failure) => formatError(failure, stderr.paint)).join(""));
  return failures.length > 0 ? Status.wrongCall : status;
}
