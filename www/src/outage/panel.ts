import "./panel.css";
import type { AppOutcome, AppRemedy, Incident, Suggestion, Targets, WhatIf, WhatIfEach } from "kubetaint";
import { appVerdict, counted, drainVerdict, toneOf } from "kubetaint/wording";
import { html, nothing, render, type TemplateResult } from "lit";
import { isSame } from "../data.js";
import { joinDocuments, optionsOf, toInput } from "../documents.js";
import { applyEdit } from "../edit/apply.js";
import { prose } from "../more.js";
import { messageOf, type Page } from "../page.js";
import { refusals } from "../refusals.js";
import { FAILOVER_ON } from "../store.js";
import type { Refresh } from "../tabs.js";
import { mountTimeline } from "../timeline/panel.js";
import { picture } from "./flows.js";
import type { Rehearsal } from "./outage.worker.js";
import { questionForm } from "./question.js";
import { type Domain, singlePoints } from "./single-points.js";

const sentence = (phrase: string): string => `${phrase.charAt(0).toUpperCase()}${phrase.slice(1).replace(/\.$/, "")}.`;

/** What has a place in the text is under Diagnostics. */
function remarks({ diagnostics }: WhatIf): TemplateResult[] {
  const errors = refusals(diagnostics).filter(({ file }) => file).length;
  const unplaced = diagnostics.filter(
    ({ file, severity, code }) => !file && (severity !== "info" || code === "zone-disruption"),
  );
  const texts = [
    ...(errors > 0 ? [`the input has ${counted(errors, "error")}, and what cannot be read takes no part`] : []),
    ...unplaced.map(({ message }) => message),
  ];
  return texts.map((text) => html`<p class="unchecked">${prose(sentence(text))}</p>`);
}

export function mountPanel(page: Page, panel: HTMLElement): Refresh {
  const { store, engine } = page;
  const worker = engine.remote<typeof import("./outage.worker.js")>("outage");
  const editor = engine.remote<typeof import("../edit/changes.worker.js")>("changes");
  const [top, bottom] = [document.createElement("div"), document.createElement("div")];
  top.className = "outage";
  panel.append(top, bottom);
  const play = mountTimeline(page, bottom);
  let shown: Rehearsal | undefined;
  /** Set while the single points of failure are listed. */
  let by: Domain | undefined;
  let points: { by: Domain; result: WhatIfEach } | undefined;

  /** The text on which the incidents were last picked here. */
  let pickedOn: unknown;
  /** Why a remedy cannot be applied to the text, by its changes. One that can has an empty reason. */
  let hindrances = new Map<string, string>();

  function change(incidents: Incident[]): void {
    if (incidents.some((own) => own.type === "condition" && /\s/.test(own.condition))) {
      page.say("A condition's type is one word, such as Ready.", { problem: true });
      return;
    }
    pickedOn = store.state.documents;
    // A second press may come before the answer to this one, and must build on it.
    if (shown) shown = { ...shown, incidents };
    store.update({ incidents });
    draw();
  }

  function list(domain: Domain | undefined): void {
    by = domain;
    store.update({});
  }

  function suggestion({ summary, yaml }: Suggestion): TemplateResult {
    const switches = { ...store.state.switches, ...FAILOVER_ON };
    const isStock = !isSame(switches, store.state.switches);
    function add(): Promise<void> {
      // The button goes with the suggestion.
      top.querySelector<HTMLElement>("h2")?.focus();
      if (isStock) store.update({ switches });
      return applyEdit(
        page,
        async (sources) =>
          sources.map(({ file, text }) => ({ file, text: file === "Policies" ? joinDocuments(text, yaml) : text })),
        (place) => `Added the policy (${place})${isStock ? ", and turned its switches on" : ""}.`,
      );
    }
    const label = `Add it to Policies${isStock ? ", and turn those on" : ""}`;
    return html`<p>${prose(sentence(summary))} <button class="button" @click=${add}>${label}</button></p>`;
  }

  function action({ app }: AppOutcome, { changes, summary }: AppRemedy): (() => void) | string | undefined {
    const hindrance = hindrances.get(JSON.stringify(changes));
    if (hindrance !== "") return hindrance && `It cannot be applied here: ${hindrance}.`;
    return () => {
      top.querySelector<HTMLElement>("h2")?.focus();
      const told = (place: string) =>
        `Applied to ${app.name}: ${summary} (${place}). Any pods that this replaces are taken out.`;
      applyEdit(page, (sources) => editor.applyChanges({ sources, changes }), told).catch((error) =>
        page.say(`It cannot be applied: ${messageOf(error)}.`, { problem: true }),
      );
    };
  }

  function forms({ incidents, choices }: Rehearsal): unknown {
    const add = html`<button class="more" @click=${() => change([...incidents, { type: "down", targets: { names: [] } }])}>and also…</button>`;
    return incidents.map((incident, at) => {
      const remove = html`<button class="more" aria-label="Remove incident ${at + 1}" @click=${() => {
        top.querySelector<HTMLElement>("h2")?.focus();
        change(incidents.toSpliced(at, 1));
      }}>remove</button>`;
      const end = [incidents.length > 1 ? remove : nothing, at === incidents.length - 1 ? add : nothing];
      return questionForm(incident, choices, (own) => change(incidents.with(at, own)), at ? "and if" : "What if", end);
    });
  }

  const answer = (result: WhatIf) => html`
    <h2 aria-live="polite" tabindex="-1">${result.drain && drainVerdict(result.drain)} ${appVerdict(result.apps)}</h2>
    ${remarks(result)} ${picture(result.apps)} 
    <kubetaint-outcomes brief .result=${result} .action=${(...offer: Parameters<typeof action>) => action(...offer)}></kubetaint-outcomes>
    ${result.suggestions.map(suggestion)}`;

  function pointsPart({ choices }: Rehearsal): TemplateResult {
    const domains = (["zone", "region"] as const).filter((key) =>
      choices.domains.some((own) => own.startsWith(`${key}=`)),
    );
    const chip = (domain: Domain) =>
      html`<button class="button chip" aria-pressed=${domain === by} @click=${() => list(domain)}>each ${domain === "target" ? "cluster or node" : domain}</button>`;
    const pick = (targets: Targets) => {
      change([{ type: "down", targets }]);
      top.scrollIntoView({ block: "start" });
    };
    return html`<section aria-label="Single points of failure">
      <div class="outage-row">
        <button class="button opens" aria-expanded=${by !== undefined} @click=${() => list(by ? undefined : "target")}>Single points of failure</button>
        ${by && domains.length > 0 ? (["target", ...domains] as const).map(chip) : nothing}
      </div>
      ${points ? singlePoints(points.result, points.by, pick) : nothing}
    </section>`;
  }

  function contents(): TemplateResult {
    if (!shown?.incidents.length) {
      return html`<p class="empty">${shown ? "Paste clusters or nodes into Clusters to rehearse an outage on them." : "Rehearsing…"}</p>`;
    }
    return html`${forms(shown)}
      ${shown.result ? answer(shown.result) : html`<h2 aria-live="polite">Pick where it happens.</h2>`} ${pointsPart(shown)}`;
  }

  const draw = (): unknown => render(contents(), top);
  draw();

  return async (signal) => {
    const { state } = store;
    const [sources, options, isFresh] = [toInput(state.documents), optionsOf(state), pickedOn === state.documents];
    const question = { sources, options, chosen: state.incidents, steps: state.outage, isFresh };
    shown = await worker.rehearse(question, signal);
    draw();
    points = by && { by, result: await worker.eachDown({ ...question, by }, signal) };
    draw();
    await play(shown.timeline, signal);
    const { apps = [], drain = [] } = shown.result ?? {};
    if (
      apps.every((app) => toneOf(app) !== "bad" && toneOf(app) !== "notable") &&
      drain.every(({ left }) => left.length === 0)
    )
      return;
    const result = await worker.prescribe({ ...question, incidents: shown.incidents }, signal);
    const all = result.apps.flatMap(({ remedies = [] }) => remedies.map(({ changes }) => changes));
    [hindrances, shown] = [await editor.hindrances({ sources, all }, signal), { ...shown, result }];
    draw();
  };
}
