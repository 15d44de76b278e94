import { optionsOf } from "../documents.js";
import { applyEdit } from "../edit/apply.js";
import { messageOf, type Page } from "../page.js";

/** Turns a remedy into an edit of the text. */
export function mountRemedy(page: Page): void {
  const { store, engine, view, say } = page;
  const worker = engine.remote<typeof import("./remedy.worker.js")>("remedy");
  view.offers = [...view.offers, "remedy"];
  view.addEventListener("kubetaint-remedy", ({ detail: { workload, target } }) => {
    // The button goes with the remedy.
    view.tabIndex = -1;
    view.focus({ preventScroll: true });
    applyEdit(
      page,
      (sources) => worker.remedy({ sources, options: optionsOf(store.state), workload, target }),
      (place) => `${workload.name} now tolerates that on ${target} (${place}).`,
    ).catch((error) => say(`The toleration cannot be added: ${messageOf(error)}.`, { problem: true }));
  });
}
