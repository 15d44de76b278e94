// Everything that the package's root entry exports, apart from `init`.

export * from "./facts.js";
export { applyFixes } from "./fixes.js";
export * from "./fleet.js";
export * from "./operations.js";
export type { Options } from "./options.js";
export type { Input, Source } from "./sources.js";
export * from "./taints.js";
export * from "./tolerations.js";
export type * from "./types.js";
