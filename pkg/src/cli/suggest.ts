/** Insertions, deletions and substitutions that turn one word into the other. */
function distance(from: string, to: string): number {
  let above = Array.from({ length: to.length + 1 }, (_, column) => column);
  for (let row = 0; row < from.length; row++) {
    const costs = [row + 1];
    for (let column = 0; column < to.length; column++) {
      const substitute = (above[column] ?? 0) + (from[row] === to[column] ? 0 : 1);
      costs.push(Math.min(substitute, (above[column + 1] ?? 0) + 1, (costs[column] ?? 0) + 1));
    }
    above = costs;
  }
  return above[to.length] ?? 0;
}

const bare = (word: string) => word.replace(/^-+/, "").toLowerCase();

/** A hint that names the known word nearest to a mistyped, shortened or lengthened one. */
export function didYouMean(written: string, known: readonly string[]): string | undefined {
  const word = bare(written);
  const nearest = known
    .map((name) => {
      const sharesStart = word.length > 1 && (bare(name).startsWith(word) || word.startsWith(bare(name)));
      const edits = distance(word, bare(name));
      // A common start is a weaker sign than one slip, and a stronger one than two.
      return { name, edits, cost: sharesStart ? Math.min(edits, 1.5) : edits, sharesStart };
    })
    .filter(({ edits, sharesStart }) => sharesStart || edits <= Math.min(2, word.length / 2))
    .sort((a, b) => a.cost - b.cost || a.edits - b.edits)[0];
  return nearest && `did you mean ${nearest.name}?`;
}
