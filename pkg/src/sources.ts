// The forms that input takes, sorted into texts and parsed objects.

/** YAML, JSON or `kubectl describe` output, perhaps with a file name; or a parsed object or list. */
export type Source = string | Uint8Array | { file: string; text: string | Uint8Array } | object;

/** One source or several. An array of bare conditions is one source. */
export type Input = Source | readonly Source[];

export type Part = { text: string | Uint8Array; file?: string } | { objects: unknown };

/** @internal Data that is no source, such as a patch, whatever its fields are named. */
export class Value {
  constructor(readonly data: unknown) {}
}

function isBytes(value: unknown): value is Uint8Array {
  return ArrayBuffer.isView(value) && Object.prototype.toString.call(value) === "[object Uint8Array]";
}

function asText(source: unknown): Part | undefined {
  if (typeof source === "string" || isBytes(source)) return { text: source };
  if (typeof source !== "object" || source === null) {
    const found = source == null ? String(source) : `a ${typeof source}`;
    throw new TypeError(`input: expected text, bytes, { file, text } or an object, found ${found}`);
  }
  if (source instanceof ArrayBuffer) return { text: new Uint8Array(source) };
  if (source instanceof Promise) throw new TypeError("input: found a Promise; await it first");
  if (!("file" in source || "text" in source) || "kind" in source) return undefined;
  const { file, text } = source as { file?: unknown; text?: unknown };
  if ((typeof text !== "string" && !isBytes(text)) || (file !== undefined && typeof file !== "string")) {
    throw new TypeError("input: in { file, text }, file is a string, and text a string or a Uint8Array");
  }
  return file === undefined ? { text } : { text, file };
}

/** A list goes by itself, so that the engine takes its items one by one. */
function asList(source: object): Part | undefined {
  return "items" in source ? { objects: source } : undefined;
}

/** Objects that follow one another become one list, which is how bare conditions come to be one status. */
export function partsOf(input: Input): Part[] {
  if (input instanceof Value) return [{ objects: input.data }];
  if (!Array.isArray(input)) return [asText(input) ?? { objects: input }];
  const parts: Part[] = [];
  let run: unknown[] | undefined;
  for (const source of input as unknown[]) {
    const part = Array.isArray(source) ? { objects: source } : (asText(source) ?? asList(source as object));
    if (part) {
      parts.push(part);
      run = undefined;
    } else if (run) {
      run.push(source);
    } else {
      run = [source];
      parts.push({ objects: run });
    }
  }
  return parts;
}
