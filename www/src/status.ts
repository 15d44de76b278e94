const SHOWN_MS = 5000;

interface MessageOptions {
  /** It stays until it is dismissed or replaced. */
  problem?: boolean;
  action?: { label: string; run: () => void };
}

/** Shows one message, in place of the last. An empty one clears it. */
export type Say = (message: string, options?: MessageOptions) => void;

/** `line` is a polite live region. */
export function statusLine(line: HTMLElement): Say {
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
  return (message, { problem = false, action } = {}) => {
    clearTimeout(timer);
    clear();
    if (message === "") return;
    line.classList.toggle("problem", problem);
    const text = document.createElement("p");
    const code = (textContent: string) => Object.assign(document.createElement("code"), { textContent });
    text.append(...message.split(/`([^`]+)`/).map((part, at) => (at % 2 ? code(part) : part)));
    line.append(text);
    if (action) line.append(button(action.label, action.run));
    if (problem) line.append(button("Dismiss"));
    else clearLater();
  };
}
