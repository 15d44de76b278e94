import { init } from "kubetaint";
import { operations, type Reply, type Request } from "./operations.js";

async function answer({ operation, argument }: Request): Promise<Reply> {
  try {
    // Free once loaded, and tries again after a download that failed.
    await init();
    return { type: "answer", answer: operations[operation](argument as never) };
  } catch (error) {
    return { type: "failure", message: error instanceof Error ? error.message : String(error) };
  }
}

self.addEventListener("message", async (event: MessageEvent<Request>) => {
  self.postMessage(await answer(event.data));
});
