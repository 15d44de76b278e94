import "kubetaint/element";
import { mountAssist } from "./assist/mount.js";
import { mountCompare } from "./compare/mount.js";
import { mountCopy } from "./copy/mount.js";
import { mountEdits } from "./edit/mount.js";
import { createEditors } from "./editor/editors.js";
import { mountUndo } from "./editor/undo.js";
import { Engine } from "./engine/client.js";
import { mountExamples } from "./examples/mount.js";
import { OPENING } from "./examples/works.js";
import { mountFiles } from "./files/mount.js";
import { mountGrid } from "./grid/mount.js";
import { mountOutage } from "./outage/mount.js";
import { find, type Page } from "./page.js";
import { mountResults } from "./results/mount.js";
import { mountSaving } from "./saving/mount.js";
import { mountRecent } from "./saving/recent.js";
import { restoreWork } from "./saving/restore.js";
import { toState } from "./saving/work.js";
import { mountShare } from "./share/mount.js";
import { mountLinks, readLink } from "./share/open.js";
import { statusLine } from "./status.js";
import { Store } from "./store.js";
import { mountSwitches } from "./switches/mount.js";
import { mountWitness } from "./witness/mount.js";

// Left in the page with no engine yet, the view would load the wasm itself and show an empty result.
const view = find<Page["view"]>("kubetaint-view");
view.remove();
const [restored, link] = await Promise.all([restoreWork(), readLink()]);
find(".output").append(view);

const store = new Store(toState(restored.work ?? OPENING));
const engine = new Engine();
const page: Page = {
  store,
  engine,
  editors: createEditors(store, engine),
  view,
  toolbar: find("#toolbar"),
  say: statusLine(find("#status"), store),
};

mountSaving(page, restored);
mountLinks(page, link);

// Tabs and toolbar controls appear in this order.
mountExamples(page);
mountRecent(page);
mountSwitches(page);
mountFiles(page);
mountCopy(page);
mountShare(page);
mountResults(page);
mountEdits(page);
mountWitness(page);
mountUndo(page);
mountOutage(page);
mountGrid(page);
mountCompare(page);
mountAssist(page);
