import { readBookmark, unsavedPart, withEdits, writeBookmark } from "./bookmark.js";
import { holdRecord, readRecord, type Saved, VERSION } from "./records.js";
import { readWork, type Work } from "./work.js";

/** Some browsers never answer a request to open a database. */
const PATIENCE_MS = 10_000;

export interface Restored {
  work?: Work;
  /** The record that the work came from. */
  source?: { id: string; saved: Saved };
  problem?: string;
}

const NEWER = {
  problem: "Your saved work is from a newer kubetaint, and this page cannot read it. Reload to update the page.",
};
const DAMAGED = { problem: "Your saved work could not be read, so the page starts afresh." };

async function read(): Promise<Restored> {
  const bookmark = readBookmark();
  if (bookmark === undefined) return {};
  if (bookmark.version > VERSION) return NEWER;
  // From here on this tab keeps to this work, whatever others save.
  writeBookmark(bookmark, false);
  if (bookmark.whole) return { work: readWork(bookmark.whole) };
  const id = bookmark.record ?? "";
  holdRecord(id);
  const saved = await readRecord(id);
  if (!saved) return DAMAGED;
  if (saved.version > VERSION) return NEWER;
  const work = readWork(withEdits(saved, bookmark));
  // The record may be that of another open tab, which goes on writing to it.
  writeBookmark({ record: id, ...unsavedPart(work, [saved]) }, false);
  return { work, source: { id, saved } };
}

/** Never fails. On a first visit it waits for nothing. */
export function restoreWork(): Promise<Restored> {
  const late = new Promise<Restored>((resolve) => setTimeout(resolve, PATIENCE_MS, DAMAGED));
  return Promise.race([read().catch(() => DAMAGED), late]);
}
