import { type Cause, type FleetEvent, formatTaint } from "kubetaint";
import { formatWorkload } from "../../wording/workloads.js";
import type { Paint, Style } from "../print/stream.js";
import { formatCause } from "../print/taints.js";
import { printable } from "../print/text.js";

const author = (cause: Cause) => (cause.type === "write" ? "a write" : formatCause(cause));

function describe(event: FleetEvent): [Style | undefined, string] {
  const taint = formatTaint(event.taint);
  switch (event.type) {
    case "taint-added":
      return ["green", `+ ${taint} added by ${author(event.by)}`];
    case "taint-removed":
      return ["red", `- ${taint} removed by ${author(event.by)}`];
    case "update-voided":
      return ["yellow", `update voided: the Cluster API refuses ${taint} of ${author(event.by)}`];
    case "eviction-scheduled":
      return ["yellow", `${formatWorkload(event.workload)} is to be evicted at ${event.due} by ${taint}`];
    case "eviction-cancelled":
      return [undefined, `${formatWorkload(event.workload)} is no longer to be evicted by ${taint}`];
    case "eviction-done":
      return ["red", `${formatWorkload(event.workload)} is evicted by ${taint}`];
  }
}

export function formatEvent(event: FleetEvent, paint: Paint): string {
  const [style, text] = describe(event);
  return `${paint("dim", event.at)}  ${printable(formatWorkload(event.target))}  ${paint(style, printable(text))}\n`;
}
