type Code = "not-initialized" | "load-failure" | "unsupported-runtime" | "engine-failure";

/** An error of the engine's loading or running, as opposed to one in the caller's input. */
export function failure(code: Code, message: string, cause?: unknown): Error {
  return Object.assign(new Error(message, cause === undefined ? {} : { cause }), { name: "KubetaintError", code });
}

/** What a caught value says of itself. */
export function reasonOf(caught: unknown): string {
  return (caught as Partial<Error> | undefined)?.message ?? String(caught);
}
