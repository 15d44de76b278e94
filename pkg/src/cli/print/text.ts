/** What a terminal would obey or hide, and the two noncharacters that YAML forbids. */
const UNSAFE = /[\p{Cc}\p{Bidi_Control}\u2028\u2029\ufeff\ufffe\uffff]/gu;

/** As `\uXXXX`, which JSON and YAML also read. */
const escaped = (character: string) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;

/** Escapes control and direction characters. */
export const printable = (text: string): string => text.replace(UNSAFE, escaped);

/** GitHub's runner obeys `::` at the start of a line, even after white space, and `##[` anywhere. */
const WORKFLOW_COMMAND = /:(?=:)(?<=^\p{White_Space}*:)|#(?=#\[)/gmu;

/** Escapes the first character of each workflow command. In our JSON and YAML, one can only be inside double quotes. */
export const withoutWorkflowCommands = (text: string): string => text.replace(WORKFLOW_COMMAND, escaped);

/** Keeps the line ends. */
export const printableLines = (text: string): string => text.split("\n").map(printable).join("\n");

/** ASCII, and the two signs that the reports themselves use. */
const NARROW = /^[ -~→…]*$/;

/** The terminal columns that printable text takes. */
export function width(text: string): number {
  if (NARROW.test(text)) return text.length;
  // string-width is slow to load, as it sets up Unicode tables. The bundler makes this a module that runs on demand.
  return (require("string-width") as typeof import("string-width")).default(text);
}
