import type { Page } from "../page.js";
import { toState } from "../saving/work.js";
import { replaceWork } from "../toolbar/replace.js";
import { fromFragment, isLink, type ParsedLink } from "./link.js";

export const readLink = async (): Promise<ParsedLink | undefined> =>
  isLink(location.hash) ? fromFragment(location.hash) : undefined;

/** Shows the link that the page was opened with, and any that follows. */
export function mountLinks(page: Page, first: ParsedLink | undefined): void {
  function show(link: ParsedLink | undefined): void {
    if (link && "problem" in link) page.say(`${link.problem} Your own work is unchanged.`, { problem: true });
    else if (link) {
      replaceWork(page, toState(link.work), "Opened a shared link.");
      // A reload must bring back later edits, and not the link.
      history.replaceState(null, "", location.pathname + location.search);
    }
  }
  show(first);
  addEventListener("hashchange", async () => show(await readLink()));
}
