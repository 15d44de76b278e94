// Keeps one kind of object in a Fleet as the API server has it: list, then watch from the list's version.

import type { Fleet, FleetObject, WatchEvent } from "kubetaint";

/** A cluster-scoped resource. */
export interface Collection {
  kind: string;
  url: string;
}

type StreamEvent =
  WatchEvent | { type: "BOOKMARK"; object: FleetObject } | { type: "ERROR"; object: { code: number; message: string } };

const GONE = 410;
const RETRY_MS = 1000;
const WATCH_SECONDS = 300;

/** Runs until `signal` aborts, and tells `report` how the connection is. */
export async function mirror(fleet: Fleet, from: Collection, report: (state: string) => void, signal: AbortSignal) {
  let version: string | undefined;
  while (!signal.aborted) {
    const pause = new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    try {
      version ??= await list(fleet, from, signal);
      report("live");
      version = await watch(fleet, from, version, signal);
    } catch (error) {
      version = undefined;
      if (!signal.aborted) report(`reconnecting (${(error as Error).message})`);
    }
    await pause;
  }
}

async function list(fleet: Fleet, { kind, url }: Collection, signal: AbortSignal): Promise<string> {
  const response = await fetch(url, { signal });
  if (!response.ok) throw new Error(`status ${response.status}`);
  const page: { apiVersion: string; metadata: { resourceVersion: string }; items: FleetObject[] } =
    await response.json();
  const names = new Set(page.items.map((item) => item.metadata.name));
  for (const object of fleet.list(kind)) {
    if (!names.has(object.metadata.name)) fleet.observe({ type: "DELETED", object });
  }
  // A list's items need not say what they are.
  for (const item of page.items)
    fleet.observe({ type: "ADDED", object: { ...item, apiVersion: page.apiVersion, kind } });
  return page.metadata.resourceVersion;
}

/** Gives the version to go on from when the stream ends, or none if the server no longer has it. */
async function watch(fleet: Fleet, { url }: Collection, version: string, signal: AbortSignal) {
  const query = {
    watch: "true",
    resourceVersion: version,
    allowWatchBookmarks: "true",
    timeoutSeconds: `${WATCH_SECONDS}`,
  };
  // A watch that outlasts its time has died without a sign.
  const overdue = AbortSignal.timeout((WATCH_SECONDS + 30) * 1000);
  const response = await fetch(`${url}?${new URLSearchParams(query)}`, { signal: AbortSignal.any([signal, overdue]) });
  if (response.status === GONE) return undefined;
  if (!response.ok || !response.body) throw new Error(`status ${response.status}`);
  let latest = version;
  for await (const line of linesOf(response.body)) {
    const event: StreamEvent = JSON.parse(line);
    if (event.type === "ERROR") {
      if (event.object.code === GONE) return undefined;
      throw new Error(event.object.message);
    }
    if (event.type !== "BOOKMARK") fleet.observe(event);
    latest = event.object.metadata.resourceVersion ?? latest;
  }
  return latest;
}

async function* linesOf(body: ReadableStream<BufferSource>): AsyncGenerator<string> {
  const reader = body.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  try {
    for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
      const lines = (rest + chunk.value).split("\n");
      rest = lines.pop() ?? "";
      yield* lines;
    }
  } finally {
    await reader.cancel();
  }
}
