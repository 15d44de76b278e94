import { html } from "lit";
import type { Page } from "../page.js";
import { toState, type Work } from "../saving/work.js";
import { addMenu, item } from "../toolbar/menu.js";
import { replaced, replaceWork } from "../toolbar/replace.js";
import { EXAMPLES, type Example } from "./list.js";
import { OPENING } from "./opening.js";

const TEXTS = import.meta.glob<string>("./*/*.yaml", { query: "?raw", import: "default", eager: true });

function workOf({ id, switches, outage = [], tab = OPENING.tab }: Example): Work {
  const [clusters = "", policies = "", before] = ["clusters", "policies", "before"].map(
    (name) => TEXTS[`./${id}/${name}.yaml`],
  );
  return { clusters, policies, before, switches: { ...OPENING.switches, ...switches }, outage, tab };
}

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
