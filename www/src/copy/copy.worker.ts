import { check, evaluate, type Input, type Options, place } from "kubetaint";
import { stringify } from "yaml";
import { toCommands } from "./commands.js";

export type Format = "YAML" | "JSON" | "kubectl commands";

interface Request {
  format: Format;
  input: Input;
  options: Options;
}

export function print({ format, input, options }: Request): { text: string; skipped: number } {
  const { targets } = evaluate(input, options);
  if (format === "kubectl commands") return toCommands(targets);
  if (targets.length === 0) return { text: "", skipped: 0 };
  const { placements, evictions } = place(input, options);
  const results = { targets, placements, evictions, diagnostics: check(input, options).diagnostics };
  const text =
    format === "JSON"
      ? `${JSON.stringify(results, null, 2)}\n`
      : stringify(results, { version: "1.1", aliasDuplicateObjects: false, lineWidth: 0 });
  return { text, skipped: 0 };
}
