import { loadLibrary } from "./library.js";
import { badRequest, StatusError, tooLarge } from "./status.js";

export const MAX_BODY_BYTES = 3 * 1024 * 1024;
const MAX_DEPTH = 100;

export interface Body {
  value: unknown;
  /** The keys that are written twice. The last one counts. */
  duplicates: string[];
}

export function mediaType(request: Request, accepted: string[], fallback = ""): string {
  const type = request.headers.get("content-type")?.split(";")[0]?.trim().toLowerCase() || fallback;
  if (accepted.includes(type)) return type;
  const message = `the body of the request was in an unknown format - accepted media types include: ${accepted.join(", ")}`;
  throw new StatusError(415, "UnsupportedMediaType", message);
}

/** Stops reading at the cap, whatever length the request declares. */
export async function readText(request: Request): Promise<string> {
  // Firefox has no `Request.body`.
  const reader = (request.body ?? (await request.blob()).stream()).getReader();
  const decoder = new TextDecoder();
  let [text, bytes] = ["", 0];
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    bytes += chunk.value.byteLength;
    if (bytes > MAX_BODY_BYTES) {
      reader.releaseLock();
      throw tooLarge(`limit is ${MAX_BODY_BYTES}`);
    }
    text += decoder.decode(chunk.value, { stream: true });
  }
  return text + decoder.decode();
}

function parseJson(text: string): Body {
  const value: unknown = JSON.parse(text);
  const open: Set<string>[] = [];
  const duplicates = new Set<string>();
  for (const [token, string, colon] of text.matchAll(/("[^"\\]*(?:\\.[^"\\]*)*")(\s*:)?|[[\]{}]/g)) {
    if (string && colon) {
      const key: string = JSON.parse(string);
      if (open.at(-1)?.has(key)) duplicates.add(key);
      open.at(-1)?.add(key);
    } else if (token === "]" || token === "}") open.pop();
    else if (!string && open.push(new Set()) > MAX_DEPTH) throw new Error(`it nests deeper than ${MAX_DEPTH} levels`);
  }
  return { value, duplicates: [...duplicates] };
}

async function parseYaml(text: string): Promise<Body> {
  const library = await loadLibrary();
  const repeats = library.evaluate(text).diagnostics.filter(({ code }) => code === "duplicate-key");
  return { value: library.parseYaml(text)[0], duplicates: repeats.map(({ path }) => path ?? "") };
}

export async function parseBody(text: string, type: string): Promise<Body> {
  try {
    try {
      return parseJson(text);
    } catch (error) {
      if (!type.endsWith("yaml") || !(error instanceof SyntaxError)) throw error;
      return await parseYaml(text);
    }
  } catch (error) {
    throw badRequest(`the body cannot be read: ${(error as Error).message}`);
  }
}
