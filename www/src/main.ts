import { Text } from "@codemirror/state";
import type { Diagnostic } from "kubetaint";
import { Editor } from "./editor/editor.js";
import { followInput } from "./engine/follow.js";
import clusters from "./example/clusters.yaml?raw";
import policies from "./example/policies.yaml?raw";
import { FILES, type File, Store } from "./store.js";
import { ResultsView } from "./view/results-view.js";
import { WorkloadsView } from "./view/workloads-view.js";

function find<Found extends HTMLElement>(selector: string): Found {
  const element = document.querySelector<Found>(selector);
  if (!element) throw new Error(`the page has no ${selector}`);
  return element;
}

const toText = (text: string): Text => Text.of(text.split(/\r?\n/));
const store = new Store({ documents: { Clusters: toText(clusters), Policies: toText(policies) } });

function mountEditor(file: File, placeholder: string): Editor {
  const id = file.toLowerCase();
  return new Editor({
    parent: find(`#${id}`),
    label: file,
    hint: `${id}-hint`,
    placeholder,
    text: store.state.documents[file],
    onChange: (text) => store.update({ documents: { ...store.state.documents, [file]: text } }),
  });
}

const editors: Record<File, Editor> = {
  Clusters: mountEditor("Clusters", "Paste clusters or nodes, as YAML or JSON"),
  Policies: mountEditor("Policies", "Paste ClusterTaintPolicy objects, and workloads"),
};

function editorOf(diagnostic: Diagnostic): Editor | undefined {
  const file = FILES.find((name) => name === diagnostic.file);
  return file && editors[file];
}

customElements.define("kubetaint-workloads", WorkloadsView);
customElements.define("kubetaint-results", ResultsView);
const view = find<ResultsView>("kubetaint-results");
const failure = find("#failure");

view.addEventListener("target-select", ({ detail }) =>
  store.update({ selected: detail ?? undefined, explanation: undefined }),
);
view.addEventListener("pair-select", ({ detail }) =>
  store.update({ pair: detail ?? undefined, pairExplanation: undefined }),
);
view.addEventListener("diagnostic-reveal", ({ detail }) => editorOf(detail)?.reveal(detail));
view.addEventListener("diagnostic-fix", ({ detail }) => editorOf(detail)?.fix(detail));

store.subscribe((state, previous) => {
  const { evaluated } = state;
  view.results = evaluated?.results;
  view.selected = state.selected;
  view.explanation = state.explanation;
  view.pair = state.pair;
  view.pairExplanation = state.pairExplanation;
  view.hidden = state.failure !== undefined;
  view.ariaBusy = String(evaluated?.documents !== state.documents);
  failure.hidden = state.failure === undefined;
  if (state.failure !== previous.failure) {
    failure.textContent = `kubetaint could not run. Edit the input to try again. Cause: ${state.failure}`;
  }
  if (evaluated && evaluated !== previous.evaluated) {
    for (const file of FILES) {
      const diagnostics = evaluated.results.diagnostics.filter((found) => found.file === file);
      editors[file].underline(evaluated.documents[file], diagnostics);
    }
  }
});

view.ariaBusy = "true";
followInput(store);
