// Where a position is within YAML or JSON. It goes by indentation and brackets alone, since the syntax tree of a
// half-typed line is mostly errors, and a long text has none.

/** A map or a list that holds the position. */
export interface Frame {
  isList: boolean;
  /** Its column, or `undefined` between brackets. */
  indent: number | undefined;
  /** The key whose value is being read. */
  key?: string | undefined;
  /** A map's keys, with their values where those are scalars. Those past the position are included. */
  entries: Map<string, string>;
}

export interface YamlContext {
  /** Outermost first. */
  frames: Frame[];
  /** A word alone on its line, or after a dash, is `open`: it may become either. */
  role: "key" | "value" | "open";
  /** Where the word starts, with its quote. */
  from: number;
  quote: string;
  word: string;
  hasColon: boolean;
}

/** Stands at the position, so that there is a word even where nothing is typed yet. */
const MARK = "\uE000";

const QUOTED = String.raw`"(?:[^"\\\n]|\\.)*"?|'[^'\n]*'?`;
const plain = (stops: string) => String.raw`(?=\S)(?:[^\s:${stops}]|:(?![\s${stops}]|$)|[ \t]+(?=[^\s#:${stops}]))+`;
const token = (signs: string, stops: string) =>
  new RegExp(String.raw`(#.*|[&!]\S*)|(${signs})|(${QUOTED}|${plain(stops)})([ \t]*:)?|\S`, "g");
const IN_BLOCK = token(String.raw`-(?=\s|$)|[\[\]{},]`, "");
const IN_FLOW = token(String.raw`[\[\]{},]`, String.raw`\[\]{},`);

const isFlow = (frame: Frame | undefined) => frame !== undefined && frame.indent === undefined;
const unquoted = (scalar: string) =>
  scalar
    .replace(MARK, "")
    .replace(/^["']|["']$/g, "")
    .trim();

class Scanner {
  context: YamlContext | undefined;
  #frames: Frame[] = [];
  /** Lines indented past this column are the text of a `|` or `>`. */
  #textPast = Infinity;

  line(line: string, offset: number): void {
    const indent = line.search(/\S/);
    if (indent < 0 || indent > this.#textPast || line[indent] === "#") return;
    this.#textPast = Infinity;
    if (/^(---|\.\.\.)(\s|$)/.test(line)) {
      this.#frames = [];
      return;
    }
    // A bracket that was left open ends where the block around it goes on.
    const block = this.#frames.findLastIndex((frame) => !isFlow(frame));
    if (indent <= (this.#frames[block]?.indent ?? -1) && !/^\s*[\]}]/.test(line)) this.#frames.length = block + 1;

    for (let at = 0, startsNode = true; ; ) {
      const pattern = isFlow(this.#frames.at(-1)) ? IN_FLOW : IN_BLOCK;
      pattern.lastIndex = at;
      const match = pattern.exec(line);
      if (!match) return;
      at = pattern.lastIndex;
      const [, ignored, sign, scalar, colon] = match;
      if (sign) this.#sign(sign, match.index, startsNode);
      else if (scalar) this.#scalar(scalar, colon !== undefined, match.index, offset, startsNode);
      if (!ignored) startsNode = sign === "-";
    }
  }

  #leave(column: number): void {
    while ((this.#frames.at(-1)?.indent ?? -1) > column) this.#frames.pop();
  }

  #enter(isList: boolean, column: number): void {
    this.#leave(column);
    const isHere = () => this.#frames.at(-1)?.indent === column;
    // A list may stand in the column of its key.
    if (!isList && isHere() && this.#frames.at(-1)?.isList) this.#frames.pop();
    if (!isHere() || this.#frames.at(-1)?.isList !== isList) {
      this.#frames.push({ isList, indent: column, entries: new Map() });
    }
  }

  #sign(sign: string, column: number, startsNode: boolean): void {
    const top = this.#frames.at(-1);
    if (sign === "-") {
      if (startsNode) this.#enter(true, column);
    } else if (sign === "[" || sign === "{") {
      if (startsNode) this.#leave(column - 1);
      this.#frames.push({ isList: sign === "[", indent: undefined, entries: new Map() });
    } else if (top && isFlow(top)) {
      if (sign === ",") top.key = undefined;
      else this.#frames.pop();
    }
  }

  #scalar(scalar: string, hasColon: boolean, column: number, offset: number, startsNode: boolean): void {
    const [word, isMarked] = [unquoted(scalar), scalar.includes(MARK)];
    const inFlow = isFlow(this.#frames.at(-1));
    const opens = !inFlow && startsNode && (hasColon || isMarked);
    if (opens) this.#enter(false, column);
    const top = this.#frames.at(-1);
    if (!top) return;
    const isKey = inFlow ? !top.isList && (hasColon || top.key === undefined) : opens;
    if (isKey) top.key = undefined;
    if (isMarked) {
      this.context = {
        frames: this.#frames.map((frame) => ({ ...frame })),
        role: isKey ? (inFlow || hasColon ? "key" : "open") : "value",
        from: offset + column,
        quote: /^["']/.exec(scalar)?.[0] ?? "",
        word,
        hasColon,
      };
    }
    if (isKey && hasColon) {
      top.key = word;
      top.entries.set(word, "");
    } else if (!isKey && top.key !== undefined && !isMarked) {
      top.entries.set(top.key, word);
    }
    if (!inFlow && /^[|>][-+\d]*$/.test(scalar)) this.#textPast = top.indent ?? Infinity;
  }
}

/** `undefined` in a comment or in the text of a `|` or `>`. */
export function yamlContextAt(text: string, position: number): YamlContext | undefined {
  const scanner = new Scanner();
  let offset = 0;
  for (const line of `${text.slice(0, position)}${MARK}${text.slice(position)}`.split("\n")) {
    scanner.line(line, offset);
    offset += line.length + 1;
  }
  return scanner.context;
}
