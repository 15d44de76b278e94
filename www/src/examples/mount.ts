import { html } from "lit";
import type { Page } from "../page.js";
import { toState } from "../saving/work.js";
import { addMenu, item } from "../toolbar/menu.js";
import { replaceWork } from "../toolbar/replace.js";
import { mountLeaving } from "./leaving.js";
import { EXAMPLES, type Example, STARTERS } from "./list.js";
import { workOf } from "./works.js";

export function mountExamples(page: Page): void {
  mountLeaving(page);
  const entry = (example: Example) =>
    item(example.title, () => replaceWork(page, toState(workOf(example)), `Loaded “${example.title}”.`));
  addMenu(page.toolbar, "Examples", () => html`${STARTERS.map(entry)}<p>Traps</p>${EXAMPLES.map(entry)}`);
}
