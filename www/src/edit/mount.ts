import type { Flip } from "kubetaint/element";
import { optionsOf, type Sources, toInput } from "../documents.js";
import { messageOf, type Page } from "../page.js";
import { applyEdit } from "./apply.js";

/** Turns the view's flips and tolerations into edits of the text, and tells it where there can be none. */
export function mountEdits(page: Page): void {
  const { store, engine, view, say } = page;
  const { flip, tryFlip } = engine.remote<typeof import("../flip/flip.worker.js")>("flip");
  const { tolerate } = engine.remote<typeof import("./toleration.worker.js")>("toleration");
  let last: Promise<void> = Promise.resolve();

  function edit(make: (sources: Sources) => Promise<Sources>, done: string, failed: string): void {
    last = last
      .then(() => applyEdit(page, make, (place) => `${done} (${place}).`))
      .catch((error) => say(`${failed}: ${messageOf(error)}.`, { problem: true }));
  }

  view.offers = [...view.offers, "remedy"];
  view.whyNotEditable = async (subject) => {
    const question = { sources: toInput(store.state.documents), options: optionsOf(store.state) };
    const trial = "workload" in subject ? tolerate({ ...question, ...subject }) : tryFlip({ ...question, ...subject });
    return trial.then(
      () => undefined,
      (error) => `The text cannot be changed from here: ${messageOf(error)}.`,
    );
  };
  view.addEventListener("kubetaint-flip", ({ detail }: CustomEvent<Flip>) => {
    const subject = `${detail.condition} of ${detail.target.name}`;
    edit(
      (sources) => flip({ sources, flip: detail }),
      `${subject} is now ${detail.status}`,
      `${subject} cannot be flipped`,
    );
  });
  view.addEventListener("kubetaint-remedy", ({ detail }) => {
    // The button goes with the remedy.
    view.tabIndex = -1;
    view.focus({ preventScroll: true });
    const done = `${detail.workload.name} now tolerates that on ${detail.target}`;
    edit(
      (sources) => tolerate({ sources, options: optionsOf(store.state), ...detail }),
      done,
      "The toleration cannot be added",
    );
  });
}
