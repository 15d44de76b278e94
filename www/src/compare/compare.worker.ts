import { type Diagnostic, diff, type Options } from "kubetaint";
import { abridged } from "../../../pkg/src/wording/counts.js";
import { distinct } from "../../../pkg/src/wording/diagnostics.js";
import { sectionsOf } from "../../../pkg/src/wording/diff-sections.js";
import type { Section } from "../../../pkg/src/wording/sections.js";
import { summaryOf } from "../../../pkg/src/wording/verdict.js";

const MAX_ROWS = 100;

interface Question {
  clusters: string;
  before: string;
  policies: string;
  options: Options;
}

export interface ShownSection extends Section {
  leftOut: number;
}

export interface Comparison {
  verdict: string[];
  errors: Diagnostic[];
  sections: ShownSection[];
}

function shorten({ rows, ...section }: Section): ShownSection {
  return { ...section, rows: rows.slice(0, MAX_ROWS), leftOut: Math.max(0, rows.length - MAX_ROWS) };
}

export function compare({ clusters, before, policies, options }: Question): Comparison {
  const side = (file: string, text: string) => [
    { file: "Clusters", text: clusters },
    { file, text },
  ];
  const result = diff(side("Before", before), side("Policies", policies), options);
  // Clusters is on both sides, and its errors count once.
  const errors = distinct(result.diagnostics.filter(({ severity }) => severity === "error"));
  return { verdict: summaryOf(result), errors, sections: sectionsOf(result, abridged).map(shorten) };
}
