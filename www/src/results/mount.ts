import type { Diagnostic } from "kubetaint";
import { optionsOf, toInput } from "../documents.js";
import type { Editor } from "../editor/editor.js";
import type { Page } from "../page.js";
import { FILES, type State } from "../store.js";

/** Feeds the view from the store, and takes its diagnostics to the editors. */
export function mountResults({ store, editors, engine, view }: Page): void {
  function follow(state: State, previous?: State): void {
    const { documents, switches, tab } = state;
    if (documents !== previous?.documents) view.input = toInput(documents);
    if (documents !== previous?.documents || switches !== previous.switches) view.options = optionsOf(state);
    view.tab = tab;
  }

  function editorOf(diagnostic: Diagnostic): Editor | undefined {
    const file = FILES.find((name) => name === diagnostic.file);
    return file && editors[file];
  }

  view.engine = engine.remote<typeof import("kubetaint/element/engine")>("view").answer;
  view.addEventListener("kubetaint-tab", ({ detail }) => store.update({ tab: detail }));
  view.addEventListener("kubetaint-reveal", ({ detail }) => editorOf(detail)?.reveal(detail));
  view.addEventListener("kubetaint-fix", ({ detail }) => editorOf(detail)?.fix(detail));
  view.addEventListener("kubetaint-results", ({ detail }) => {
    for (const file of FILES) editors[file].underline(detail.diagnostics.filter((found) => found.file === file));
  });
  store.subscribe(follow);
  follow(store.state);
}
