import type { Page } from "../page.js";
import { addTab } from "../tabs.js";

export function mountOutage(page: Page): void {
  const { store, view } = page;
  addTab(page, "Outage", () => import("./panel.js"));
  view.offers = [...view.offers, "what-if"];
  view.addEventListener("kubetaint-what-if", ({ detail }) => ask("down", detail.name));
  view.addEventListener("kubetaint-drain", ({ detail }) => ask("drain", detail.name));

  function ask(type: "down" | "drain", name: string): void {
    store.update({ incidents: [{ type, targets: { names: [name] } }], tab: "Outage" });
    // The button that was pressed is gone with its tab.
    const panel = view.querySelector<HTMLElement>('section[slot="Outage"]');
    if (panel) panel.tabIndex = -1;
    requestAnimationFrame(() => {
      panel?.focus({ preventScroll: true });
      // Where the page scrolls, a long table has left it far below the answer.
      if (view.getBoundingClientRect().top < 0) view.scrollIntoView({ block: "start" });
    });
  }
}
