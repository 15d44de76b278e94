import { autocompletion } from "@codemirror/autocomplete";
import type { Extension, Text } from "@codemirror/state";
import { EditorView, tooltips } from "@codemirror/view";
import type { Page } from "../page.js";
import type { File } from "../store.js";
import { completionSource } from "./complete.js";
import { help } from "./help.js";

const reported = new WeakMap<Text, Promise<string[]>>();

export function assistance({ store, engine }: Page, file: File): Extension {
  const { conditionTypes } = engine.remote<typeof import("./assist.worker.js")>("assist");
  function reportedTypes(): Promise<string[]> {
    const { Clusters } = store.state.documents;
    const types = reported.get(Clusters) ?? conditionTypes(Clusters.toString()).catch(() => []);
    reported.set(Clusters, types);
    return types;
  }
  const expectsPolicies = file === "Policies";
  return [
    autocompletion({
      override: [completionSource(expectsPolicies, reportedTypes)],
      // Enter takes only a choice made with the arrow keys, and otherwise starts a new line.
      selectOnOpen: false,
      interactionDelay: 0,
      activateOnCompletion: ({ type }) => type === "property",
      icons: false,
    }),
    help(expectsPolicies),
    tooltips({ position: "fixed" }),
    EditorView.contentAttributes.of({ "aria-keyshortcuts": "Control+Space F1" }),
  ];
}
