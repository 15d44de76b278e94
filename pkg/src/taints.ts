// Taints one by one.

import type { Taint } from "./types.js";

/** As kubectl prints it: `key=value:Effect`, or `key:Effect`. It is display alone, so it works before `init`. */
export function formatTaint(taint: Taint): string {
  if (typeof taint?.key !== "string") throw new TypeError("taint: expected a taint with a key");
  return `${taint.key}${taint.value ? `=${taint.value}` : ""}${taint.effect ? `:${taint.effect}` : ""}`;
}
