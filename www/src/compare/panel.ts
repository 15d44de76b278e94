import "./panel.css";
import type { Diagnostic } from "kubetaint";
import { type Cell, counted, type Row, type Section } from "kubetaint/wording";
import { html, nothing, render, type TemplateResult } from "lit";
import { optionsOf, placeOf, toInput, toText } from "../documents.js";
import { isExampleText, OPENING } from "../examples/works.js";
import { inPart, prose } from "../more.js";
import type { Page } from "../page.js";
import type { Refresh } from "../tabs.js";
import { loadWitness } from "../witness/mount.js";
import type { Comparison } from "./compare.worker.js";

const MAX_ERRORS = 3;
const MAX_NAMES = 4;
const MAX_ROWS = 100;
const MAX_LINES = 2000;

/** A document with an error takes no part, which looks like a deletion or an addition. */
function caveat(errors: Diagnostic[]): TemplateResult {
  const item = (error: Diagnostic) => html`<li><b>${placeOf(error)}</b> ${prose(error.message)}</li>`;
  const side = (file: string) => {
    const own = errors.filter((error) => (error.file ?? "Policies") === file);
    return inPart(
      own,
      MAX_ERRORS,
      (shown, more) => html`${shown.map(item)}${more === nothing ? more : html`<li>${more}</li>`}`,
    );
  };
  return html`<div class="compare-errors">
    <p>
      The input has ${counted(errors.length, "error")}, so this may not be the whole change. A document that is refused
      looks as if it were not there.
    </p>
    <ul>${["Before", "Policies", "Clusters"].map(side)}</ul>
  </div>`;
}

/** In a narrow column, a name breaks at its slash or colon. */
const breakable = (text: string) => text.split(/(?<=[/:])/).map((part) => html`${part}<wbr />`);

function styleOf(cell: Cell) {
  if (cell.type === "phrase") return cell.tone ?? nothing;
  return cell.type === "taint" ? "code" : nothing;
}

function beforeText(before: string): TemplateResult {
  const lines = inPart((before || "(empty)").split("\n"), MAX_LINES, (shown, more) => html`${shown.join("\n")}${more}`);
  return html`<details>
    <summary>Before text</summary>
    <pre role="group" aria-label="Before text" tabindex="0">${lines}</pre>
  </details>`;
}

const names = ({ text }: Cell): unknown =>
  inPart(text.split("\n"), MAX_NAMES, (shown, more) => html`${breakable(shown.join(", "))} ${more}`);

export function mountPanel(page: Page, panel: HTMLElement): Refresh {
  const { store, engine, editors, say } = page;
  const { compare, hasSameObjects, isOtherWork } = engine.remote<typeof import("./compare.worker.js")>("compare");
  const present = () => store.state.documents.Policies.toString();
  panel.classList.add("compare");

  function keep(): void {
    const { before } = store.state;
    if (before === present()) return;
    store.announceReplacement();
    store.update({ before: present() });
    say("Kept the present policies as “before”.", { action: { label: "Undo", run: () => store.update({ before }) } });
  }

  function goBack(): void {
    const { before, documents } = store.state;
    if (before === undefined || before === present()) return;
    store.announceReplacement();
    store.update({ documents: { ...documents, Policies: toText(before) } });
    say("Policies is back to “before”.", { action: editors.Policies.undoAction() });
  }

  function row({ cells, example }: Row): TemplateResult {
    const load =
      example &&
      html`<button class="button" aria-label="Load a cluster that shows ${example.shows}"
        @click=${() => loadWitness(page, example.witness, example.shows)}>Load</button>`;
    const column = (cell: Cell, at: number) =>
      html`<td data-style=${styleOf(cell)}>${names(cell)} ${at === cells.length - 1 ? load : nothing}</td>`;
    return html`<tr>${cells.map(column)}</tr>`;
  }

  const table = ({ title, header, rows }: Section) =>
    inPart(
      rows,
      MAX_ROWS,
      (shown, more) => html`<div>
        <h2>${title}</h2>
        <table aria-label=${title}>
          <thead><tr>${header.map((heading) => html`<th scope="col">${heading}</th>`)}</tr></thead>
          <tbody>${shown.map(row)}</tbody>
        </table>
        ${more}
      </div>`,
    );

  function whole(
    { verdict, errors, sections, isSwitchedOff }: Comparison,
    before: string,
    isSame: boolean,
  ): TemplateResult {
    const start = html`<p>The present policies are kept as “before”. Edit Policies, or paste a new version, to see what the change does.</p>`;
    const off = html`<p>The Failover feature gate is off, so no policy runs on either side.</p>`;
    return html`
      <div class="compare-verdict">
        ${isSame ? start : verdict.map((sentence) => html`<p><b>${sentence}</b></p>`)}
        ${isSwitchedOff ? off : nothing}
      </div>
      <div class="compare-before">
        <button class="button" aria-disabled=${isSame} @click=${keep}>Keep the present as before</button>
        <button class="button" aria-disabled=${isSame} @click=${goBack}>Go back to before</button>
        ${beforeText(before)}
      </div>
      ${errors.length > 0 ? caveat(errors) : nothing}
      ${sections.map(table)}`;
  }

  return async (signal) => {
    const { documents, before } = store.state;
    if (before === undefined) return store.update({ before: present() });
    const [clusters = "", policies = ""] = toInput(documents).map(({ text }) => text);
    // Nobody wants their own policies held against those of an example.
    if (before !== policies && !isExampleText(policies) && (await isOtherWork({ before, policies }, signal))) {
      const isEditedOpening = !isExampleText(before) && (await hasSameObjects([before, OPENING.policies], signal));
      if (isEditedOpening) store.announceReplacement();
      if (isEditedOpening || isExampleText(before)) return store.update({ before: policies });
    }
    const comparison = await compare({ clusters, before, policies, options: optionsOf(store.state) }, signal);
    render(whole(comparison, before, before === policies), panel);
  };
}
