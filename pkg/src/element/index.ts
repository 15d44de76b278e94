// `kubetaint/element`: defines <kubetaint-view> and <kubetaint-outcomes>. The folder uses only the package's public API, and its types hide Lit.

import type { KubetaintView as Members } from "./types.js";

export type { Flip, KubetaintOutcomes, KubetaintViewEventMap, Offer, Sort, ViewEngine } from "./types.js";

const TAG = "kubetaint-view";

function define(): CustomElementConstructor {
  // Lit needs a DOM as soon as it loads. The bundler makes this `require` a module that runs on demand.
  const { View } = require("./view.js") as typeof import("./view.js");
  const { Outcomes } = require("./outcomes.js") as typeof import("./outcomes.js");
  customElements.define("kubetaint-outcomes", Outcomes);
  customElements.define(TAG, View);
  return View;
}

export type KubetaintView = Members;

/** Where there is no DOM, as in server rendering, it is an empty class. */
export const KubetaintView = (
  typeof customElements === "undefined" ? class {} : (customElements.get(TAG) ?? define())
) as {
  new (): KubetaintView;
  prototype: KubetaintView;
};
