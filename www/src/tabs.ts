import { messageOf, type Page } from "./page.js";

/**
 * Brings a panel up to date. It is called when the tab opens, and at each change of the store while it is open.
 * `signal` aborts when the tab closes or a newer call comes.
 */
export type Refresh = (signal: AbortSignal) => void | Promise<void>;

interface PanelModule {
  /** Runs once, when the tab first opens. */
  mountPanel(page: Page, panel: HTMLElement): Refresh;
}

/** Adds a result tab after the others. Its panel is `aria-busy` while it refreshes, and a failure shows above it. */
export function addTab(page: Page, name: string, load: () => Promise<PanelModule>): void {
  const { store, view } = page;
  const panel = Object.assign(document.createElement("section"), { slot: name, className: "panel", ariaLabel: name });
  const notice = Object.assign(document.createElement("p"), { slot: name, className: "notice", role: "alert" });
  view.append(notice, panel);
  view.tabs = [...view.tabs, name];

  let mounted: Promise<Refresh> | undefined;
  let abort: AbortController | undefined;

  async function follow(): Promise<void> {
    abort?.abort();
    if (store.state.tab !== name) return;
    abort = new AbortController();
    const { signal } = abort;
    panel.ariaBusy = "true";
    let failure = "";
    try {
      mounted ??= load().then(
        ({ mountPanel }) => mountPanel(page, panel),
        () => Promise.reject(new Error("its script did not load. Reload the page.")),
      );
      const refresh = await mounted;
      if (!signal.aborted) await refresh(signal);
    } catch (error) {
      failure = `${name} could not be shown: ${messageOf(error)}`;
    }
    if (signal.aborted) return;
    notice.textContent = failure;
    panel.ariaBusy = "false";
  }

  store.subscribe(follow);
  follow();
}
