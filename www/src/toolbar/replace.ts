import type { Page } from "../page.js";
import type { State } from "../store.js";

/** Puts other work on the page, and offers to undo that. What was there goes to the recent work. */
export function replaceWork({ store, say }: Page, change: Partial<State>, message: string, problem = false): void {
  const previous = store.state;
  const put = (work: Partial<State>): void => {
    store.announceReplacement();
    store.update(work);
  };
  put(change);
  say(message, { problem, action: { label: "Undo", run: () => put(previous) } });
}
