// Finds the scenarios in a file, and the faults in their own fields.

import { type Diagnostic, encodingOf, evaluate } from "kubetaint";
import { LineCounter, parseAllDocuments } from "yaml";
import type { SourceFile } from "../input.js";
import { ScenarioDocument } from "./document.js";
import type { Scenario } from "./format.js";
import { DEFAULT_START, type Fault, quote, validate } from "./validate.js";

const VERSION = "kubetaint/v1";
const FILE_BYTES = 8 * 2 ** 20;

/** Cheap, so that a repository's other YAML is not parsed, and true of a scenario whose YAML is broken. */
const MARK = /apiVersion["']?\s*:\s*["']?kubetaint|kind["']?\s*:\s*["']?Scenario\b/i;

const YAML = { schema: "core", merge: false, stringKeys: true, uniqueKeys: false, prettyErrors: false } as const;

export interface ParsedScenario {
  file: string;
  line: number;
  /** With errors, only its sound parts. */
  scenario: Scenario;
  errors: Diagnostic[];
  /** Absent when nothing could be read. */
  document?: ScenarioDocument;
}

/** Other projects have a kind `Scenario` too, in a group with a dot. A slip in only one of the two fields is ours. */
function isScenario(document: ScenarioDocument): boolean {
  const [apiVersion, kind] = [document.field("apiVersion"), document.field("kind")];
  if (/^kubetaint/i.test(apiVersion ?? "")) return true;
  if (kind === undefined) return apiVersion === undefined && MARK.test(document.text.replace(/^\s*#.*/gm, ""));
  return kind.toLowerCase() === "scenario" && !apiVersion?.includes(".");
}

/** Why none of the document is read. */
function refusal(document: ScenarioDocument): Fault | undefined {
  if (!isScenario(document)) {
    const hint = "put objects under `objects`, or in a file that `files` names";
    return { code: "unrecognized-input", message: "a scenario file holds only scenarios", path: [], hint };
  }
  const version = document.field("apiVersion") ?? VERSION;
  if (!/^kubetaint\/v([2-9]|[1-9]\d)/.test(version)) return undefined;
  const message = `${quote(version)} is newer than this release, which reads ${VERSION}`;
  return { code: "unsupported-version", message, path: ["apiVersion"], hint: "update kubetaint" };
}

function isTime(now: string | Date): boolean {
  try {
    evaluate([], { now });
    return true;
  } catch (error) {
    if (error instanceof TypeError) return false;
    throw error;
  }
}

function readDocument(document: ScenarioDocument): ParsedScenario {
  const { file, line } = document.placeOf([]);
  const name = document.field("name");
  const unread = { file, line, scenario: name === undefined ? {} : { name } };
  const { value, errors } = document.read();
  if (value === undefined) return { ...unread, errors };
  const refused = refusal(document);
  if (refused) return { ...unread, errors: [document.diagnose(refused)] };

  const { scenario, faults } = validate(value);
  let now = scenario.options?.now ?? DEFAULT_START;
  if (!isTime(now)) {
    faults.push({ code: "invalid-value", message: `there is no time ${quote(String(now))}`, path: ["options", "now"] });
    now = DEFAULT_START;
  }
  errors.push(...faults.map((fault) => document.diagnose(fault)));
  const { admissionPlugins = [], ...kubernetes } = scenario.options?.kubernetes ?? {};
  const sound = { ...kubernetes, admissionPlugins: admissionPlugins.filter(Boolean) };
  const options = { ...scenario.options, now, kubernetes: sound };
  return { file, line, scenario: { ...scenario, options }, errors, document };
}

/** Nothing for a file of other YAML. */
export function readScenarios({ file, text: bytes }: SourceFile): ParsedScenario[] {
  const decoded = new TextDecoder(encodingOf(bytes)).decode(bytes.subarray(0, FILE_BYTES));
  // YAML also ends a line with a lone CR, and the parser does not.
  const text = decoded.includes("\n") ? decoded : decoded.replaceAll("\r", "\n");
  if (!MARK.test(text)) return [];
  if (bytes.length > FILE_BYTES) {
    const message = "a scenario file holds at most 8 MiB; put its objects in a file that `files` names";
    return [{ file, line: 1, scenario: {}, errors: [{ severity: "error", code: "limit-exceeded", message, file }] }];
  }
  const lines = new LineCounter();
  const documents = parseAllDocuments(text, {
    ...YAML,
    lineCounter: lines,
    resolveKnownTags: false,
    logLevel: "silent",
  })
    .map((document) => new ScenarioDocument({ file, text, lines }, document))
    .filter((document) => !document.isEmpty);
  return documents.some(isScenario) ? documents.map(readDocument) : [];
}
