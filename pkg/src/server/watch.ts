// A watcher is a place in the history, so one that does not read holds no events of its own.

import type { FleetObject } from "kubetaint";
import type { Change, History } from "./history.js";
import type { ListOptions } from "./options.js";
import type { Resource } from "./resources.js";
import type { Selector } from "./selectors.js";
import { expired } from "./status.js";

const CHUNK_CHARACTERS = 64 * 1024;
const BOOKMARK_MILLIS = 60_000;
const LAST_BOOKMARK_MILLIS = 2000;
const LONGEST_TIMER_MILLIS = 2 ** 31 - 1;

interface Watch {
  resource: Resource;
  selector: Selector;
  options: ListOptions;
  /** Held whole: in Node, the signal of a request that has been collected no longer fires. */
  request: Request;
  /** What to send for an object, if not the object. */
  present: ((object: FleetObject) => object) | undefined;
}

const line = (type: string, json: string) => `{"type":"${type}","object":${json}}\n`;

export function watch(history: History, { resource, selector, options, request, present }: Watch): ReadableStream {
  const { kind, apiVersion } = resource;
  const encoder = new TextEncoder();
  const event = (type: string, object: FleetObject, json?: string) =>
    line(type, present ? JSON.stringify(present(object)) : (json ?? JSON.stringify(object)));

  if (options.sendInitialEvents) history.requireReached(options.version);
  let cursor = options.sendInitialEvents ? history.version : options.version || history.version;
  const initial = options.sendInitialEvents ? history.list(kind, cursor).filter(selector.matches).reverse() : [];
  let owesInitialEnd = options.sendInitialEvents && options.bookmarks;
  let owesBookmark = false;
  let isWaiting = false;
  let controller: ReadableStreamDefaultController<Uint8Array>;
  const timers: ReturnType<typeof setTimeout>[] = [];

  function bookmark(annotations?: object): string {
    const metadata = { resourceVersion: String(cursor), annotations };
    return line("BOOKMARK", JSON.stringify({ kind, apiVersion, metadata }));
  }

  /** An object that enters the selection is added, and one that leaves it is deleted, as it last was within. */
  function tell({ type, object, before, json }: Change): string {
    const was = before && selector.matches(before);
    if (type !== "DELETED" && selector.matches(object)) return event(was ? "MODIFIED" : "ADDED", object, json);
    if (!was) return "";
    return event("DELETED", { ...before, metadata: { ...before.metadata, resourceVersion: String(cursor) } });
  }

  function nextLine(): string | undefined {
    const object = initial.pop();
    if (object) return event("ADDED", object);
    if (owesInitialEnd) {
      owesInitialEnd = false;
      return bookmark({ "k8s.io/initial-events-end": "true" });
    }
    if (cursor < history.version) {
      const change = history.changeAt(++cursor, kind);
      return change ? tell(change) : "";
    }
    if (!owesBookmark) return undefined;
    owesBookmark = false;
    return bookmark();
  }

  function send(most: number): void {
    let text = "";
    while (text.length < most) {
      const next = nextLine();
      if (next === undefined) break;
      text += next;
    }
    if (!text) return;
    isWaiting = false;
    controller.enqueue(encoder.encode(text));
  }

  function release(): void {
    history.listeners.delete(wake);
    request.signal.removeEventListener("abort", close);
    for (const timer of timers) clearTimeout(timer);
    initial.length = 0;
  }

  function close(): void {
    release();
    controller.close();
  }

  function wake(): void {
    if (cursor < history.oldest) {
      controller.enqueue(encoder.encode(line("ERROR", JSON.stringify(expired(cursor, history.oldest).status))));
      close();
    } else if (isWaiting) send(CHUNK_CHARACTERS);
  }

  function askForBookmark(): void {
    owesBookmark = true;
    wake();
  }

  function startTimers(): void {
    const millis = Math.min(options.timeoutSeconds * 1000, LONGEST_TIMER_MILLIS);
    const finish = () => {
      send(Infinity);
      close();
    };
    if (millis > 0) timers.push(setTimeout(finish, millis));
    if (!options.bookmarks) return;
    timers.push(setInterval(askForBookmark, BOOKMARK_MILLIS));
    if (millis > LAST_BOOKMARK_MILLIS) timers.push(setTimeout(askForBookmark, millis - LAST_BOOKMARK_MILLIS));
  }

  return new ReadableStream<Uint8Array>(
    {
      start(started) {
        controller = started;
        if (request.signal.aborted) return close();
        request.signal.addEventListener("abort", close);
        history.listeners.add(wake);
        startTimers();
        wake();
      },
      pull() {
        isWaiting = true;
        wake();
      },
      cancel: release,
    },
    { highWaterMark: 0 },
  );
}
