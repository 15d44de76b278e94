// Takes fields out of a text and keeps the rest as it was written: its comments, and `False` as against `false`.

import {
  type Document,
  isAlias,
  isMap as isMapNode,
  isNode,
  isScalar,
  isSeq,
  Lexer,
  parseDocument,
  Scalar,
  visit,
} from "yaml";
import { isMap, isSame } from "../data.js";
import type { Pruner } from "./prune.js";

/** A URL, an address, a long token, or a field that links leave out. */
const PRIVATE =
  /:\/\/|\b\d+(\.\d+){3}\b|[A-Za-z0-9+=_]{32}|endpoint|secret|token|passw|credential|bearer|authoriz|api.?key|proxy|\b(annotations|managedFields|\w*containers|image|env|args|command|\w*data)"?:/i;
/** A host with its port, or an IPv6 address. */
const HOST = /[a-z\]]:\d{2,5}\b|[\da-f]::|\.\w+:\d{2,5}\b/i;
/** Out of its place, nothing tells a toleration's `value` from a variable's. Prose such as `Note:` is no field. */
const COMMENTED_FIELD = /^#+\s*(- +)?(?![A-Z][a-z]+:)["']?[\w./-]+["']?:(\s|$)/;
const FENCED = /^ *```.*\n([\s\S]*?)^ *```/gm;
const SHELL_LINE = /^(?:[$%>❯] |kubectl |cat |EO[FT]$).*\n?/gm;

/** What is left of a paste with no code fences, prose or shell lines. `matches` tells whether this guess was right. */
export function unwrap(text: string): string {
  const blocks = [...text.matchAll(FENCED)].map(([, block]) => block);
  return (blocks.length > 0 ? blocks.join("---\n") : text).replace(SHELL_LINE, "");
}

export interface Part {
  text: string;
  document: Document;
}

/** Every scalar is read as a string, and so is written back as it stood. */
export const split = (text: string): Part[] =>
  text
    .split(/^(?=---(?:\s|$))/m)
    .map((part) => ({ text: part, document: parseDocument(part, { schema: "failsafe", customTags: ["null"] }) }));

export const isEmpty = ({ contents }: Document): boolean =>
  contents === null || (isScalar(contents) && contents.value === null);

const keyOf = (key: unknown): string => String(isScalar(key) ? key.value : key);

/** Whether the node holds the value and nothing more, so that no text hides in it. */
export function matches(node: unknown, value: unknown): boolean {
  if (isAlias(node)) return true;
  if (isSeq(node)) {
    return (
      Array.isArray(value) &&
      node.items.length === value.length &&
      node.items.every((item, at) => matches(item, value[at]))
    );
  }
  if (isMapNode(node)) {
    if (!isMap(value) || node.items.length !== Object.keys(value).length) return false;
    return node.items.every(
      (pair) => Object.hasOwn(value, keyOf(pair.key)) && matches(pair.value, value[keyOf(pair.key)]),
    );
  }
  if (!isScalar(node)) return node === null && value === null;
  return typeof value === "string" ? node.value === value : value === null || typeof value !== "object";
}

/** Makes the node that holds `value` hold `kept`. */
function cut(document: Document, node: unknown, value: unknown, kept: unknown): unknown {
  if (isSame(value, kept)) return node;
  if (isSeq(node) && Array.isArray(value) && Array.isArray(kept) && value.length === kept.length) {
    node.items = node.items.map((item, at) => cut(document, item, value[at], kept[at]));
    return node;
  }
  if (isMapNode(node) && isMap(value) && isMap(kept) && Object.keys(kept).every((key) => Object.hasOwn(value, key))) {
    node.items = node.items.filter(({ key }) => Object.hasOwn(kept, keyOf(key)));
    for (const pair of node.items)
      pair.value = cut(document, pair.value, value[keyOf(pair.key)], kept[keyOf(pair.key)]);
    return node;
  }
  // YAML 1.1 and JSON agree on what is in quotes, and this schema has no numbers.
  const text = JSON.stringify(kept);
  return typeof kept === "string"
    ? Object.assign(new Scalar(kept), { type: Scalar.QUOTE_SINGLE })
    : parseDocument(text, { schema: "failsafe", customTags: ["null"] }).contents;
}

function hasAlias(document: Document): boolean {
  let found = false;
  visit(document, (_, node) => {
    found ||= isAlias(node);
  });
  return found;
}

/** The part's text with only `kept` in it, or nothing if that cannot be done in place. */
export function rewrite(
  { text, document }: Part,
  value: unknown,
  kept: unknown,
  { allowed, leftOut }: Pruner,
): string | undefined {
  const isPrivate = (comment: string): boolean =>
    (isMap(value) && !allowed.fieldsOf(value.kind)) ||
    [PRIVATE, HOST, COMMENTED_FIELD].some((sign) => sign.test(comment));
  const hasPrivateComment = [...new Lexer().lex(text)].some((token) => token.startsWith("#") && isPrivate(token));
  if (hasPrivateComment) leftOut.add("comments that look private");
  if (isEmpty(document)) return hasPrivateComment ? "" : text;
  if (!hasPrivateComment && isSame(value, kept)) return text;
  if (hasAlias(document)) return undefined;
  document.contents = cut(document, document.contents, value, kept) as Document["contents"];
  if (hasPrivateComment) {
    // A field that is commented out runs over several lines, so all of the document's comments go.
    const bare = { comment: null, commentBefore: null };
    Object.assign(document, bare);
    visit(document, (_, node) => void (isNode(node) && Object.assign(node, bare)));
  }
  return document.toString({ lineWidth: 0 });
}
