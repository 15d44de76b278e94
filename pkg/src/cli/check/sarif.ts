// Diagnostics as a SARIF 2.1.0 log. Section numbers are those of the OASIS standard.

import meanings from "embedded:codes";
import { isAbsolute, relative, sep } from "node:path";
import { pathToFileURL } from "node:url";
import type { Diagnostic, Fix } from "kubetaint";
import { version } from "../../../../package.json";
import { type SourceFile, STANDARD_INPUT } from "../input.js";
import { printable } from "../print/text.js";
import { FILE_CODES } from "../repository/notes.js";
import { fingerprints } from "./fingerprints.js";
import { inOneLine } from "./sentence.js";

const SCHEMA = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json";

/** Braces would be placeholders (3.11.5), and square brackets links (3.11.6). */
function message(text: string) {
  return {
    text: printable(text)
      .replace(/[{}]/g, "$&$&")
      .replace(/[\\[\]]/g, "\\$&"),
  };
}

/** Relative to the working folder. No such URI may lead out of its base, so a file outside gets an absolute one. */
function artifactLocation(file: string) {
  const path = relative(process.cwd(), file);
  const segments = path.split(sep);
  if (segments[0] === ".." || isAbsolute(path)) return { uri: pathToFileURL(file).href };
  return { uri: segments.map(encodeURIComponent).join("/"), uriBaseId: "%SRCROOT%" };
}

/** GitHub wants all four numbers. What has no line is put at the start of its file. */
function region({ line, column, endLine, endColumn }: Pick<Diagnostic, "line" | "column" | "endLine" | "endColumn">) {
  if (line === undefined) return { startLine: 1, startColumn: 1, endLine: 1, endColumn: 1 };
  return { startLine: line, startColumn: column ?? 1, endLine: endLine ?? line, endColumn: endColumn ?? column ?? 1 };
}

function locations(diagnostic: Diagnostic) {
  const { file, object, path } = diagnostic;
  if (file === undefined) return undefined;
  const names = object && [object.kind, object.namespace, object.name, path].filter(Boolean);
  return [
    {
      physicalLocation: { artifactLocation: artifactLocation(file), region: region(diagnostic) },
      logicalLocations: names && [{ fullyQualifiedName: names.join("/") }],
    },
  ];
}

function fixOf(file: string, { title, edits }: Fix) {
  const replacements = edits.map((edit) => ({ deletedRegion: region(edit), insertedContent: { text: edit.text } }));
  return { description: message(title), artifactChanges: [{ artifactLocation: artifactLocation(file), replacements }] };
}

function result(diagnostic: Diagnostic, codes: string[], fingerprint: string | undefined) {
  const { code, severity, witness, file, fix } = diagnostic;
  return {
    ruleId: code,
    ruleIndex: codes.indexOf(code),
    level: severity,
    message: message(inOneLine(diagnostic)),
    locations: locations(diagnostic),
    partialFingerprints: fingerprint && { primaryLocationLineHash: fingerprint },
    fixes: fix && file !== undefined && file !== STANDARD_INPUT ? [fixOf(file, fix)] : undefined,
    properties: witness && { witness },
  };
}

function rule(code: string, level: string | undefined) {
  const title = code.charAt(0).toUpperCase() + code.slice(1).replaceAll("-", " ");
  const meaning = { ...meanings, ...(FILE_CODES as Record<string, string>) }[code] ?? `${title}.`;
  return {
    id: code,
    shortDescription: { text: title },
    fullDescription: message(meaning),
    help: message(`${meaning} See "${code}" in kubetaint's docs/${code in FILE_CODES ? "command" : "diagnostics"}.md.`),
    defaultConfiguration: { level },
  };
}

const isNotification = ({ severity, code, file }: Diagnostic) =>
  severity === "info" || (code === "limit-exceeded" && file === undefined);

/**
 * Errors and warnings are results. Infos, the count of what is not listed, and files that could not be read are
 * notifications, which raise no alert. GitHub refuses a log in which a result has no location, so a fault of the whole
 * input is put on the first file.
 */
export function toSarif(diagnostics: Diagnostic[], failures: string[], sources: SourceFile[]): object {
  const firstFile = sources[0]?.file ?? STANDARD_INPUT;
  const faults = diagnostics
    .filter((found) => !isNotification(found))
    .map((fault) => ({ ...fault, file: fault.file ?? firstFile }));
  const texts = new Map(sources.map(({ file, text }) => [file, text]));
  const hashes = new Map(
    Array.from(new Set(faults.map(({ file }) => file)), (file) => {
      const lines = faults.filter((fault) => fault.file === file).map(({ line }) => line ?? 1);
      return [file, fingerprints(texts.get(file) ?? new Uint8Array(), new Set(lines))];
    }),
  );
  const codes = [...new Set(faults.map(({ code }) => code))].sort();
  const rules = codes.map((code) => rule(code, faults.find((fault) => fault.code === code)?.severity));
  const notes = diagnostics.filter(isNotification).map((info) => ({
    level: info.severity === "info" ? "note" : info.severity,
    descriptor: { id: info.code },
    message: message(info.message),
    locations: locations(info),
  }));
  const errors = failures.map((failure) => ({ level: "error", message: message(failure) }));
  const run = {
    tool: { driver: { name: "kubetaint", semanticVersion: version, rules } },
    invocations: [{ executionSuccessful: failures.length === 0, toolExecutionNotifications: [...errors, ...notes] }],
    columnKind: "utf16CodeUnits",
    results: faults.map((fault) => result(fault, codes, hashes.get(fault.file)?.get(fault.line ?? 1))),
  };
  return { $schema: SCHEMA, version: "2.1.0", runs: [run] };
}
