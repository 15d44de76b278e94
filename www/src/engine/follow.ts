import type { Input } from "kubetaint";
import { type Documents, FILES, type Store } from "../store.js";
import { Engine } from "./client.js";

/** Long enough that a half-typed word does not flash an error, short enough to feel live. */
const TYPING_PAUSE_MS = 120;

function toInput(documents: Documents): Input {
  return FILES.map((file) => ({ file, text: documents[file].toString() }));
}

/** Keeps the store's results and explanation in step with its documents and selection. */
export function followInput(store: Store): void {
  const engine = new Engine((failure) =>
    store.update({ failure, evaluated: undefined, explanation: undefined, pairExplanation: undefined }),
  );

  function evaluate(): void {
    const { documents } = store.state;
    engine.request(
      "evaluate",
      () => ({ input: toInput(documents) }),
      (results) => store.update({ evaluated: { documents, results }, failure: undefined }),
    );
    explain();
    explainPair();
  }

  function explain(): void {
    const { documents, selected } = store.state;
    if (!selected) return;
    engine.request(
      "explain",
      () => ({ input: toInput(documents), target: selected }),
      (explanation) => {
        if (store.state.selected === selected) store.update({ explanation });
      },
    );
  }

  function explainPair(): void {
    const { documents, pair } = store.state;
    if (!pair) return;
    engine.request(
      "explainPair",
      () => ({ input: toInput(documents), pair }),
      (pairExplanation) => {
        if (store.state.pair === pair) store.update({ pairExplanation });
      },
    );
  }

  let pause: ReturnType<typeof setTimeout> | undefined;
  store.subscribe((state, previous) => {
    if (state.selected !== previous.selected) explain();
    if (state.pair !== previous.pair) explainPair();
    if (state.documents !== previous.documents) {
      clearTimeout(pause);
      pause = setTimeout(evaluate, TYPING_PAUSE_MS);
    }
  });
  evaluate();
}
