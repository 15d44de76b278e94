import type { Reply, Request } from "./messages.js";

/** The exports of a worker file, as the page calls them. */
export type Remote<Module> = {
  [Name in keyof Module]: Module[Name] extends (argument: infer Argument) => infer Answer
    ? (argument: Argument, signal?: AbortSignal) => Promise<Awaited<Answer>>
    : never;
};

/** Runs the library in a worker, one job at a time, in order. */
export class Engine {
  #worker: Worker | undefined;
  #last: Promise<unknown> = Promise.resolve();
  #pause: Promise<unknown> = Promise.resolve();
  #deliver: (reply: Reply) => void = () => {};

  /** The operations of `${file}.worker.ts`. An aborted call rejects, and never runs if it was still waiting. */
  remote<Module>(file: string): Remote<Module> {
    const get = (_: object, operation: string) => (argument: unknown, signal?: AbortSignal) => {
      const job = this.#last.then(() => this.#run({ file, operation, argument }, signal));
      this.#last = job.catch(() => {});
      return job;
    };
    return new Proxy({}, { get }) as Remote<Module>;
  }

  /** Starts no job for so long. */
  hold(milliseconds: number): void {
    this.#pause = new Promise((resolve) => setTimeout(resolve, milliseconds));
  }

  async #run(request: Request, signal?: AbortSignal): Promise<unknown> {
    for (let pause: unknown; pause !== this.#pause; ) {
      pause = this.#pause;
      await pause;
    }
    signal?.throwIfAborted();
    const reply = await new Promise<Reply>((resolve) => {
      this.#deliver = resolve;
      this.#worker ??= this.#start();
      this.#worker.postMessage(request);
    });
    signal?.throwIfAborted();
    if (reply.type === "failure") throw new Error(reply.message);
    return reply.answer;
  }

  #start(): Worker {
    const worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
    worker.addEventListener("message", (event: MessageEvent<Reply>) => this.#deliver(event.data));
    worker.addEventListener("error", (event) => {
      worker.terminate();
      this.#worker = undefined;
      this.#deliver({ type: "failure", message: event.message || "its script did not load" });
    });
    return worker;
  }
}
