// `printableLines` is sound here because every character that needs escaping is inside double quotes.

import { printableLines } from "./text.js";

export function toJson(value: unknown): string {
  return `${printableLines(JSON.stringify(value, null, 2))}\n`;
}

/** Readers disagree on what is a number or a time, but none of those starts with a letter. */
const WORDS = /^[A-Za-z][\w ./-]*$/;

/** Reads the same in YAML 1.2 and in 1.1, where `no`, `on` and `y` are booleans. */
export async function toYaml(value: unknown): Promise<string> {
  const { Document, visit } = await import("yaml");
  const document = new Document(value, { compat: "yaml-1.1", aliasDuplicateObjects: false });
  visit(document, {
    Scalar(_, node) {
      if (typeof node.value === "string" && !WORDS.test(node.value)) node.type = "QUOTE_DOUBLE";
    },
  });
  return printableLines(document.toString({ lineWidth: 0, indentSeq: false, doubleQuotedAsJSON: true }));
}
