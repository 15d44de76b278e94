import { isTriedExample } from "../examples/works.js";
import type { Page } from "../page.js";
import type { State } from "../store.js";

/** It outlasts the status line's Undo, and any number of examples tried in a row. */
export const replaced: {
  /** The user's own work, as it was before it was last replaced. */
  earlier?: State | undefined;
  /** What was put in its place. Until that is edited, it is not worth keeping. */
  by?: State | undefined;
} = {};

const WORK = ["documents", "switches", "before", "outage"] as const;

export const isOwnWork = (state: State): boolean => WORK.some((field) => state[field] !== replaced.by?.[field]);

/** Trying out an example must not cost the work that it replaced. */
function worthKeeping(state: State, earlier: State | undefined): State | undefined {
  if (!isOwnWork(state)) return earlier;
  return earlier && isTriedExample(state) && !isTriedExample(earlier) ? earlier : state;
}

/** Puts other work on the page, and offers to undo that. */
export function replaceWork({ store, say }: Page, change: Partial<State>, message: string, problem = false): void {
  const previous = store.state;
  const { earlier, by } = replaced;
  replaced.earlier = worthKeeping(previous, earlier);
  replaced.by = change === earlier ? undefined : { ...previous, ...change };
  store.update(change);
  function undo(): void {
    Object.assign(replaced, { earlier: worthKeeping(store.state, earlier), by });
    store.update(previous);
  }
  say(message, { problem, action: { label: "Undo", run: undo } });
}
