import type { Row } from "./rows.js";
import type { Sort } from "./types.js";

const names = new Intl.Collator("en", { numeric: true });
const printed = ({ taints }: Row): string => taints.map(({ text }) => text).join();

const ORDERS = new Map<string, (a: Row, b: Row) => number>([
  ["name", (a, b) => names.compare(a.name, b.name)],
  ["taints", (a, b) => a.taints.length - b.taints.length || names.compare(printed(a), printed(b))],
]);

/** The rows that match by name or taint, in order. Ties keep the input's. */
export function arrange(rows: Row[], filter: string, sort: Sort): Row[] {
  const wanted = filter.trim().toLowerCase();
  const has = (text: string): boolean => text.toLowerCase().includes(wanted);
  const found =
    wanted === "" ? [...rows] : rows.filter(({ name, taints }) => has(name) || taints.some(({ text }) => has(text)));
  const order = ORDERS.get(sort.replace(/^-/, ""));
  return order ? found.sort(sort.startsWith("-") ? (a, b) => order(b, a) : order) : found;
}
