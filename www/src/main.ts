import "kubetaint/element";
import { toText } from "./documents.js";
import { createEditors } from "./editor/editors.js";
import { Engine } from "./engine/client.js";
import clusters from "./example/clusters.yaml?raw";
import policies from "./example/policies.yaml?raw";
import { mountFlip } from "./flip/mount.js";
import { find, type Page } from "./page.js";
import { mountResults } from "./results/mount.js";
import { statusLine } from "./status.js";
import { DEFAULT_SWITCHES, Store } from "./store.js";
import { mountWitness } from "./witness/mount.js";

const store = new Store({
  documents: { Clusters: toText(clusters), Policies: toText(policies) },
  switches: DEFAULT_SWITCHES,
  before: undefined,
  outage: [],
  tab: "Taints",
});
const engine = new Engine();
const page: Page = {
  store,
  engine,
  editors: createEditors(store, engine),
  view: find("kubetaint-view"),
  toolbar: find("#toolbar"),
  say: statusLine(find("#status")),
};

// Tabs and toolbar controls appear in this order.
mountResults(page);
mountFlip(page);
mountWitness(page);
