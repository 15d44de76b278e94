// Edits the text of one object, wherever the library found it: in a list, a code fence, or under a shell prompt.

import { type Inspected, inspect, parseYaml, trim } from "kubetaint";
import { formatWorkload } from "kubetaint/wording";
import { isMap, isSame } from "../data.js";
import type { Sources } from "../documents.js";

function offsetOf(text: string, line: number, column: number): number {
  let offset = text.startsWith("\ufeff") && line === 1 ? 1 : 0;
  for (let passed = 1; passed < line; passed++) offset = text.indexOf("\n", offset) + 1;
  return offset + column - 1;
}

const DESCRIBED = /^ *Name: +(\S+)$/gm;
/** What comes before the first key of a bare list of conditions or tolerations, and belongs to it. */
const LIST_OPENING = /^ *- +\{? *$/;
const ITEM_FIELD =
  /^["']?(type|status|last\w+Time|message|reason|key|operator|value|effect|tolerationSeconds)["']?: *\S/;

function placeOf(sources: Sources, { range, file, ref }: Inspected) {
  const whole = sources.find((source) => source.file === file)?.text;
  if (whole && [...whole.matchAll(DESCRIBED)].some(([, name]) => name === ref.name))
    throw new Error("`kubectl describe` output cannot be edited. Paste that of `kubectl get -o yaml`");
  if (!range || whole === undefined) throw new Error("its place in the text was not found. Edit it by hand");
  const [first, last] = [offsetOf(whole, range.line, range.column), offsetOf(whole, range.endLine, range.endColumn)];
  // A block runs to the end of its last line, and through the lines of a block scalar that begins there.
  const rest = new RegExp(`.*\\n?(?:(?: *\\n)* {${range.column}}.*\\n?)*`, "y");
  rest.lastIndex = last;
  const isBracketed = /[[{]/.test(whole.charAt(first));
  const to = isBracketed ? last : last + (rest.exec(whole)?.[0].length ?? 0);
  const put = (text: string) => sources.map((source) => (source.file === file ? { ...source, text } : source));
  return { whole, first, to, lead: whole.slice(first - range.column + 1, first), isBracketed, put };
}

/** The sources with `edit` made. It is given a YAML document, whose first line has its true indentation. */
export function editObject(sources: Sources, object: Inspected, edit: (text: string) => string): Sources {
  const { whole, first, to, lead, put } = placeOf(sources, object);
  const isList = object.ref.name.startsWith("(") && LIST_OPENING.test(lead) && ITEM_FIELD.test(whole.slice(first));
  const [from, indent] = isList ? [first - lead.length, ""] : [first, " ".repeat(lead.length)];
  return put(whole.slice(0, from) + edit(indent + whole.slice(from, to)).slice(indent.length) + whole.slice(to));
}

/** With its dash, or with one of the commas beside it. */
export function removeObject(sources: Sources, object: Inspected): Sources {
  const { whole, first, to, lead, isBracketed, put } = placeOf(sources, object);
  const [head, tail] = [whole.slice(0, /^[ -]*$/.test(lead) ? first - lead.length : first), whole.slice(to)];
  if (isBracketed && /^\s*,/.test(tail)) return put(head + tail.replace(/^\s*,/, ""));
  return put(head.replace(isBracketed ? /,\s*$/ : /(?<=^|\n)---\n$/, "") + tail);
}

/** What the library reads of each object, by its name. An excerpt has no manifest, so its trimmed form stands in. */
export function meaningOf(sources: Sources): Map<string, unknown> {
  const { objects } = inspect(sources, { manifests: true });
  const trimmed = objects.every(({ manifest }) => manifest) ? [] : parseYaml(trim(sources).yaml);
  const excerpts = trimmed.filter(
    (own) => !/^\w/.test((own as { metadata?: { name?: string } })?.metadata?.name ?? ""),
  );
  return new Map(objects.map(({ ref, manifest }) => [formatWorkload(ref), manifest ?? excerpts]));
}

/** Without the fields of those names, and what is then empty. */
function without(value: unknown, names: string[]): unknown {
  if (Array.isArray(value)) return value.map((item) => without(item, names));
  if (!isMap(value)) return value ?? undefined;
  const kept = Object.entries(value).flatMap(([key, own]) => (names.includes(key) ? [] : [[key, without(own, names)]]));
  return kept.some(([, own]) => own !== undefined) ? Object.fromEntries(kept) : undefined;
}

/** Whether the same objects read as before, but for the fields of those `names` in the objects that `mayChange`. */
export function readsAsBefore(
  before: Sources,
  after: Sources,
  names: string[],
  mayChange: (label: string) => boolean,
): boolean {
  const rest = (sources: Sources) =>
    [...meaningOf(sources)].map(([label, own]) => [
      label,
      mayChange(label) || label.includes("/(") ? without(own, names) : own,
    ]);
  return isSame(rest(before), rest(after));
}
