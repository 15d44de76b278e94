// The editor of the outage's steps.

import type { Ref } from "kubetaint";
import { formatWorkload } from "kubetaint/wording";
import { html, nothing, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import type { OutageStep } from "../store.js";
import { clock, LATEST_STEP, readTime } from "./clock.js";
import { namer } from "./model.js";

/** A narrow list would cut off the end of a name, which is what tells nodes apart. */
const LONG_NAME = /^(.{8}).{4,}(.{26})$/;
const STATUSES = ["True", "False", "Unknown", "absent"] as const;
const NEXT_STEP_AFTER = 60;

/** With more targets than this, a name is typed and not picked. */
const MOST_CHOICES = 100;

export interface StepEditorProps {
  steps: readonly OutageStep[];
  targets: Ref[];
  conditionTypes: string[];
  isSuggested: boolean;
  change(steps: readonly OutageStep[]): void;
  refuse(message: string): void;
}

type Field = HTMLInputElement | HTMLSelectElement;

/** It undoes the last step, or else starts an outage. */
function nextStep(steps: readonly OutageStep[], fallback: Ref): OutageStep {
  const { target = fallback, condition = "Ready", status = "True" } = steps.at(-1) ?? {};
  const at = Math.min(LATEST_STEP, Math.max(0, ...steps.map((step) => step.at)) + NEXT_STEP_AFTER);
  return { at, target, condition, status: status === "True" ? "False" : "True" };
}

export function stepEditor(props: StepEditorProps): TemplateResult {
  const { steps, targets, conditionTypes, isSuggested, change, refuse } = props;
  const nameOf = namer(targets);
  const labels = new Set(targets.map(formatWorkload));
  const isPicked = targets.length <= MOST_CHOICES;

  function row(step: OutageStep, index: number): TemplateResult {
    const of = `of step ${index + 1}`;
    const isGone = !labels.has(formatWorkload(step.target));
    const name = isGone ? step.target.name : nameOf(step.target);
    /** `read` gives the change, or why there is none. */
    const edit = (shown: string, read: (text: string) => Partial<OutageStep> | string) => (event: Event) => {
      const field = event.target as Field;
      const edited = read(field.value.trim());
      field.value = shown;
      if (typeof edited === "string") refuse(edited);
      else change(steps.map((other) => (other === step ? { ...step, ...edited } : other)));
    };
    const onTime = edit(clock(step.at), (text) => {
      const at = readTime(text);
      return typeof at === "string" ? at : { at };
    });
    const onTarget = edit(isPicked ? formatWorkload(step.target) : name, (text) => {
      const target = targets.find((other) => formatWorkload(other) === text || nameOf(other) === text);
      return target ? { target } : `The input has no cluster or node “${text}”.`;
    });
    const onCondition = edit(step.condition, (condition) =>
      /^\S+$/.test(condition) ? { condition } : "A condition's type is one word, such as Ready.",
    );
    const onStatus = edit(step.status, (status) => ({ status: status as OutageStep["status"] }));
    const remove = (event: Event) => {
      const form = (event.target as HTMLElement).closest(".steps");
      if (index === steps.length - 1) form?.querySelector<HTMLElement>(".add")?.focus();
      change(steps.filter((other) => other !== step));
    };
    const choice = (target: Ref, text: string) =>
      html`<option value=${formatWorkload(target)} .selected=${live(formatWorkload(target) === formatWorkload(step.target))}>${text.replace(LONG_NAME, "$1…$2")}</option>`;

    return html`<li class="step">
      <input aria-label="Time ${of}" autocomplete="off" .value=${clock(step.at)} @change=${onTime} />
      ${
        isPicked
          ? html`<select aria-label="Target ${of}" aria-invalid=${isGone} @change=${onTarget}>
              ${isGone ? choice(step.target, name) : nothing} ${targets.map((target) => choice(target, nameOf(target)))}
            </select>`
          : html`<input aria-label="Target ${of}" aria-invalid=${isGone} list="timeline-targets" spellcheck="false" .value=${name} @change=${onTarget} />`
      }
      <input aria-label="Condition ${of}" list="timeline-conditions" spellcheck="false" .value=${step.condition} @change=${onCondition} />
      <select aria-label="Status ${of}" @change=${onStatus}>
        ${STATUSES.map((status) => html`<option .selected=${live(status === step.status)}>${status}</option>`)}
      </select>
      <button class="remove" aria-label="Remove step ${index + 1}" title="Remove" @click=${remove}>✕</button>
      ${isGone ? html`<p class="skipped warning">Skipped: the input has no ${step.target.kind.toLowerCase()} ${name}.</p>` : nothing}
    </li>`;
  }

  function follow(event: Event): void {
    (event.target as HTMLElement).closest(".steps")?.querySelector<HTMLElement>(".add")?.focus();
    change([]);
  }

  const [first] = targets;
  const suggestions = isPicked ? [] : targets.slice(0, MOST_CHOICES).map(nameOf);
  return html`<div class="steps">
    <ol aria-label="Steps">${steps.map(row)}</ol>
    <p class="adding">
      <button class="button add" ?disabled=${!first} @click=${() => first && change([...steps, nextStep(steps, first)])}>Add step</button>
      ${isSuggested ? nothing : html`<button class="more" @click=${follow}>Follow the incident</button>`}
    </p>
    <datalist id="timeline-conditions">${conditionTypes.map((type) => html`<option value=${type}></option>`)}</datalist>
    <datalist id="timeline-targets">${suggestions.map((name) => html`<option value=${name}></option>`)}</datalist>
  </div>`;
}
