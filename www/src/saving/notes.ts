// Work on its way into a record. A note in local storage is written at once, and has a key of its own, so it outlasts
// a tab that closes, whatever other tabs write.

import { type Bookmark, withEdits } from "./bookmark.js";
import { readRecord, type Saved, VERSION, writeRecord } from "./records.js";
import { readWork } from "./work.js";

const PREFIX = "kubetaint.unsaved.";

type Note = Bookmark & { savedAt: number };

/** Storage may be full or refused. The saving of the present work says so. */
function attempt<Result>(act: () => Result): Result | undefined {
  try {
    return act();
  } catch {
    return undefined;
  }
}

export function writeNote(id: string, unsaved: Omit<Bookmark, "version">): void {
  const note: Note = { version: VERSION, savedAt: Date.now(), ...unsaved };
  attempt(() => localStorage.setItem(PREFIX + id, JSON.stringify(note)));
}

export const dropNote = (id: string): void => attempt(() => localStorage.removeItem(PREFIX + id));

async function savedIn(text: string): Promise<Saved> {
  const note: Note = JSON.parse(text);
  const base = note.whole ? undefined : await readRecord(note.record ?? "");
  return { version: note.version, savedAt: note.savedAt, work: readWork(base ? withEdits(base, note) : note.whole) };
}

/** Turns each note into a record, and gives the work of those for which that fails. */
export async function settleNotes(): Promise<Saved[]> {
  const unsettled: Saved[] = [];
  for (const [key, text] of attempt(() => Object.entries<string>(localStorage)) ?? []) {
    const saved = key.startsWith(PREFIX) ? await savedIn(text).catch(() => undefined) : undefined;
    if (saved?.version !== VERSION) continue;
    try {
      await writeRecord(`${saved.savedAt}-${key.slice(PREFIX.length)}`, saved);
      // Its tab may be open, and have written a newer one.
      if (localStorage.getItem(key) === text) localStorage.removeItem(key);
    } catch {
      unsettled.push(saved);
    }
  }
  return unsettled;
}
