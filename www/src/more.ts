// A long list shows its start, and a button for the rest.

import { formatCount } from "kubetaint/wording";
import { html, nothing, render } from "lit";
import { AsyncDirective, directive } from "lit/async-directive.js";

/** Each press shows so many more. */
const STEP = 500;

type Draw = (count: number, button: unknown) => unknown;

class InPart extends AsyncDirective {
  #extra = 0;

  render(length: number, first: number, draw: Draw): unknown {
    const rest = length - first - this.#extra;
    const press = (): void => {
      this.#extra = rest > 0 ? this.#extra + STEP : 0;
      this.setValue(this.render(length, first, draw));
    };
    // The button stays when all is shown, and so keeps the focus.
    const label = rest > 0 ? `and ${formatCount(rest)} more` : "show fewer";
    return draw(
      first + this.#extra,
      length > first ? html`<button class="more" @click=${press}>${label}</button>` : nothing,
    );
  }
}

const part = directive(InPart);

/** `draw` is given the items to show, and the button to put after them, which may be nothing. */
export const inPart = <Item>(
  items: readonly Item[],
  first: number,
  draw: (shown: Item[], button: unknown) => unknown,
): unknown => part(items.length, first, (count, button) => draw(items.slice(0, count), button));

/** Such as `a, b and 3 more`. */
export const nameList = (names: readonly string[], first = 4): unknown =>
  inPart(names, first, (shown, button) => html`${shown.join(", ")} ${button}`);

/** The library's messages quote names between backticks. */
export const prose = (message: string): unknown[] =>
  message.split(/`([^`]+)`/).map((part, at) => (at % 2 ? html`<code>${part}</code>` : part));

/** The same as an element, for where Lit does not draw. */
export function proseElement(tag: string, message: string): HTMLElement {
  const element = document.createElement(tag);
  render(prose(message), element);
  return element;
}
