import { messageOf, type Page } from "../page.js";
import { toWork } from "../saving/work.js";
import { showText } from "../toolbar/dialog.js";
import { addButton } from "../toolbar/menu.js";
import { toFragment } from "./link.js";

export function mountShare({ store, engine, toolbar, say }: Page): void {
  const { redactWork } = engine.remote<typeof import("./share.worker.js")>("share");
  const button = addButton(toolbar, "Share");
  button.addEventListener("click", async () => {
    if (button.ariaBusy === "true") return;
    button.ariaBusy = "true";
    try {
      const { work, leftOut } = await redactWork(toWork(store.state));
      const text = new URL(await toFragment(work), location.href).href;
      const notes = [
        leftOut.length > 0
          ? `Left out: ${new Intl.ListFormat("en-GB").format(leftOut)}. The results are the same.`
          : "Nothing had to be left out.",
        "Nothing is uploaded: the link itself holds the work. Whoever has it can read the names, labels, taints and comments.",
      ];
      say("");
      showText({ title: "Share link", text, notes });
    } catch (error) {
      say(`No link was made. ${messageOf(error)}`, { problem: true });
    }
    button.ariaBusy = "false";
  });
}
