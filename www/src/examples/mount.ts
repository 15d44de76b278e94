import { html } from "lit";
import type { Page } from "../page.js";
import { toState, type Work } from "../saving/work.js";
import { addMenu, item } from "../toolbar/menu.js";
import { replaced, replaceWork } from "../toolbar/replace.js";
import { EXAMPLES } from "./list.js";
import { OPENING } from "./opening.js";
import { workOf } from "./works.js";

export function mountExamples(page: Page): void {
  const entry = (title: string, work: () => Work) =>
    item(title, () => replaceWork(page, toState(work()), `Loaded “${title}”.`));
  addMenu(page.toolbar, "Examples", () => {
    const own = replaced.earlier;
    return html`${entry("A small fleet", () => OPENING)}
      <p>Traps</p>
      ${EXAMPLES.map((example) => entry(example.title, () => workOf(example)))}
      ${own && html`<hr />${item("Back to your earlier work", () => replaceWork(page, own, "Your earlier work is back."))}`}`;
  });
}
