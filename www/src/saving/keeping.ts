// Which saved work is worth keeping.

import { isSame } from "../data.js";
import { isExample } from "../examples/works.js";
import { deleteRecord, readRecord, type Saved, unheldIds, VERSION } from "./records.js";
import { readWork, type Work } from "./work.js";

/** Besides the records of open tabs. */
const KEPT_RECORDS = 100;

/** Which tab is open, and a "before" that Compare took by itself, make no other work. */
export function isSameWork(one: Work, other: Work): boolean {
  const rest = ({ switches, incident, alongside, outage }: Work) => [switches, incident, alongside, outage];
  return (
    one.clusters === other.clusters &&
    one.policies === other.policies &&
    (one.before ?? one.policies) === (other.before ?? other.policies) &&
    isSame(rest(one), rest(other))
  );
}

export function soundWork({ version, work }: Saved): Work | undefined {
  try {
    return version === VERSION ? readWork(work) : undefined;
  } catch {
    return undefined;
  }
}

/** Past the limit, examples and repeats go first, and only then the oldest work. */
export async function dropOldRecords(): Promise<void> {
  const ids = await unheldIds();
  const excess = ids.length - KEPT_RECORDS;
  if (excess <= 0) return;
  const [distinct, spare]: [Work[], string[]] = [[], []];
  for (const id of ids.toReversed()) {
    const saved = await readRecord(id);
    const work = saved && soundWork(saved);
    if (!work) continue;
    if (isExample(work) || distinct.some((known) => isSameWork(known, work))) spare.unshift(id);
    else distinct.push(work);
  }
  for (const id of [...new Set([...spare, ...ids])].slice(0, excess)) await deleteRecord(id);
}
