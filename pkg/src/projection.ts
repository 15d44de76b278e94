// Which fields of a cluster or node are worth sending. The engine says which; this only remembers its answers.

export interface Reads {
  /** Dotted. A list passes the path on to its items, and what lies at the end of one is sent whole. */
  paths: string[];
  /** Whether a key that is on no path could still draw a diagnostic. */
  isSuspect(key: string): boolean;
}

/** What to send of a value. Nothing is null. */
type Verdict = Projection | null;

/** Other keys than this many are asked about each time, so that odd input cannot grow the table for ever. */
const REMEMBERED = 256;

/** How many keys of the last object are kept. A power of two. */
export const PLACES = 32;

/** By kind. */
export type Projections = ReadonlyMap<unknown, Projection>;

export class Projection {
  private readonly verdicts = new Map<string, Verdict>();
  /** The keys of the last object, by place. Objects of one kind nearly always have the same, and comparing beats hashing. */
  readonly lastKeys: string[] = [];
  readonly lastVerdicts: Verdict[] = [];
  /** The token of each of those keys, in the flattening that `owner` names, or zero. */
  readonly lastTokens: number[] = [];
  owner = 0;

  private readonly whole: Projection;

  /** With no paths, everything is sent. */
  constructor(
    private readonly reads: Reads,
    paths = reads.paths,
  ) {
    this.whole = paths.length === 0 ? this : new Projection(reads, []);
    for (const head of new Set(paths.map((path) => path.split(".")[0] as string))) {
      const tails = paths.filter((path) => path.startsWith(`${head}.`)).map((path) => path.slice(head.length + 1));
      this.verdicts.set(head, new Projection(reads, tails));
    }
  }

  /** Every place gets a key, as V8 compares strings by address only where it has never met anything else. */
  reset(owner: number): void {
    this.owner = owner;
    const verdict = this.verdict("");
    for (let place = 0; place < PLACES; place++) {
      this.lastKeys[place] = "";
      this.lastVerdicts[place] = verdict;
      this.lastTokens[place] = 0;
    }
  }

  verdict(key: string): Verdict {
    if (this.whole === this) return this;
    let verdict = this.verdicts.get(key);
    if (verdict === undefined) {
      verdict = this.reads.isSuspect(key) ? this.whole : null;
      if (this.verdicts.size < REMEMBERED) this.verdicts.set(key, verdict);
    }
    return verdict;
  }
}
