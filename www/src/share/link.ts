import { readWork, type Work } from "../saving/work.js";

const VERSION = 1;
/** Characters in a fragment. Every browser takes this many, though some chat tools do not. */
const MAX_FRAGMENT = 64_000;
/** Bytes of JSON. A short link can inflate a thousandfold. */
const MAX_INFLATED = 10_000_000;

const DAMAGED = "This link is damaged, and may have been cut short. Ask for it again.";
const OVERSIZED = "This link holds more than the playground opens.";
const NEWER = "This link is from a newer kubetaint. Reload to update the page, or open it where it was made.";
const TOO_LONG = "This is too much for a link. Keep only the clusters and policies that matter, or send them as files.";

export const isLink = (fragment: string): boolean => /^#v\d+(\.|$)/.test(fragment);

/** Throws, with advice, if the work does not fit. */
export async function toFragment(work: Work): Promise<string> {
  const json = new Blob([JSON.stringify(work)]);
  if (json.size > MAX_INFLATED) throw new Error(TOO_LONG);
  const bytes = new Uint8Array(
    await new Response(json.stream().pipeThrough(new CompressionStream("deflate"))).arrayBuffer(),
  );
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  const fragment = `#v${VERSION}.${base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}`;
  if (fragment.length > MAX_FRAGMENT) throw new Error(TOO_LONG);
  return fragment;
}

/** Nothing if it passes the limit. */
async function inflate(base64url: string): Promise<string | undefined> {
  const bytes = Uint8Array.from(atob(base64url.replaceAll("-", "+").replaceAll("_", "/")), (char) =>
    char.charCodeAt(0),
  );
  const reader = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate")).getReader();
  const decoder = new TextDecoder();
  let [text, size] = ["", 0];
  for (let part = await reader.read(); !part.done; part = await reader.read()) {
    size += part.value.length;
    if (size > MAX_INFLATED) return reader.cancel().then(() => undefined);
    text += decoder.decode(part.value, { stream: true });
  }
  return text;
}

export type ParsedLink = { work: Work } | { problem: string };

export async function fromFragment(fragment: string): Promise<ParsedLink> {
  const [version, payload = ""] = fragment.slice("#v".length).split(".");
  if (Number(version) > VERSION) return { problem: NEWER };
  if (fragment.length > MAX_FRAGMENT) return { problem: OVERSIZED };
  try {
    const json = await inflate(payload);
    return json === undefined ? { problem: OVERSIZED } : { work: readWork(JSON.parse(json)) };
  } catch {
    return { problem: DAMAGED };
  }
}
