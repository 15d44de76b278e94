import { html, render } from "lit";
import { download } from "../download.js";
import { inPart, prose } from "../more.js";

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
  /** Texts to read first, by their headings. */
  excerpts?: Record<string, string>;
  /** With a file name, the text can be downloaded too. */
  file?: string;
}

const LINES_AT_FIRST = 2000;

const excerpt = ([heading, text]: [string, string]): unknown =>
  html`<h3>${heading}</h3>
    <pre role="group" aria-label=${heading} tabindex="0">${inPart(text.split("\n"), LINES_AT_FIRST, (lines, more) => html`${lines.join("\n")} ${more}`)}</pre>`;

/** Shows a text, selected and ready to be copied by hand. */
export function showText({ title, notes, text, excerpts = {}, file }: TextDialog): void {
  const dialog = Object.assign(document.createElement("dialog"), { className: "text-dialog", ariaLabel: title });
  const select = (): void => {
    const box = dialog.querySelector("textarea");
    box?.focus({ preventScroll: true });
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
        ${notes.map((note) => html`<p>${prose(note)}</p>`)}
        ${Object.entries(excerpts).map(excerpt)}
        ${fits ? html`<textarea readonly aria-label=${title} rows=${file ? 10 : 2} .value=${text}></textarea>` : ""}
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
