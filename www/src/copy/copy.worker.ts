import { check, type Diagnostic, evaluate, type Options, place, whatIf } from "kubetaint";
import { stringify } from "yaml";
import type { Sources } from "../documents.js";
import { incidentsFor, type Picked } from "../outage/incidents.js";
import { toCommands } from "./commands.js";

export type Format = "YAML" | "JSON" | "kubectl commands";

interface Request {
  format: Format;
  input: Sources;
  options: Options;
  /** What Outage was asked, if it is open. */
  picked: Picked | undefined;
}

interface Printed {
  text: string;
  skipped: number;
  /** The input's first, and how many it has. */
  error: (Diagnostic & { count: number }) | undefined;
}

export function print({ format, input, options, picked }: Request): Printed {
  const { targets, diagnostics } = evaluate(input, options);
  const errors = diagnostics.filter(({ severity }) => severity === "error");
  const error = errors[0] && { ...errors[0], count: errors.length };
  if (format === "kubectl commands") return { ...toCommands(targets), error };
  if (targets.length === 0) return { text: "", skipped: 0, error };
  const { placements, evictions } = place(input, options);
  const incidents = picked && incidentsFor({ sources: input, options, ...picked });
  const outage = incidents?.length ? { outage: { incidents, ...whatIf(input, incidents, options) } } : {};
  const results = { ...outage, targets, placements, evictions, diagnostics: check(input, options).diagnostics };
  const text =
    format === "JSON"
      ? `${JSON.stringify(results, null, 2)}\n`
      : stringify(results, { version: "1.1", aliasDuplicateObjects: false, lineWidth: 0 });
  return { text, skipped: 0, error };
}
