// `kubetaint/element/engine`: the half of <kubetaint-view> that needs no DOM, for a worker.

import { Fleet, init } from "kubetaint";
import { answers, type Question } from "./answers.js";

/** Kept from the first question about a snapshot to the last. If that never comes, the next question frees it. */
let restored: { id: string; fleet: Fleet } | undefined;

function release(): void {
  restored?.fleet.dispose();
  restored = undefined;
}

/** Answers a question of the view. Both are opaque, and survive `postMessage`. */
export async function answer(question: object): Promise<unknown> {
  // Free once loaded, and tries again after a download that failed.
  await init();
  const { type, source, about, isLast } = question as Question;
  if (!("snapshot" in source)) {
    release();
    return answers[type](source, about as never);
  }
  if (restored?.id !== source.id) release();
  restored ??= { id: source.id, fleet: Fleet.restore(source.snapshot) };
  try {
    return answers[type]({ fleet: restored.fleet, history: source.history }, about as never);
  } catch (error) {
    release();
    throw error;
  } finally {
    if (isLast) release();
  }
}
