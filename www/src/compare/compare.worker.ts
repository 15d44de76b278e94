import { type Diagnostic, diff, type Options } from "kubetaint";
import { distinct } from "../../../pkg/src/wording/diagnostics.js";
import { summaryOf } from "../../../pkg/src/wording/verdict.js";
import { type Section, sectionsOf } from "./sections.js";

interface Question {
  clusters: string;
  before: string;
  policies: string;
  options: Options;
}

export interface Comparison {
  verdict: string[];
  errors: Diagnostic[];
  sections: Section[];
}

export function compare({ clusters, before, policies, options }: Question): Comparison {
  const side = (file: string, text: string) => [
    { file: "Clusters", text: clusters },
    { file, text },
  ];
  const result = diff(side("Before", before), side("Policies", policies), options);
  // Clusters is on both sides, and its errors count once.
  const errors = distinct(result.diagnostics.filter(({ severity }) => severity === "error"));
  return { verdict: summaryOf(result), errors, sections: sectionsOf(result) };
}
