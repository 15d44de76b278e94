import { proseElement } from "./more.js";
import type { Store } from "./store.js";

const SHOWN_MS = 5000;

interface MessageOptions {
  /** It stays until it is dismissed or replaced. */
  problem?: boolean;
  action?: { label: string; run: () => void };
}

/** Shows one message, in place of the last. An empty one clears it. */
export type Say = (message: string, options?: MessageOptions) => void;

/** `line` is a polite live region. */
export function statusLine(line: HTMLElement, store: Store): Say {
  let timer: ReturnType<typeof setTimeout> | undefined;
  const clear = (): void => line.replaceChildren();
  const clearLater = (): void => {
    timer = setTimeout(() => (line.matches(":hover, :focus-within") ? clearLater() : clear()), SHOWN_MS);
  };
  const button = (label: string, run?: () => void): HTMLElement => {
    const element = Object.assign(document.createElement("button"), { className: "button", textContent: label });
    element.addEventListener("click", () => {
      clear();
      run?.();
    });
    return element;
  };
  document.addEventListener("keydown", ({ key }) => key === "Escape" && clear());
  store.beforeReplacement(clear);
  // After a further edit, there is no undoing the one that it tells of.
  store.subscribe(({ documents }, old) => documents !== old.documents && line.querySelector("[name=action]")?.remove());
  return (message, { problem = false, action } = {}) => {
    clearTimeout(timer);
    clear();
    if (message === "") return;
    line.classList.toggle("problem", problem);
    line.append(proseElement("p", message));
    if (action) line.append(Object.assign(button(action.label, action.run), { name: "action" }));
    if (problem) line.append(button("Dismiss"));
    else clearLater();
  };
}
