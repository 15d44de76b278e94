import type { State, Store } from "../store.js";
import { isOwnWork, replaced } from "../toolbar/replace.js";
import type { Bookmark } from "./bookmark.js";
import { holdRecord, readRecord, VERSION, writeRecord } from "./records.js";
import { readWork, toState, toWork } from "./work.js";

type Note = Pick<Bookmark, "earlier" | "unedited">;

/** Saves the work that an example, a file or a link replaced, as the record `id`. Returns what a bookmark says of it. */
export function keepEarlierWork(store: Store, id: string, { earlier, unedited }: Note): () => Note {
  let record = earlier;
  let recorded: State | undefined;
  if (unedited) replaced.by = store.state;

  async function restore(from: string): Promise<void> {
    holdRecord(from);
    const saved = await readRecord(from);
    if (saved?.version !== VERSION || replaced.earlier) return;
    recorded = toState(readWork(saved.work));
    replaced.earlier = recorded;
  }
  // If storage fails, the saving of the present work says so.
  if (earlier) restore(earlier).catch(() => {});

  store.subscribe(() => {
    if (replaced.earlier === recorded) return;
    recorded = replaced.earlier;
    record = recorded && id;
    if (!recorded) return;
    holdRecord(id);
    writeRecord(id, { version: VERSION, savedAt: Date.now(), work: toWork(recorded) }).catch(() => {});
  });
  return () => ({ earlier: record, unedited: !isOwnWork(store.state) });
}
