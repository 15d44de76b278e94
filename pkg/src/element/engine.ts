// `kubetaint/element/engine`: the half of <kubetaint-view> that needs no DOM, for a worker.

import { init } from "kubetaint";
import { answers, type Question } from "./answers.js";

/** Answers a question of the view. Both are opaque, and survive `postMessage`. */
export async function answer(question: object): Promise<unknown> {
  // Free once loaded, and tries again after a download that failed.
  await init();
  const { type, subject, about } = question as Question;
  return answers[type](subject, about as never);
}
