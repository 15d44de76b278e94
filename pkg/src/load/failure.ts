/** A `KubetaintError`: the engine failed to load or to run, or it refused what was asked. */
export function failure(code: string, message: string, cause?: unknown): Error {
  return Object.assign(new Error(message, cause === undefined ? {} : { cause }), { name: "KubetaintError", code });
}

/** What a caught value says of itself. */
export function reasonOf(caught: unknown): string {
  return (caught as Partial<Error> | undefined)?.message ?? String(caught);
}
