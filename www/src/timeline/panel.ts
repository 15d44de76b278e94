import { counted } from "kubetaint/wording";
import { html, nothing, render, type TemplateResult } from "lit";
import { guard } from "lit/directives/guard.js";
import { optionsOf, toInput } from "../documents.js";
import { download } from "../download.js";
import { inPart } from "../more.js";
import { messageOf, type Page } from "../page.js";
import type { OutageStep } from "../store.js";
import { chart } from "./chart.js";
import { clock, LATEST_STEP } from "./clock.js";
import type { Question, Timeline } from "./model.js";
import { stepEditor } from "./steps.js";
import { eventsOf, type TimelineEvent } from "./wording.js";
import "./timeline.css";
import "./chart.css";

const FILE_NAME = "outage.yaml";
const MOST_EVENTS = 500;
const NO_STEPS: OutageStep[] = [];

/** A link may bring any time. */
const onAxis = (step: OutageStep): OutageStep => ({ ...step, at: Math.min(LATEST_STEP, Math.round(step.at)) });

function remarks({ bareStatuses, errors, leftOut, assumesFailover }: Timeline): TemplateResult[] {
  const texts = [
    bareStatuses > 0 &&
      `Left out: ${counted(bareStatuses, "bare status", "bare statuses")}. A timeline needs whole objects, with a kind and a name.`,
    assumesFailover && "The timeline takes failover to be on. Say under Switches whether it is.",
    errors > 0 && `The input has ${counted(errors, "error")}. What cannot be read takes no part.`,
    leftOut > 0 && `Left out: evictions on ${counted(leftOut, "more target")}. Name a target in a step to see it.`,
  ];
  return texts.filter(Boolean).map((text) => html`<p class="aside warning">${text}</p>`);
}

function eventList(events: TimelineEvent[], start: string): TemplateResult {
  const list = (shown: TimelineEvent[], more: unknown) =>
    html`<ol aria-label="Events">${shown.map(({ at, text }) => html`<li><b>${clock(at)}</b> <span>${text}</span></li>`)}</ol>${more}`;
  return html`<details>
    <summary>Events</summary>
    <p class="aside">0:00 is ${start}.</p>
    ${inPart(events, MOST_EVENTS, list)}
  </details>`;
}

/** Halfway from the first step to what comes next, where there is most to see. */
function openingTime({ steps, end }: Timeline, events: TimelineEvent[]): number {
  const first = Math.min(end, ...steps.map(({ at }) => at));
  return Math.round((first + (events.find(({ at }) => at > first)?.at ?? end)) / 2);
}

/** What the timeline plays until the user writes steps of their own, and what there is to say about that. */
export interface Suggested {
  steps: readonly OutageStep[];
  notes: string[];
  /** The user has steps of their own for this input. */
  isOwn: boolean;
}

export function mountTimeline(
  { store, engine, say }: Page,
  panel: HTMLElement,
): (suggested: Suggested, signal: AbortSignal) => Promise<void> {
  const worker = engine.remote<typeof import("./timeline.worker.js")>("timeline");
  let shown: { timeline: Timeline; events: TimelineEvent[] } | undefined;
  let hasRefused = false;
  let chosenTime: number | undefined;
  let suggested: Suggested = { steps: [], notes: [], isOwn: false };
  const ownSteps = () => (suggested.isOwn ? store.state.outage : NO_STEPS);

  function question(): Question {
    const [{ documents }, outage] = [store.state, ownSteps()];
    const steps = (outage.length > 0 ? outage : suggested.steps).map(onAxis);
    return { sources: toInput(documents), options: optionsOf(store.state), steps };
  }

  async function save(): Promise<void> {
    try {
      download(FILE_NAME, await worker.scenario(question()));
      say(`Saved. Run it with: \`kubetaint test ${FILE_NAME}\``);
    } catch (error) {
      say(`The scenario cannot be saved: ${messageOf(error)}.`, { problem: true });
    }
  }

  function change(outage: readonly OutageStep[]): void {
    if (outage.length === 0) store.announceReplacement();
    if (hasRefused) say("");
    hasRefused = false;
    suggested = { ...suggested, isOwn: true };
    store.update({ outage });
    // The next edit may come before the answer to this one, and must build on it.
    draw();
  }

  function refuse(message: string): void {
    hasRefused = true;
    say(message, { problem: true });
  }

  function move(time: number): void {
    chosenTime = Math.max(0, time);
    draw();
  }

  function contents(timeline: Timeline, events: TimelineEvent[]): TemplateResult {
    const outage = ownSteps();
    const { targets, conditionTypes, histories, end, start } = timeline;
    const isSuggested = outage.length === 0;
    const steps = isSuggested ? timeline.steps : outage.map(onAxis);
    if (steps.length === 0 && targets.length === 0) return html`${remarks(timeline)}`;
    const time = Math.min(end, chosenTime ?? openingTime(timeline, events));
    const hasLanes = histories.length > 0;
    return html`<h2>Timeline</h2>
      ${(isSuggested ? suggested.notes : ["These are your own steps, whatever the incident above."]).map((note) => html`<p class="aside">${note}</p>`)}
      <div class="controls">
        ${guard([outage, timeline], () => stepEditor({ steps, targets, conditionTypes, isSuggested, change, refuse }))}
        <button class="button save" ?disabled=${!hasLanes} @click=${save}>Save scenario</button>
      </div>
      ${remarks(timeline)} ${hasLanes ? chart(timeline, events, { time, move }) : nothing}
      ${guard([events], () => (hasLanes ? eventList(events, start) : nothing))}`;
  }

  function draw(): void {
    const body = shown ? contents(shown.timeline, shown.events) : html`<p class="empty">Playing the outage…</p>`;
    render(html`<div class="timeline">${body}</div>`, panel);
  }

  return async (given, signal) => {
    suggested = given;
    draw();
    const timeline = await worker.timeline(question(), signal);
    shown = { timeline, events: eventsOf(timeline.histories) };
    draw();
  };
}
