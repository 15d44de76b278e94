// What a link holds, for its sender to read.

import type { Work } from "../saving/work.js";

/** A URL, a host and port, an IP address with dots or dashes, a mail address, a long token, or a word for something secret. */
const PRIVATE =
  /:\/\/|\b\d{1,3}([.-]\d{1,3}){3}\b|[\da-f]::|\w@\w|[A-Za-z0-9+=_]{32}|secret(?!s?\b)|token|passw|credential|api.?key|endpoint|kubeconfig|\w\.\w+:\d{2,5}\b/i;

export function contentsOf({ clusters, policies, before, incident, alongside, outage, switches }: Work): string {
  const parts = { Clusters: clusters, Policies: policies, "Before, in Compare": before };
  const texts = Object.entries(parts).flatMap(([name, text]) => (text ? `── ${name}\n${text.trimEnd()}` : []));
  return [...texts, `── Settings\n${JSON.stringify({ switches, incident, alongside, outage })}`].join("\n");
}

/** A search can miss, so none is no all-clear. */
export const privateLines = (contents: string): string[] => [
  ...new Set(
    contents
      .split("\n")
      .filter((line) => PRIVATE.test(line.replace(/omitted:\/\/|\b(kind|type): [A-Za-z]+\b/g, "")))
      .map((line) => line.trim()),
  ),
];
