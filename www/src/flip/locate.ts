import { inspect, parseYaml, type Ref } from "kubetaint";
import type { File } from "../store.js";
import { itemOf } from "./item.js";

type Path = (string | number)[];
type Data = { kind?: unknown; metadata?: { name?: unknown }; items?: unknown; status?: unknown; type?: unknown };

/** One YAML document, and where in it the conditions of a target are or belong. */
interface Location {
  file: File;
  offset: number;
  text: string;
  path: Path;
}

const UNNAMED = /^\(unnamed(?: (\d+))?\)$/;
const DESCRIBED = /^Name: +(\S+)$/gm;

function* objects(data: Data | null, path: Path): Generator<{ data: Data; path: Path }> {
  if (typeof data !== "object" || data === null) return;
  if (Array.isArray(data.items)) yield* objects(data.items as Data, [...path, "items"]);
  else if (!Array.isArray(data) || data.some((item) => item?.type)) yield { data, path };
  else for (const [at, item] of data.entries()) yield* objects(item, [...path, at]);
}

function conditionsPath(data: Data): Path {
  if (Array.isArray(data) || typeof data.type === "string") return [];
  return "conditions" in data ? ["conditions"] : ["status", "conditions"];
}

function read(text: string): unknown[] {
  try {
    return parseYaml(text);
  } catch {
    return [];
  }
}

/** Of two objects of one name the later counts, and those with none are numbered in order, as in the library. */
export function locate(sources: { file: File; text: string }[], { kind, name }: Ref): Location {
  const unnamed = UNNAMED.exec(name);
  const isCandidate = (data: Data): boolean =>
    unnamed
      ? !data.metadata?.name && inspect(JSON.stringify(data)).objects.some((object) => object.unnamed)
      : String(data.metadata?.name) === name && (data.kind ?? kind) === kind;
  const found: (Location | string)[] = [];
  for (const { file, text: whole } of sources) {
    let end = 0;
    for (const text of whole.split(/^(?=---(?:\s|$))/m)) {
      const offset = end;
      end += text.length;
      if (!unnamed && !text.includes(name)) continue;
      if ([...text.matchAll(DESCRIBED)].some((match) => match[1] === name)) {
        found.push("`kubectl describe` output cannot be edited. Paste that of `kubectl get -o yaml`");
        continue;
      }
      const documents = read(text);
      for (const { data, path } of documents.flatMap((document) => [...objects(document as Data, [])])) {
        if (!isCandidate(data)) continue;
        const item = data.kind && path[0] === "items" ? itemOf(text, Number(path[1]), data) : undefined;
        const part = item ?? { offset: 0, text, path };
        const place = {
          file,
          offset: offset + part.offset,
          text: part.text,
          path: [...part.path, ...conditionsPath(data)],
        };
        found.push(documents.length === 1 ? place : "its document needs a `---` line between it and the others");
      }
    }
  }
  const place = found.at(unnamed ? Number(unnamed[1] ?? 1) - 1 : -1);
  if (typeof place !== "object") throw new Error(place ?? "its place in the text was not found. Edit it by hand");
  return place;
}
