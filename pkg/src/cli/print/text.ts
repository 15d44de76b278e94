/** What a terminal would obey or hide, and the two noncharacters that YAML forbids. */
const UNSAFE = /[\p{Cc}\p{Bidi_Control}\u2028\u2029\ufeff\ufffe\uffff]/gu;

/** Writes control and direction characters as `\uXXXX`, which JSON and YAML also read. */
export function printable(text: string): string {
  return text.replace(UNSAFE, (found) => `\\u${found.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

/** Keeps the line ends. */
export const printableLines = (text: string): string => text.split("\n").map(printable).join("\n");

const ASCII = /^[ -~]*$/;
const ZERO_WIDTH = /[\p{Mn}\p{Me}\p{Cf}\u1160-\u11ff]/u;
const EMOJI = /(?!\p{Regional_Indicator})\p{Emoji_Presentation}/u;
const EAST_ASIAN =
  /[\u1100-\u115f\u2e80-\u303e\u3041-\ua4cf\uac00-\ud7a3\uf900-\ufaff\ufe30-\ufe6f\uff01-\uff60\uffe0-\uffe6\u{20000}-\u{3fffd}]/u;

/** The terminal columns that printable text takes. */
export function width(text: string): number {
  if (ASCII.test(text)) return text.length;
  let columns = 0;
  for (const character of text) {
    if (ZERO_WIDTH.test(character)) continue;
    columns += EAST_ASIAN.test(character) || EMOJI.test(character) ? 2 : 1;
  }
  return columns;
}
