import type { SeenCondition } from "kubetaint";
import { css, html, nothing, type TemplateResult } from "lit";
import { repeat } from "lit/directives/repeat.js";
import type { Flip } from "./types.js";

const STATUSES = ["True", "False", "Unknown", "absent"] as const;
const ARROWS: Record<string, number> = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };

export type OnFlip = (condition: string, status: Flip["status"]) => void;

function onArrow(event: KeyboardEvent): void {
  const step = ARROWS[event.key];
  if (!step) return;
  event.preventDefault();
  const buttons = [...(event.currentTarget as HTMLElement).querySelectorAll("button")];
  const next = buttons.at((buttons.indexOf(event.target as HTMLButtonElement) + step) % buttons.length);
  next?.focus();
  next?.click();
}

/** Not native radios, which would show a choice that the host has yet to make, or refuses. */
function choices({ type, statuses }: SeenCondition, flip: OnFlip): TemplateResult {
  const seen = [...new Set(statuses)].join(", ");
  const current = statuses.length === 0 ? "absent" : STATUSES.slice(0, -1).find((status) => status === seen);
  return html`<li>
    <span>${type} ${current ? nothing : html`<small>is “${seen}”</small>`}</span>
    <div role="radiogroup" aria-label=${type} @keydown=${onArrow}>
      ${STATUSES.map(
        (status) =>
          html`<button role="radio" aria-checked=${status === current} tabindex=${status === (current ?? "True") ? 0 : -1} @click=${() => flip(type, status)}>${status}</button>`,
      )}
    </div>
  </li>`;
}

export function flipPanel(name: string, conditions: SeenCondition[], flip: OnFlip): TemplateResult {
  const items = repeat(
    conditions,
    ({ type }) => type,
    (condition) => choices(condition, flip),
  );
  return html`<ul class="flips" aria-label="Conditions of ${name}">${items}</ul>`;
}

export const flipStyles = css`
  .flips {
    display: grid; grid-template-columns: repeat(auto-fill, minmax(min(20.5rem, 100%), 1fr)); gap: 0.35rem 1.5rem;
    margin: 0 0.5rem 0.85rem 1.1rem; font-size: 0.8125rem; scroll-margin-bottom: 0.75rem;
  }
  .flips li { display: flex; flex-wrap: wrap; align-items: center; justify-content: space-between; gap: 0.15rem 0.4rem; }
  .flips div { display: flex; flex: none; margin-inline-start: auto; border: 1px solid var(--border); border-radius: 5px; background: var(--background); }
  .flips button { min-height: 1.5rem; padding: 0 0.4rem; border-radius: 4px; color: var(--muted); font-size: 0.75rem; }
  .flips button:hover { color: var(--accent); }
  .flips button[aria-checked="true"] { background: var(--accent); color: var(--background); }
  @media (forced-colors: active) { .flips [aria-checked="true"] { text-decoration: underline; } }
  @container (max-width: 36rem) {
    .flips { margin-inline: 0; }
    .flips button { padding: 0 0.35rem; }
    /* Clear of a message at the foot of the screen. */
    .flips { scroll-margin-bottom: 6rem; }
  }
`;
