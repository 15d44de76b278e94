export interface Request {
  /** The `NAME` of a file `NAME.worker.ts`. */
  file: string;
  operation: string;
  argument: unknown;
}

export type Reply = { type: "answer"; answer: unknown } | { type: "failure"; message: string };
