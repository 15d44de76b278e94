import "./panel.css";
import type { Diagnostic } from "kubetaint";
import { html, nothing, render, type TemplateResult } from "lit";
import { counted, formatCount } from "../../../pkg/src/wording/counts.js";
import type { Cell, Row } from "../../../pkg/src/wording/sections.js";
import { toInput, toText } from "../documents.js";
import type { Page } from "../page.js";
import { toOptions } from "../store.js";
import type { Refresh } from "../tabs.js";
import { loadWitness } from "../witness/mount.js";
import type { Comparison, ShownSection } from "./compare.worker.js";

const MAX_ERRORS = 3;
/** Laying out more would stall the page. */
const MAX_SHOWN = 100_000;

/** A document with an error takes no part, which looks like a deletion or an addition. */
function caveat(errors: Diagnostic[]): TemplateResult {
  const side = (file: string) => {
    const own = errors.filter((error) => (error.file ?? "Policies") === file);
    const item = ({ line, message }: Diagnostic) =>
      html`<li><b>${file}${line ? `, line ${line}` : ""}:</b> ${message}</li>`;
    const rest = own.length - MAX_ERRORS;
    return [
      ...own.slice(0, MAX_ERRORS).map(item),
      rest > 0 ? html`<li>and ${formatCount(rest)} more in ${file}</li>` : nothing,
    ];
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
  const rest = before.length - MAX_SHOWN;
  return html`<details>
    <summary>Before text</summary>
    <pre role="group" aria-label="Before text" tabindex="0">${before.slice(0, MAX_SHOWN) || "(empty)"}</pre>
    ${rest > 0 ? html`<p>and ${counted(rest, "more character")}</p>` : nothing}
  </details>`;
}

export function mountPanel(page: Page, panel: HTMLElement): Refresh {
  const { store, engine, editors, say } = page;
  const { compare } = engine.remote<typeof import("./compare.worker.js")>("compare");
  const present = () => store.state.documents.Policies.toString();
  panel.classList.add("compare");

  function keep(): void {
    const { before } = store.state;
    if (before === present()) return;
    store.update({ before: present() });
    say("Kept the present policies as “before”.", { action: { label: "Undo", run: () => store.update({ before }) } });
  }

  function goBack(): void {
    const { before, documents } = store.state;
    if (before === undefined || before === present()) return;
    store.update({ documents: { ...documents, Policies: toText(before) } });
    say("Policies is back to “before”.", { action: editors.Policies.undoAction() });
  }

  function row({ cells, example }: Row): TemplateResult {
    const load =
      example &&
      html`<button class="button" aria-label="Load a cluster that shows ${example.shows}"
        @click=${() => loadWitness(page, example.witness, example.shows)}>Load</button>`;
    const column = (cell: Cell, at: number) =>
      html`<td data-style=${styleOf(cell)}>${breakable(cell.text)} ${at === cells.length - 1 ? load : nothing}</td>`;
    return html`<tr>${cells.map(column)}</tr>`;
  }

  const table = ({ title, header, rows, leftOut }: ShownSection) => html`<div>
    <h2>${title}</h2>
    <table aria-label=${title}>
      <thead><tr>${header.map((heading) => html`<th scope="col">${heading}</th>`)}</tr></thead>
      <tbody>${rows.map(row)}</tbody>
    </table>
    ${leftOut > 0 ? html`<p>and ${formatCount(leftOut)} more</p>` : nothing}
  </div>`;

  function whole({ verdict, errors, sections }: Comparison, before: string, isSame: boolean): TemplateResult {
    const start = html`<p>The present policies are kept as “before”. Edit Policies, or paste a new version, to see what the change does.</p>`;
    const off = html`<p>The Failover feature gate is off, so no policy runs on either side.</p>`;
    return html`
      <div class="compare-verdict">
        ${isSame ? start : verdict.map((sentence) => html`<p><b>${sentence}</b></p>`)}
        ${store.state.switches.failover ? nothing : off}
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
    const { documents, switches, before } = store.state;
    if (before === undefined) return store.update({ before: present() });
    const [clusters = "", policies = ""] = toInput(documents).map(({ text }) => text);
    const comparison = await compare({ clusters, before, policies, options: toOptions(switches) }, signal);
    render(whole(comparison, before, before === policies), panel);
  };
}
