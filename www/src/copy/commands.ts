import { formatTaint, kinds, type Taint, type Target } from "kubetaint";

/** For a POSIX shell. */
const quote = (word: string): string =>
  /^\w[\w./:=-]*$|^-[\w=-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;

const slot = ({ key, effect }: Taint): string => `${key}:${effect}`;

/** After `--`, kubectl takes nothing for a flag. */
function kubectl(verb: string, operands: string[], flags: string[]): string[] {
  const words = operands.some((word) => word.startsWith("-")) ? [...flags, "--", ...operands] : [...operands, ...flags];
  return ["kubectl", verb, ...words];
}

function taintNode({ name, changes }: Target): string[] {
  const taints = (action: string) => changes.filter((change) => change.action === action).map(({ taint }) => taint);
  const added = taints("add");
  // kubectl refuses to remove and add one key and effect at once.
  const removed = taints("remove").filter((taint) => !added.some((other) => slot(other) === slot(taint)));
  const specs = [...added.map(formatTaint), ...removed.map((taint) => `${slot(taint)}-`)];
  return kubectl("taint", ["node", name, ...specs], added.length > 0 ? ["--overwrite"] : []);
}

/** `kubectl taint` takes only nodes, and a merge patch replaces the whole list. */
function patchCluster({ kind, name, taints, changes }: Target): string[] {
  const [group] =
    kinds()
      .find((known) => known.kind === kind)
      ?.apiVersion.split("/") ?? [];
  // The API stamps a new taint itself, and may refuse one that comes with a time.
  const added = changes.filter(({ action }) => action === "add").map(({ taint }) => slot(taint));
  const sent = taints.map((taint) => (added.includes(slot(taint)) ? { ...taint, timeAdded: undefined } : taint));
  const patch = JSON.stringify({ spec: { taints: sent } });
  return kubectl("patch", [`${kind.toLowerCase()}s.${group}`, name], ["--type=merge", "-p", patch]);
}

/**
 * A line for each target whose taints change. `skipped` counts those with no name, and those with a control character,
 * which a terminal would act on even inside quotes.
 */
export function toCommands(targets: Target[]): { text: string; skipped: number } {
  const changed = targets.filter(({ changes }) => changes.length > 0);
  const lines = changed
    .filter(({ name }) => !/^\(unnamed( \d+)?\)$/.test(name))
    .map((target) => (target.kind === "Node" ? taintNode(target) : patchCluster(target)).map(quote).join(" "))
    .filter((line) => !/\p{Cc}/u.test(line));
  return { text: lines.map((line) => `${line}\n`).join(""), skipped: changed.length - lines.length };
}
