import { html, render, type TemplateResult } from "lit";
import "./toolbar.css";

const MARGIN = 8;

export function addButton(toolbar: HTMLElement, label: string): HTMLButtonElement {
  return toolbar.appendChild(
    Object.assign(document.createElement("button"), { className: "button", textContent: label }),
  );
}

/** A button that opens a list of controls below it. `content` is drawn afresh each time. */
export function addMenu(toolbar: HTMLElement, label: string, content: () => unknown): HTMLButtonElement {
  const button = addButton(toolbar, label);
  const menu = Object.assign(document.createElement("div"), { className: "menu", popover: "auto" });
  Object.assign(menu, { role: "group", ariaLabel: label });
  toolbar.append(menu);
  button.classList.add("opens");
  button.popoverTargetElement = menu;

  menu.addEventListener("beforetoggle", ({ newState }) => {
    if (newState !== "open") return;
    render(content(), menu);
    const { bottom, left } = button.getBoundingClientRect();
    menu.style.setProperty("--top", `${bottom + MARGIN / 2}px`);
    menu.style.setProperty("--left", `${left}px`);
  });
  menu.addEventListener("click", ({ target }) => {
    if (!(target as Element).closest("button")) return;
    menu.hidePopover();
    button.focus();
  });
  menu.addEventListener("focusout", ({ relatedTarget }) => {
    if (relatedTarget instanceof Node && relatedTarget !== button && !menu.contains(relatedTarget)) menu.hidePopover();
  });
  for (const part of [button, menu] as HTMLElement[]) {
    part.addEventListener("keydown", (event) => {
      const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
      if (!step) return;
      event.preventDefault();
      menu.togglePopover(true);
      const controls = [...menu.querySelectorAll<HTMLElement>("button, input")];
      const at = controls.indexOf(event.target as HTMLElement);
      controls.at(at < 0 ? Math.min(step, 0) : (at + step) % controls.length)?.focus();
    });
  }
  return button;
}

export const item = (label: string, run: () => void): TemplateResult => html`<button @click=${run}>${label}</button>`;
