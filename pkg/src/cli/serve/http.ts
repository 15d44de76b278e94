// A fetch-style handler behind Node's HTTP server.

import { once } from "node:events";
import { createServer, type IncomingMessage, type Server, type ServerResponse } from "node:http";
import { type Allowed, corsHeaders, objection } from "./guard.js";

type Handler = (request: Request) => Promise<Response>;

/** How long a client may take nothing of a response before it is dropped. */
const STALL_MILLIS = 10_000;
const SLICE_BYTES = 64 * 1024;

function refusal(code: number, reason: string, message: string): Response {
  const status = { kind: "Status", apiVersion: "v1", metadata: {}, status: "Failure", message, reason, code };
  return Response.json(status, { status: code });
}

/** Reads only as far as the handler does, so its cap on a body holds here too. */
function bodyOf(incoming: IncomingMessage): ReadableStream<Uint8Array> {
  const pull = async (controller: ReadableStreamDefaultController<Uint8Array>) => {
    const { done, value } = await chunks.next();
    if (done) controller.close();
    else controller.enqueue(value);
  };
  const chunks = incoming[Symbol.asyncIterator]();
  return new ReadableStream({ pull }, { highWaterMark: 0 });
}

function toRequest(incoming: IncomingMessage): Request {
  const { method = "GET", url } = incoming;
  const headers = Object.entries(incoming.headers).map(([name, value]): [string, string] => [name, String(value)]);
  const body = method === "GET" || method === "HEAD" ? null : bodyOf(incoming);
  return new Request(`http://localhost${url}`, { method, headers, body, duplex: "half" } as RequestInit);
}

async function answer(incoming: IncomingMessage, handle: Handler, allowed: Allowed): Promise<Response> {
  const why = objection(incoming.headers, allowed);
  if (why) return refusal(403, "Forbidden", why);
  if (incoming.method === "OPTIONS" && incoming.headers.origin) return new Response(null, { status: 204 });
  let request: Request;
  try {
    request = toRequest(incoming);
  } catch (error) {
    return refusal(400, "BadRequest", (error as Error).message);
  }
  return handle(request);
}

async function drain(outgoing: ServerResponse, signal: AbortSignal): Promise<void> {
  const timer = setTimeout(() => outgoing.destroy(), STALL_MILLIS);
  await once(outgoing, "drain", { signal }).finally(() => clearTimeout(timer));
}

export interface Listener {
  server: Server;
  /** Ends each watch as a timeout would, and then each connection. */
  stop(): Promise<void>;
}

export function createListener(handle: Handler, allowed: Allowed): Listener {
  const readers = new Set<ReadableStreamDefaultReader<Uint8Array>>();

  async function respond(incoming: IncomingMessage, outgoing: ServerResponse): Promise<void> {
    const closed = new AbortController();
    outgoing.once("close", () => closed.abort());
    const response = await answer(incoming, handle, allowed);
    const reader = (response.body ?? new Blob([]).stream()).getReader();
    const cancel = () => void reader.cancel().catch(() => {});
    if (closed.signal.aborted) return cancel();
    closed.signal.addEventListener("abort", cancel);
    readers.add(reader);
    try {
      outgoing.writeHead(response.status, {
        ...Object.fromEntries(response.headers),
        ...corsHeaders(incoming.headers, allowed),
      });
      outgoing.flushHeaders();
      for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
        for (let start = 0; start < chunk.value.length; start += SLICE_BYTES) {
          if (!outgoing.write(chunk.value.subarray(start, start + SLICE_BYTES))) await drain(outgoing, closed.signal);
        }
      }
      outgoing.end();
      // The rest of a refused body is thrown away as it comes. To close now could cost the client the answer.
      incoming.removeAllListeners("readable").on("data", () => {});
    } finally {
      readers.delete(reader);
    }
  }

  const server = createServer((incoming, outgoing) => void respond(incoming, outgoing).catch(() => outgoing.destroy()));
  async function stop(): Promise<void> {
    server.close();
    await Promise.allSettled([...readers].map((reader) => reader.cancel()));
    await new Promise((resolve) => setImmediate(resolve));
    server.closeAllConnections();
  }
  return { server, stop };
}
