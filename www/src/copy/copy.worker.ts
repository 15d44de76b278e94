import { check, type Diagnostic, evaluate, type Input, type Options, place } from "kubetaint";
import { stringify } from "yaml";
import { toCommands } from "./commands.js";

export type Format = "YAML" | "JSON" | "kubectl commands";

interface Request {
  format: Format;
  input: Input;
  options: Options;
}

interface Printed {
  text: string;
  skipped: number;
  /** The input's first, and how many it has. */
  error: (Diagnostic & { count: number }) | undefined;
}

export function print({ format, input, options }: Request): Printed {
  const { targets, diagnostics } = evaluate(input, options);
  const errors = diagnostics.filter(({ severity }) => severity === "error");
  const error = errors[0] && { ...errors[0], count: errors.length };
  if (format === "kubectl commands") return { ...toCommands(targets), error };
  if (targets.length === 0) return { text: "", skipped: 0, error };
  const { placements, evictions } = place(input, options);
  const results = { targets, placements, evictions, diagnostics: check(input, options).diagnostics };
  const text =
    format === "JSON"
      ? `${JSON.stringify(results, null, 2)}\n`
      : stringify(results, { version: "1.1", aliasDuplicateObjects: false, lineWidth: 0 });
  return { text, skipped: 0, error };
}
