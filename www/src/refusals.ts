import type { Diagnostic } from "kubetaint";

/** The errors that keep something out of a result. A string that lacks its quotes is read as if it had them. */
export const refusals = (diagnostics: Diagnostic[]): Diagnostic[] =>
  diagnostics.filter(({ severity, code }) => severity === "error" && code !== "unquoted-string");
