import { html, render } from "lit";
import { find, type Page } from "../page.js";
import { FILES, type File } from "../store.js";

/** Gives each editor buttons to undo and redo. Outside any field, their keys work on the one that changed last. */
export function mountUndo({ store, editors, say }: Page): void {
  let last: File | undefined;

  function step(file: File, way: "undo" | "redo"): void {
    say("");
    editors[file][way]();
  }

  function draw(file: File): void {
    const button = (way: "undo" | "redo", label: string, sign: string) =>
      html`<button class="button" aria-label="${label} in ${file}" title=${label}
        aria-disabled=${editors[file].steps[way] === 0} @click=${() => step(file, way)}>${sign}</button>`;
    render([button("undo", "Undo", "↶"), button("redo", "Redo", "↷")], find(`#${file.toLowerCase()}-history`));
  }

  store.subscribe(({ documents }, previous) => {
    for (const file of FILES.filter((name) => documents[name] !== previous.documents[name])) {
      last = file;
      draw(file);
    }
  });
  FILES.forEach(draw);
  document.addEventListener("keydown", (event) => {
    const isUndo = (event.ctrlKey || event.metaKey) && event.key.toLowerCase() === "z";
    const isInField = (event.composedPath()[0] as Element).matches?.("input, textarea, [contenteditable], dialog *");
    if (!isUndo || isInField || !last) return;
    event.preventDefault();
    step(last, event.shiftKey ? "redo" : "undo");
  });
}
