import type { KubetaintView } from "kubetaint/element";
import type { Editor } from "./editor/editor.js";
import type { Engine } from "./engine/client.js";
import type { Say } from "./status.js";
import type { File, Store } from "./store.js";

/** What each feature's `mount` function is given. */
export interface Page {
  store: Store;
  editors: Record<File, Editor>;
  engine: Engine;
  view: KubetaintView;
  /** In the masthead. A feature appends its controls. */
  toolbar: HTMLElement;
  say: Say;
}

export function find<Found extends HTMLElement>(selector: string): Found {
  const element = document.querySelector<Found>(selector);
  if (!element) throw new Error(`the page has no ${selector}`);
  return element;
}

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));
