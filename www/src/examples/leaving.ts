// What an example brought must not join the user's own objects, nor vouch for their switches.

import { isSame } from "../data.js";
import { toInput, toText } from "../documents.js";
import type { Page } from "../page.js";
import { DEFAULT_SWITCHES, FAILOVER_ON, FILES, type State } from "../store.js";
import { isExampleText } from "./works.js";

const LONGEST_EXAMPLE = 10_000;

export function mountLeaving({ store, engine }: Page): void {
  const { isOutdone } = engine.remote<typeof import("../files/files.worker.js")>("files");
  const examplesIn = ({ documents }: State) =>
    FILES.filter((file) => documents[file].length < LONGEST_EXAMPLE && isExampleText(documents[file].toString()));
  let replaced: State | undefined;
  store.beforeReplacement((state) => {
    replaced = state;
  });
  store.subscribe(async (state, previous) => {
    // A link, an example or earlier work comes whole, with switches of its own.
    const isPaste = previous === replaced && state.switches === previous.switches;
    if (!isPaste || examplesIn(state).length >= examplesIn(previous).length) return;
    const [left] = examplesIn(state);
    if (left) {
      const own = toInput(state.documents).find(({ file }) => file !== left)?.text ?? "";
      const example = state.documents[left].toString();
      const mustLeave = await isOutdone({ own, example, replaced: toInput(previous.documents) });
      if (!mustLeave || store.state.documents !== state.documents) return;
    }
    const isStated = isSame(store.state.switches, { ...DEFAULT_SWITCHES, ...FAILOVER_ON });
    const documents = left && { documents: { ...state.documents, [left]: toText("") } };
    store.update({ ...documents, ...(isStated && { switches: DEFAULT_SWITCHES }) });
  });
}
