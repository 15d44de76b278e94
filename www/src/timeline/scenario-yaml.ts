// YAML that reads well, and the same in versions 1.1 and 1.2.

import { Document, isScalar, visit } from "yaml";

/** What every version of YAML reads as a string, inside braces too. */
const PLAIN = /^(?!(?:y|n|yes|no|on|off|true|false|null|e[-+]?\d+)$)[a-z][\w./-]*(?: [\w./-]+)*$/i;

const DURATION = /^(\d+[hms])+$/;

/** Such as the JSON in an annotation, which single quotes keep readable. */
const HAS_QUOTES = /^(?=.*")[ -~]*$/;

/** YAML 1.1 refuses these, or takes them for line ends, even between quotes. */
const UNPRINTABLE = /[\u007f-\u009f\u2028\u2029\ufeff\ufffe\uffff]/g;

/** The longest map or list of scalars, as JSON, that goes on one line. */
const ONE_LINE = 110;

export function toYaml(value: object): string {
  const document = new Document(value, { aliasDuplicateObjects: false });
  visit(document, {
    Scalar(_, node) {
      if (typeof node.value !== "string" || PLAIN.test(node.value) || DURATION.test(node.value)) return;
      node.type = HAS_QUOTES.test(node.value) ? "QUOTE_SINGLE" : "QUOTE_DOUBLE";
    },
    Map(key, node) {
      const isFlat = node.items.every((pair) => isScalar(pair.value));
      const isWait = typeof key === "number" && node.has("wait");
      node.flow = isFlat && !isWait && JSON.stringify(node).length <= ONE_LINE;
    },
    Seq(_, node) {
      node.flow = node.items.every(isScalar) && JSON.stringify(node).length <= ONE_LINE;
    },
  });
  return document
    .toString({ lineWidth: 0, flowCollectionPadding: false, doubleQuotedAsJSON: true })
    .replace(UNPRINTABLE, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`);
}
