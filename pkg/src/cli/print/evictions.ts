import { type Eviction, formatTaint } from "kubetaint";
import { counted, formatCount } from "../../wording/counts.js";
import { formatDelay, formatWorkload } from "../../wording/workloads.js";
import type { Paint } from "./stream.js";
import { type Cell, formatTable } from "./table.js";
import type { Truncator } from "./truncate.js";

const formatTime = (millis: number): string => new Date(millis).toISOString().replace(/\.\d+Z$/, "Z");

type Batch = [Eviction, ...Eviction[]];

/** Evictions that differ only in their workload, still soonest first. */
function batches(evictions: Eviction[]): Batch[] {
  const alike = new Map<string, Batch>();
  for (const eviction of evictions) {
    const { afterSeconds, stranded, evictedEverywhere, taint, target } = eviction;
    const key = `${afterSeconds} ${stranded} ${evictedEverywhere} ${formatTaint(taint)} ${target}`;
    const batch = alike.get(key);
    if (batch) batch.push(eviction);
    else alike.set(key, [eviction]);
  }
  return [...alike.values()];
}

/** `now` is the time, in milliseconds, from which the delays count. */
export function formatEvictions(evictions: Eviction[], now: number, truncator: Truncator, paint: Paint): string {
  if (evictions.length === 0) return "Nothing that the input shows running on a cluster or node is evicted.\n";
  const [shown, rest] = truncator.split(batches(evictions), "entries");
  const lines = shown.map((batch) => {
    const [{ afterSeconds, target, taint, stranded, evictedEverywhere }] = batch;
    const when = `${formatDelay(afterSeconds)} (${formatTime(now + afterSeconds * 1000)})`;
    const names = truncator.names(batch, ({ workload }) => formatWorkload(workload));
    const fate = stranded ? "nowhere else to go" : evictedEverywhere && "evicted wherever it goes";
    const who: Cell = fate ? { text: `  ${names}: ${fate}`, style: "red" } : { text: `  ${names}` };
    return formatTable([[{ text: `${when} from ${target}, by ${formatTaint(taint)}` }], [who]], paint, "  ");
  });
  if (rest.length > 0) lines.push(`  and ${counted(rest.flat().length, "more eviction")}, none sooner\n`);
  const stranded = evictions.filter((eviction) => eviction.stranded).length;
  const title = paint("bold", counted(evictions.length, "eviction"));
  const nowhere = stranded > 0 ? `, ${formatCount(stranded)} with nowhere else to go` : "";
  const advice = "Only removing or tolerating the taint in time avoids an eviction. A later recovery does not undo it.";
  return `${title}${nowhere}, soonest first:\n${lines.join("")}${paint("dim", advice)}\n`;
}
