import { type Sources, toInput } from "../documents.js";
import { difference } from "../editor/difference.js";
import type { Page } from "../page.js";

/**
 * Has `edit` work out new texts, again if the user types meanwhile, and makes that change. `message` is given the
 * place, such as `Clusters, line 3`.
 */
export async function applyEdit(
  page: Page,
  edit: (sources: Sources) => Promise<Sources>,
  message: (place: string) => string,
): Promise<void> {
  const { documents } = page.store.state;
  const before = toInput(documents);
  const after = await edit(before);
  if (documents !== page.store.state.documents) return applyEdit(page, edit, message);
  const made = after.flatMap(({ file, text }, at) => {
    const [editor, old] = [page.editors[file], before[at]?.text ?? ""];
    return text === old
      ? []
      : { place: `${file}, line ${editor.edit(difference(old, text))}`, undo: editor.undoAction() };
  });
  if (made.length === 0) return;
  const run = () => made.map(({ undo }) => undo.run());
  page.say(message(made.map(({ place }) => place).join(" and ")), { action: { label: "Undo", run } });
}
