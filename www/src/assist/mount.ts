import { find, type Page } from "../page.js";
import { FILES } from "../store.js";

/** Completion and help load when the pointer or the focus first reaches an editor. */
export function mountAssist(page: Page): void {
  const waiting = new AbortController();
  async function load(): Promise<void> {
    waiting.abort();
    // The editors work without it.
    const loaded = await import("./extension.js").catch(() => undefined);
    if (loaded) for (const file of FILES) page.editors[file].extend(loaded.assistance(page, file));
  }
  for (const type of ["focusin", "pointermove"])
    find(".inputs").addEventListener(type, load, { signal: waiting.signal });
}
