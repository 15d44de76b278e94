// Turns what a tool printed into sources, whose findings lead back to the files that people edit.

import { isDeepStrictEqual } from "node:util";
import { check, type Diagnostic, encodingOf } from "kubetaint";
import { type Document, isNode, LineCounter, parseAllDocuments } from "yaml";
import { at, type Fields, textAt } from "../repository/fields.js";
import { documentsOf } from "../repository/manifest.js";
import type { SourceFile } from "../repository/source.js";

export interface Rendered {
  object: Fields;
  /** The manifest or template that it came from. */
  from: SourceFile;
}

const stepsOf = (path = "") => path.split(/[.[\]]+/).filter(Boolean);
const valueAt = (value: unknown, steps: string[]) =>
  steps.reduce((inner, step) => (Array.isArray(inner) ? inner[Number(step)] : at(inner, step)), value);

/** The place of the field, or of the nearest one around it that the document has. */
function rangeOf(document: Document, steps: string[], lines: LineCounter): Partial<Diagnostic> {
  const node = steps.length > 0 ? document.getIn(steps, true) : document.contents;
  if (!isNode(node) || !node.range) return steps.length > 0 ? rangeOf(document, steps.slice(0, -1), lines) : {};
  const [start, end] = [lines.linePos(node.range[0]), lines.linePos(node.range[1])];
  return { line: start.line, column: start.col, endLine: end.line, endColumn: end.col };
}

function locator(from: SourceFile, objects: Fields[], build: string, isTemplate: boolean) {
  let own: Diagnostic[] | undefined;
  return ({ line, column, endLine, endColumn, fix, ...found }: Diagnostic): Diagnostic => {
    const moved = { ...found, file: from.file };
    const qualified = { ...moved, message: `${found.message} (as ${build} renders it)` };
    if (isTemplate) return qualified;

    const lines = new LineCounter();
    const text = new TextDecoder(encodingOf(from.text)).decode(from.text);
    const { kind, name = "" } = found.object ?? {};
    const nameOf = (document: Document) => String(document.getIn(["metadata", "name"]));
    const ofKind = parseAllDocuments(text, { lineCounter: lines }).filter((one) => one.get("kind") === kind);
    // A kustomization may put a prefix and a suffix around the name.
    const namesakes = ofKind.filter((one) => name.includes(nameOf(one)));
    const document = namesakes.sort((a, b) => nameOf(b).length - nameOf(a).length)[0] ?? ofKind[0];
    if (!document) return qualified;

    const steps = stepsOf(found.path);
    const isIt = (wanted: string) => (object: unknown) =>
      textAt(object, "kind") === kind && textAt(object, "metadata", "name") === wanted;
    const [written, rendered] = [documentsOf(from.text)?.find(isIt(nameOf(document))), objects.find(isIt(name))];
    const range = rangeOf(document, steps, lines);
    if (!isDeepStrictEqual(valueAt(written, steps), valueAt(rendered, steps))) return { ...qualified, ...range };
    // The same finding in the file as it is written has the exact range, and the fix.
    own ??= check(from, { all: true }).diagnostics;
    const twin = own.find(
      ({ code, path, object }) => code === found.code && path === found.path && object?.name === nameOf(document),
    );
    return twin?.message === found.message ? twin : { ...moved, ...range };
  };
}

/** A source for each file. A file whose objects came out as they went in stands for itself. */
export function sourcesFrom(output: Rendered[], build: string, isTemplate: boolean): SourceFile[] {
  const groups = new Map<string, { from: SourceFile; objects: Fields[] }>();
  for (const { object, from } of output) {
    const group = groups.get(from.file) ?? { from, objects: [] };
    groups.set(from.file, group);
    group.objects.push(object);
  }
  return [...groups.values()].map(({ from, objects }): SourceFile => {
    const written = isTemplate ? undefined : documentsOf(from.text)?.filter(Boolean);
    const isUntouched =
      written?.length === objects.length && written.every((one) => objects.some((own) => isDeepStrictEqual(one, own)));
    if (isUntouched) return { ...from, part: build };
    const text = Buffer.from(objects.map((object) => `${JSON.stringify(object)}\n`).join("---\n"));
    const rendered = { from, locate: locator(from, objects, build, isTemplate) };
    return { file: `${from.file} in ${build}`, text, origin: "folder", part: build, rendered };
  });
}
