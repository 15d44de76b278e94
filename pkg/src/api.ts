// Everything that the package's root entry exports, apart from `init`.

export { applyFixes } from "./fixes.js";
export { evaluate, explain } from "./operations.js";
export type { Options } from "./options.js";
export type { Input, Source } from "./sources.js";
export { formatTaint } from "./taints.js";
export type * from "./types.js";
