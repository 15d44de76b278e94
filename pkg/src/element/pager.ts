import { html, nothing, type TemplateResult } from "lit";
import { formatCount } from "../wording/counts.js";

interface Paging {
  label: string;
  size: number;
  /** From 0. Past the end, it is the last. */
  page: number;
  turnTo: (page: number) => void;
}

/** Paging bounds the cost of a redraw, and keeps a real table for screen readers. */
export function paged<Item>(
  all: Item[],
  { label, size, page: wanted, turnTo }: Paging,
): { items: Item[]; pager: TemplateResult | typeof nothing } {
  const lastPage = Math.max(0, Math.ceil(all.length / size) - 1);
  if (lastPage === 0) return { items: all, pager: nothing };
  const page = Math.min(wanted, lastPage);
  const items = all.slice(page * size, (page + 1) * size);
  // A disabled button would drop the keyboard's focus at either end.
  const turn = (text: string, to: number): TemplateResult => {
    const possible = to >= 0 && to <= lastPage;
    return html`<button class="action" aria-disabled=${!possible} @click=${() => possible && turnTo(to)}>${text}</button>`;
  };
  const pager = html`<nav class="bar pages" aria-label=${label}>
    <p role="status">${formatCount(page * size + 1)}–${formatCount(page * size + items.length)} of ${formatCount(all.length)}</p>
    ${turn("Previous", page - 1)} ${turn("Next", page + 1)}
  </nav>`;
  return { items, pager };
}
