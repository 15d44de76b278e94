// One YAML document of a scenario file: its value, and where each part of it is written.

import { type Diagnostic, evaluate, parseYaml, type Source } from "kubetaint";
import {
  type Document,
  isAlias,
  isMap,
  isNode,
  isScalar,
  isSeq,
  type LineCounter,
  type Node,
  visit,
  type YAMLError,
} from "yaml";
import type { Path } from "./format.js";
import { type Fault, quote } from "./validate.js";

/** How often one anchor may be used, counting uses within uses. */
const ALIAS_USES = 1000;

/** What pasting does to YAML. The library knows these by their cause. */
const PASTE_FAULTS = ["no-break-space", "tab-indent", "curly-quotes", "unrendered-template"];

export interface Place {
  file: string;
  line: number;
  column: number;
  endLine: number;
  endColumn: number;
}

export interface ScenarioText {
  file: string;
  text: string;
  lines: LineCounter;
}

const keyOf = (key: unknown) => String(isScalar(key) ? key.value : key);

export class ScenarioDocument {
  readonly #source: ScenarioText;
  readonly #document: Document.Parsed;
  #asKubectlReads: unknown;

  constructor(source: ScenarioText, document: Document.Parsed) {
    this.#source = source;
    this.#document = document;
  }

  get text(): string {
    return this.#source.text.slice(this.#document.range[0], this.#document.range[2]);
  }

  get isEmpty(): boolean {
    const { contents, errors } = this.#document;
    return errors.length === 0 && (contents === null || (isScalar(contents) && contents.value === null));
  }

  /** A field at the top, if it is text. */
  field(name: string): string | undefined {
    const value = isMap(this.#document.contents) ? this.#document.get(name) : undefined;
    return typeof value === "string" ? value : undefined;
  }

  /** Without a value when the text cannot be read. */
  read(): { value?: unknown; errors: Diagnostic[] } {
    // What follows a syntax error is seldom a fault of its own.
    const [error] = this.#document.errors;
    if (error) return { errors: this.#syntaxErrors(error) };
    const errors = this.#repeatedKeys();
    try {
      return { value: this.#document.toJS({ maxAliasCount: ALIAS_USES }), errors };
    } catch (thrown) {
      const { message } = thrown as Error;
      const alias = /^Unresolved alias.*: (.*)/.exec(message)?.[1];
      if (alias === undefined) {
        const excess = `this uses an anchor more than ${ALIAS_USES} times, or is nested too deeply`;
        return { errors: [this.diagnose({ code: "limit-exceeded", message: excess, path: [] })] };
      }
      visit(this.#document, {
        Alias: (_, { source, range }) => {
          if (source !== alias) return undefined;
          errors.push(this.#error("syntax-error", `no anchor ${quote(alias)} comes before this alias`, range));
          return visit.BREAK;
        },
      });
      return { errors };
    }
  }

  /** A map or list that spans lines is placed at its first line. */
  placeOf(path: Path, inKey = false): Place {
    const { key, value } = this.#find(path);
    const isBlank = !value?.range || value.range[0] === value.range[1];
    return this.#place(((inKey || isBlank) && key ? key : value)?.range);
  }

  diagnose({ code, message, path, inKey, hint }: Fault): Diagnostic {
    const fix = hint && { fix: { title: hint, edits: [] } };
    return { severity: "error", code, message, ...this.placeOf(path, inKey), ...fix };
  }

  /** The objects at `path`, for the library to read, so that they mean what they mean to kubectl. */
  objectsAt(path: Path): Source {
    const { file, text } = this.#source;
    const { value } = this.#find(path);
    if (value?.range && !borrows(value)) {
      const { line, column } = this.#place(value.range);
      return {
        file,
        text: "\n".repeat(line - 1) + " ".repeat(column - 1) + text.slice(value.range[0], value.range[1]),
      };
    }
    // An alias needs its anchor, so the library reads the whole document. Parsed objects have no lines.
    this.#asKubectlReads ??= parseYaml(this.text)[0];
    return path.reduce((parent, part) => (parent as Record<string, unknown>)[part], this.#asKubectlReads) as object;
  }

  #find(path: Path): { key?: Node | undefined; value?: Node | undefined } {
    let found: { key?: unknown; value: unknown } = { value: this.#document.contents };
    for (const part of path) {
      const parent = isAlias(found.value) ? found.value.resolve(this.#document) : found.value;
      if (isSeq(parent)) found = { value: parent.items[Number(part)] };
      else if (isMap(parent)) found = parent.items.findLast(({ key }) => keyOf(key) === part) ?? found;
    }
    return { key: isNode(found.key) ? found.key : undefined, value: isNode(found.value) ? found.value : undefined };
  }

  #syntaxErrors({ message, pos }: YAMLError): Diagnostic[] {
    const { file, line } = this.#place(this.#document.range);
    const { diagnostics } = evaluate({ file, text: "\n".repeat(line - 1) + this.text });
    const known = diagnostics.filter(({ code, severity }) => severity === "error" && PASTE_FAULTS.includes(code));
    if (known.length > 0) return known;
    const fence = /^```.*/m.exec(this.text);
    if (!fence) return [this.#error("syntax-error", message, pos)];
    const start = this.#document.range[0] + fence.index;
    return [
      this.#error("syntax-error", "a code fence is not YAML; delete this line", [start, start + fence[0].length]),
    ];
  }

  /** In objects the last of two equal keys wins, as in kubectl. Anywhere else it would drop a part of the test. */
  #repeatedKeys(): Diagnostic[] {
    const errors: Diagnostic[] = [];
    visit(this.#document, {
      Pair: (_, { key }) => (keyOf(key) === "objects" ? visit.SKIP : undefined),
      Map: (_, { items }) => {
        const seen = new Set<string>();
        for (const { key } of items) {
          const name = keyOf(key);
          if (seen.has(name) && isNode(key)) {
            errors.push(this.#error("duplicate-key", `${quote(name)} is written twice`, key.range));
          }
          seen.add(name);
        }
      },
    });
    return errors;
  }

  #error(code: string, message: string, range: number[] | null | undefined): Diagnostic {
    return { severity: "error", code, message, ...this.#place(range) };
  }

  #place(range: number[] | null | undefined): Place {
    const { file, text, lines } = this.#source;
    const [start = 0, end = start] = range ?? this.#document.range;
    const { line, col: column } = lines.linePos(start);
    const onLine = text.slice(start, Math.min(end, lines.lineStarts[line] ?? end)).trimEnd();
    return { file, line, column, endLine: line, endColumn: column + onLine.length };
  }
}

/** Whether an alias in `root` has its anchor outside. The anchor of `root` itself is written before its range. */
function borrows(root: Node): boolean {
  const anchors = new Set<string | undefined>();
  let found = false;
  visit(root, {
    Node: (_, node) => {
      if (isAlias(node)) found ||= !anchors.has(node.source);
      else if (node !== root) anchors.add(node.anchor);
    },
  });
  return found;
}
