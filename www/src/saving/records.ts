// Saved work in IndexedDB. Each visit writes a record of its own, and so does each replacement of the work.

import type { Work } from "./work.js";

export const VERSION = 1;
const STORE = "work";

export interface Saved {
  version: number;
  savedAt: number;
  work: Work;
}

const settled = <Result>(request: IDBRequest<Result>): Promise<Result> =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/** Opens the database for one transaction, so that a connection lost meanwhile costs nothing. */
async function transact<Result>(
  mode: IDBTransactionMode,
  act: (store: IDBObjectStore) => IDBRequest<Result>,
): Promise<Result> {
  const opening = indexedDB.open("kubetaint");
  opening.onupgradeneeded = () => opening.result.createObjectStore(STORE);
  const database = await settled(opening);
  try {
    const transaction = database.transaction(STORE, mode);
    const request = act(transaction.objectStore(STORE));
    return await new Promise((resolve, reject) => {
      transaction.oncomplete = () => resolve(request.result);
      transaction.onabort = () => reject(transaction.error);
    });
  } finally {
    database.close();
  }
}

export const readRecord = (id: string): Promise<Saved | undefined> => transact("readonly", (store) => store.get(id));

export const readRecords = (): Promise<Saved[]> => transact("readonly", (store) => store.getAll());

/** It starts with the time, so the oldest come first. */
export const newId = (): string => `${Date.now()}-${Math.random().toString(36).slice(2)}`;

export const writeRecord = (id: string, saved: Saved): Promise<unknown> =>
  transact("readwrite", (store) => store.put(saved, id));

const lockOf = (id: string): string => `kubetaint.${id}`;

/** Keeps a record from being dropped for as long as this page is open. */
export function holdRecord(id: string): void {
  navigator.locks?.request(lockOf(id), { mode: "shared" }, () => new Promise(() => {})).catch(() => {});
}

/** Oldest first. */
export async function unheldIds(): Promise<string[]> {
  const held = (await navigator.locks?.query())?.held?.map(({ name }) => name) ?? [];
  const ids = await transact("readonly", (store) => store.getAllKeys());
  return ids.map(String).filter((id) => !held.includes(lockOf(id)));
}

export const deleteRecord = (id: string): Promise<unknown> => transact("readwrite", (store) => store.delete(id));
