import type { Flip } from "kubetaint/element";
import { toInput } from "../documents.js";
import type { Editor } from "../editor/editor.js";
import { messageOf, type Page } from "../page.js";

/** Turns each flip in the table into an edit of the text. */
export function mountFlip({ store, editors, engine, view, say }: Page): void {
  const worker = engine.remote<typeof import("./flip.worker.js")>("flip");
  let last: Promise<void> = Promise.resolve();
  let edited: Editor | undefined;

  async function apply(flip: Flip): Promise<void> {
    const { documents } = store.state;
    const edit = await worker.editFor({ sources: toInput(documents), flip });
    if (documents !== store.state.documents) return apply(flip);
    if (!edit) return;
    const editor = editors[edit.file];
    const line = editor.edit(edit.replacement);
    edited = editor;
    say(`${flip.condition} of ${flip.target.name} is now ${flip.status} (${edit.file}, line ${line}).`, {
      action: editor.undoAction(),
    });
  }

  view.addEventListener("kubetaint-flip", ({ detail }) => {
    last = last
      .then(() => apply(detail))
      .catch((error) => {
        say(`${detail.condition} of ${detail.target.name} cannot be flipped: ${messageOf(error)}.`, { problem: true });
      });
  });
  view.addEventListener("keydown", (event) => {
    const onFlip = (event.composedPath()[0] as Element).matches(".flips *");
    if (!onFlip || !(event.ctrlKey || event.metaKey) || event.key.toLowerCase() !== "z") return;
    event.preventDefault();
    say("");
    if (event.shiftKey) edited?.redo();
    else edited?.undo();
  });
}
