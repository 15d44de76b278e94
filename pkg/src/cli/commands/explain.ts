import { type Explanation, explain, formatTaint, type Ref, type Step } from "kubetaint";
import { type Command, UsageError } from "../command.js";
import type { Paint, Style } from "../print/stream.js";
import { type Cell, formatTable } from "../print/table.js";
import { formatCause, taintRows } from "../print/taints.js";
import { printable } from "../print/text.js";
import { REPORT_FLAGS, report } from "../report.js";

/** What kubectl takes before the slash, and what its `-o name` prints. */
const KINDS: [RegExp, string][] = [
  [/^clusters?(\.cluster\.karmada\.io)?$/i, "Cluster"],
  [/^(no|nodes?)$/i, "Node"],
];

function readTarget(written: string | undefined): string | Ref {
  if (!written) {
    throw new UsageError(
      "explain needs the name of a cluster or node",
      'write "kubetaint explain NAME [PATH...]"; "kubetaint eval" lists the names',
    );
  }
  const slash = written.indexOf("/");
  if (slash < 0) return written;
  const kind = KINDS.find(([pattern]) => pattern.test(written.slice(0, slash)))?.[1];
  const name = written.slice(slash + 1);
  if (kind && name) return { kind, name };
  throw new UsageError(
    `"${written}" is not the name of a cluster or node`,
    "write NAME, cluster/NAME or node/NAME, before any file",
  );
}

const STEP_STYLES: Partial<Record<Step["type"], Style>> = {
  adds: "green",
  removes: "red",
  voided: "yellow",
  "switched-off": "yellow",
};

/** A summary may end with the clause that decided, which has its own row here. */
function outcomeOf({ summary, clauses }: Step): string {
  const repeated = clauses.map((clause) => `: ${clause.summary}`).find((ending) => summary.endsWith(ending));
  return repeated ? summary.slice(0, -repeated.length) : summary;
}

function formatStep(step: Step, paint: Paint): string {
  const { by, type, clauses } = step;
  const cause = paint("bold", printable(formatCause(by)));
  const rows = clauses.map((clause): Cell[] => [
    clause.holds ? { text: "yes" } : { text: "no ", style: "dim" },
    { text: clause.field, style: "dim" },
    { text: clause.summary },
  ]);
  const outcome = paint(STEP_STYLES[type], printable(outcomeOf(step)));
  return `${cause}: ${outcome}\n${formatTable(rows, paint, "  ")}`;
}

function toText({ target, steps, kept }: Explanation, paint: Paint): string {
  if (!target) return "";
  const title = paint("bold", printable(`Taints of ${target.kind.toLowerCase()} ${target.name}`));
  const stays = kept.map(({ taint, summary }) => {
    return `${paint("bold", printable(formatTaint(taint)))} stays\n  ${printable(summary)}\n`;
  });
  return [
    `${title}\n${formatTable(taintRows(target), paint, "  ")}`,
    ...steps.map((step) => formatStep(step, paint)),
    ...stays,
  ].join("\n");
}

export const explainCommand: Command = {
  name: "explain",
  operands: "NAME [PATH...]",
  summary: "Show why one cluster or node has a taint, or why it does not",
  description: `Show what each policy and built-in rule does to one cluster or node, in the order that
they run, with the selectors and conditions that decided. NAME may be cluster/NAME or node/NAME.`,
  flags: REPORT_FLAGS,
  examples: [
    {
      purpose: "Why is member1 tainted, or why not?",
      line: "kubetaint explain member1 clusters.yaml policies.yaml",
    },
    {
      purpose: "The same for a node of a running cluster",
      line: "kubectl get nodes -o yaml | kubetaint explain node/worker-1",
    },
  ],
  run(args) {
    const target = readTarget(args.takeOperand());
    return report(args, (sources, options) => explain(sources, target, options), toText);
  },
};
