import type { Engine } from "../engine/client.js";
import { find } from "../page.js";
import type { File, Store } from "../store.js";
import { Editor } from "./editor.js";

/** Long enough that a half-typed word does not flash an error, short enough to feel live. */
const TYPING_PAUSE_MS = 120;
/** Handing megabytes to the worker takes this thread a while, so they wait for a longer pause. */
const CHARACTERS_PER_MS = 25_000;

/** Each editor and its document in the store follow one another. */
export function createEditors(store: Store, engine: Engine): Record<File, Editor> {
  function create(file: File, placeholder: string): Editor {
    const id = file.toLowerCase();
    const editor = new Editor({
      parent: find(`#${id}`),
      label: file,
      hint: `${id}-hint`,
      placeholder,
      text: store.state.documents[file],
      onChange: (text, { typed, replaces }) => {
        const documents = { ...store.state.documents, [file]: text };
        const length = documents.Clusters.length + documents.Policies.length;
        if (typed) engine.hold(TYPING_PAUSE_MS + length / CHARACTERS_PER_MS);
        if (replaces) store.announceReplacement();
        store.update({ documents });
      },
    });
    store.subscribe(({ documents }, previous) => {
      if (documents[file] !== previous.documents[file]) editor.show(store.state.documents[file]);
    });
    return editor;
  }
  return {
    Clusters: create("Clusters", "Paste clusters or nodes, as YAML or JSON"),
    Policies: create("Policies", "Paste ClusterTaintPolicy objects, and workloads"),
  };
}
