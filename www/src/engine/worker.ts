// Runs the exports of every `*.worker.ts` under src. Each file but the view's is fetched when it is first needed.

import { init } from "kubetaint";
import * as view from "kubetaint/element/engine";
import type { Reply, Request } from "./messages.js";

type Operations = Record<string, (argument: never) => unknown>;

const files = Object.entries(import.meta.glob<Operations>("../**/*.worker.ts"));

async function load(file: string): Promise<Operations | undefined> {
  return file === "view" ? view : files.find(([path]) => path.endsWith(`/${file}.worker.ts`))?.[1]();
}

async function answer({ file, operation, argument }: Request): Promise<Reply> {
  try {
    // `init` is free once loaded, and tries again after a download that failed.
    const [operations] = await Promise.all([load(file), init()]);
    const run = operations?.[operation];
    if (!run) throw new Error(`${file}.worker.ts does not export ${operation}`);
    return { type: "answer", answer: await run(argument as never) };
  } catch (error) {
    return { type: "failure", message: error instanceof Error ? error.message : String(error) };
  }
}

self.addEventListener("message", async (event: MessageEvent<Request>) => {
  self.postMessage(await answer(event.data));
});
