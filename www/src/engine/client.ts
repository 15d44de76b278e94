import type { Answer, Argument, Operation, Reply, Request } from "./operations.js";

interface Job {
  operation: Operation;
  argument: () => unknown;
  deliver: (answer: never) => void;
}

/**
 * Runs the library in a worker, one job at a time. For each operation the latest request wins:
 * an older one that is still waiting never runs, and one that is running has its answer dropped.
 */
export class Engine {
  readonly #waiting = new Map<Operation, Job>();
  readonly #onFailure: (message: string) => void;
  #running: Job | undefined;
  #worker: Worker | undefined;

  constructor(onFailure: (message: string) => void) {
    this.#onFailure = onFailure;
  }

  /** `argument` is called only if the job runs, since it may copy megabytes of text. */
  request<Name extends Operation>(
    operation: Name,
    argument: () => Argument<Name>,
    deliver: (answer: Answer<Name>) => void,
  ): void {
    this.#waiting.set(operation, { operation, argument, deliver });
    this.#runNext();
  }

  #runNext(): void {
    const [job] = this.#waiting.values();
    if (this.#running || !job) return;
    this.#waiting.delete(job.operation);
    this.#running = job;
    this.#worker ??= this.#start();
    const request: Request = { operation: job.operation, argument: job.argument() };
    this.#worker.postMessage(request);
  }

  #start(): Worker {
    const worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
    worker.addEventListener("message", (event: MessageEvent<Reply>) => this.#finish(event.data));
    worker.addEventListener("error", (event) => {
      worker.terminate();
      this.#worker = undefined;
      this.#finish({ type: "failure", message: event.message || "its script did not load" });
    });
    return worker;
  }

  #finish(reply: Reply): void {
    const job = this.#running;
    this.#running = undefined;
    if (job && !this.#waiting.has(job.operation)) {
      if (reply.type === "answer") job.deliver(reply.answer as never);
      else this.#onFailure(reply.message);
    }
    this.#runNext();
  }
}
