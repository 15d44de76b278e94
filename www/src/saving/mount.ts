import { isExample } from "../examples/works.js";
import type { Page } from "../page.js";
import type { State } from "../store.js";
import { type Bookmark, unsavedPart, writeBookmark } from "./bookmark.js";
import { dropOldRecords } from "./keeping.js";
import { dropNote, settleNotes, writeNote } from "./notes.js";
import { holdRecord, newId, type Saved, VERSION, writeRecord } from "./records.js";
import type { Restored } from "./restore.js";
import { toWork, type Work } from "./work.js";

const PAUSE_MS = 300;
/** Writing megabytes takes this thread a while, so they wait for a longer pause. */
const CHARACTERS_PER_MS = 10_000;

/** Saves the work after each pause, and notes what is still unsaved when the page is left. */
export function mountSaving({ store, say }: Page, restored: Restored): void {
  const id = newId();
  let stored = restored.source;
  let storedState = store.state;
  let writing: Saved | undefined;
  let timer: ReturnType<typeof setTimeout> | undefined;
  let hasWarned = false;

  function unsaved(work: Work): Omit<Bookmark, "version"> {
    const bases = stored ? [stored.saved, ...(writing ? [writing] : [])] : [];
    return { record: stored?.id, ...unsavedPart(work, bases) };
  }

  /** Whether a reload would now find all of the work. */
  function bookmark(): boolean {
    if (store.state === storedState) {
      dropNote(id);
      return writeBookmark({ record: stored?.id });
    }
    const rest = unsaved(toWork(store.state));
    const isWritten = writeBookmark(rest);
    writeNote(id, rest);
    return isWritten;
  }

  /** Gives work that is about to be replaced a record that nothing overwrites. */
  async function setAside(state: State): Promise<void> {
    const [own, work] = [newId(), toWork(state)];
    if (isExample(work) || (work.clusters + work.policies).trim() === "") return;
    writeNote(own, unsaved(work));
    await writeRecord(own, { version: VERSION, savedAt: Date.now(), work });
    dropNote(own);
    await dropOldRecords();
  }

  async function save(): Promise<void> {
    if (writing) return saveLater();
    const { state } = store;
    writing = { version: VERSION, savedAt: Date.now(), work: toWork(state) };
    const isFirst = stored?.id !== id;
    try {
      await writeRecord(id, writing);
      [stored, storedState] = [{ id, saved: writing }, state];
      if (isFirst) {
        holdRecord(id);
        dropOldRecords().catch(() => {});
      }
    } catch {
      // The bookmark may still hold it.
    }
    writing = undefined;
    const isUpToDate = store.state === state;
    if (bookmark() || hasWarned || !isUpToDate) return;
    hasWarned = true;
    say("This browser refuses to store your work, so a reload will lose it.", { problem: true });
  }

  function saveLater(): void {
    const { Clusters, Policies } = store.state.documents;
    clearTimeout(timer);
    timer = setTimeout(save, PAUSE_MS + (Clusters.length + Policies.length) / CHARACTERS_PER_MS);
  }

  const secure = (): boolean => store.state === storedState || bookmark();
  store.subscribe(saveLater);
  // If that fails, its note still holds it.
  store.beforeReplacement((state) => setAside(state).catch(() => {}));
  settleNotes();
  // The record that this work came from may be that of another open tab, which will write other work into it.
  if (stored && !unsavedPart(toWork(store.state), [stored.saved]).whole) save();
  document.addEventListener("visibilitychange", () => document.hidden && secure());
  addEventListener("pagehide", secure);
  addEventListener("beforeunload", (event) => {
    if (secure() || hasWarned) return;
    // Too much is new for the bookmark. The browser asks before it leaves, and the save goes ahead if the user stays.
    event.preventDefault();
  });
  if (restored.problem) say(restored.problem, { problem: true });
}
