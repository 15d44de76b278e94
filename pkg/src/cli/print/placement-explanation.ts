import { formatTaint, type PlacementExplanation, type Remedy } from "kubetaint";
import { formatWorkload } from "../../wording/workloads.js";
import type { Paint } from "./stream.js";
import { formatTable } from "./table.js";
import { printable, printableLines } from "./text.js";

/** The YAML starts at the margin, so that it can be copied as it is. */
function formatRemedy({ path, yaml }: Remedy, paint: Paint): string {
  const title = `To tolerate what blocks or evicts it, put this first in ${path}:`;
  return `${paint("bold", title)}\n${printableLines(yaml)}`;
}

export function formatPlacementExplanation(explanation: PlacementExplanation, paint: Paint): string {
  const { workload, target, allowed, running, reasons, taints, remedy } = explanation;
  if (!workload || !target) return "";
  const place = `${target.kind.toLowerCase()} ${target.name}`;
  const title = printable(`${formatWorkload(workload)} on ${place}${running ? ", where it runs now" : ""}`);
  const verdicts = formatTable(
    [
      [{ text: "placement" }, { text: explanation.placementSummary, style: allowed ? "green" : "red" }],
      ...reasons.map(({ summary }) => [{ text: "" }, { text: `  ${summary}` }]),
      [
        { text: "eviction" },
        { text: explanation.evictionSummary, style: explanation.evictAfterSeconds === null ? "green" : "red" },
      ],
    ],
    paint,
    "  ",
  );
  const rows = taints.map(({ taint, summary }) => [{ text: formatTaint(taint) }, { text: summary }]);
  const table = formatTable(rows.length > 0 ? rows : [[{ text: "<none>", style: "dim" }]], paint, "  ");
  return [
    `${paint("bold", title)}\n${verdicts}`,
    `${paint("bold", printable(`Taints of ${place}`))}\n${table}`,
    ...(remedy ? [formatRemedy(remedy, paint)] : []),
  ].join("\n");
}
