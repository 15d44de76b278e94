// A page that is closing cannot wait for IndexedDB. So a note in web storage, which is written at once, names the
// record to start from and holds the edits that it lacks.

import { difference, type Replacement } from "../editor/difference.js";
import { type Saved, VERSION } from "./records.js";
import type { Work } from "./work.js";

const KEY = "kubetaint.work";
const TEXTS = ["clusters", "policies", "before"] as const;
/** Up to this many characters, the note holds the work whole, and needs no record. */
const MAX_WHOLE = 200_000;

/** Work whose texts are given as changes to those of the record that was saved at `base`. */
interface Edits {
  base: number;
  work: Omit<Work, (typeof TEXTS)[number]> & Partial<Record<(typeof TEXTS)[number], Replacement>>;
}

export interface Bookmark {
  version: number;
  record?: string | undefined;
  whole?: Work;
  edits?: Edits[];
}

/** This tab's own comes first. A new tab takes the one that any tab wrote last. */
export function readBookmark(): Bookmark | undefined {
  let text: string | null;
  try {
    text = sessionStorage.getItem(KEY) ?? localStorage.getItem(KEY);
  } catch {
    return undefined;
  }
  return text === null ? undefined : JSON.parse(text);
}

/** Whether this tab's was written. With `shared`, new tabs get it too. */
export function writeBookmark(bookmark: Omit<Bookmark, "version">, shared = true): boolean {
  const text = JSON.stringify({ version: VERSION, ...bookmark });
  const write = (storage: () => Storage): boolean => {
    try {
      storage().setItem(KEY, text);
      return true;
    } catch {
      return false;
    }
  };
  if (shared) write(() => localStorage);
  return write(() => sessionStorage);
}

export const lengthOf = (work: Work): number => TEXTS.reduce((sum, name) => sum + (work[name]?.length ?? 0), 0);

/** `bases` are what the record may turn out to hold: a write that is under way may or may not finish. */
export function unsavedPart(work: Work, bases: Saved[]): Pick<Bookmark, "whole" | "edits"> {
  if (bases.length === 0 || lengthOf(work) <= MAX_WHOLE) return { whole: work };
  const edits = bases.map((base) => {
    const changes = TEXTS.map((name) => {
      const text = work[name];
      return [name, text === undefined ? undefined : difference(base.work[name] ?? "", text)];
    });
    return { base: base.savedAt, work: { ...work, ...Object.fromEntries(changes) } };
  });
  return { edits };
}

export function withEdits(saved: Saved, { edits }: Bookmark): unknown {
  const work = edits?.find(({ base }) => base === saved.savedAt)?.work;
  if (!work) return saved.work;
  const texts = TEXTS.map((name) => {
    const [text, change] = [saved.work[name] ?? "", work[name]];
    return [name, change && text.slice(0, change.from) + change.insert + text.slice(change.to)];
  });
  return { ...work, ...Object.fromEntries(texts) };
}
