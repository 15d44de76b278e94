import { html, render } from "lit";
import { download } from "../download.js";

/** A text box is slow to lay out more. The buttons give all of it. */
const MAX_SHOWN = 200_000;

/** Whether the browser let the text onto the clipboard. */
export async function copy(text: string): Promise<boolean> {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    return false;
  }
}

interface TextDialog {
  title: string;
  notes: string[];
  text: string;
  /** With a file name, the text can be downloaded too. */
  file?: string;
}

/** Shows a text, selected and ready to be copied by hand. */
export function showText({ title, notes, text, file }: TextDialog): void {
  const dialog = Object.assign(document.createElement("dialog"), { className: "text-dialog", ariaLabel: title });
  const select = (): void => {
    const box = dialog.querySelector("textarea");
    box?.focus();
    box?.select();
    box?.scrollTo(0, 0);
  };
  const tryCopy = async (): Promise<void> => {
    const isCopied = await copy(text);
    draw(isCopied ? "Copied." : "The browser refused the clipboard. Press Ctrl+C or ⌘C.");
    if (!isCopied) select();
  };
  const fits = text.length <= MAX_SHOWN;
  const draw = (outcome: string): unknown =>
    render(
      html`<h2>${title}</h2>
        ${fits ? html`<textarea readonly aria-label=${title} rows=${file ? 10 : 3} .value=${text}></textarea>` : ""}
        ${notes.map((note) => html`<p>${note}</p>`)}
        <div>
          <span aria-live="polite">${outcome}</span>
          ${file ? html`<button class="button" @click=${() => download(file, text)}>Download</button>` : ""}
          ${fits ? html`<button class="button" @click=${tryCopy}>Copy</button>` : ""}
          <button class="button" @click=${() => dialog.close()}>Close</button>
        </div>`,
      dialog,
    );
  draw(fits ? "" : "It is too long to show.");
  dialog.addEventListener("close", () => dialog.remove());
  document.body.append(dialog);
  dialog.showModal();
  select();
}
