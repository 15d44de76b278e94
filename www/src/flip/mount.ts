import { applyEdit } from "../edit/apply.js";
import { messageOf, type Page } from "../page.js";

/** Turns each flip in the table into an edit of the text. */
export function mountFlip(page: Page): void {
  const worker = page.engine.remote<typeof import("./flip.worker.js")>("flip");
  let last: Promise<void> = Promise.resolve();

  page.view.addEventListener("kubetaint-flip", ({ detail: flip }) => {
    const subject = `${flip.condition} of ${flip.target.name}`;
    const told = (place: string) => `${subject} is now ${flip.status} (${place}).`;
    last = last
      .then(() => applyEdit(page, (sources) => worker.flip({ sources, flip }), told))
      .catch((error) => page.say(`${subject} cannot be flipped: ${messageOf(error)}.`, { problem: true }));
  });
}
