import type { Page } from "../page.js";
import type { State } from "../store.js";

/** The user's own work as it was before the latest run of replacements, and what the last of those put there. */
let displaced: State | undefined;
let placed: State | undefined;

const WORK = ["documents", "switches", "before", "outage"] as const;

/** Puts other work on the page, and offers to undo that. */
export function replaceWork({ store, say }: Page, change: Partial<State>, message: string, problem = false): void {
  const previous = store.state;
  if (WORK.some((field) => previous[field] !== placed?.[field])) displaced = previous;
  store.update(change);
  placed = store.state;
  say(message, { problem, action: { label: "Undo", run: () => store.update(previous) } });
}

/** Outlasts the status line's Undo, and any number of examples tried in a row. */
export const displacedWork = (): State | undefined => displaced;
