import { messageOf, type Page } from "../page.js";
import { toWork } from "../saving/work.js";
import { showText } from "../toolbar/dialog.js";
import { addButton } from "../toolbar/menu.js";
import { contentsOf, privateLines } from "./contents.js";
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
      const contents = contentsOf(work);
      const suspect = privateLines(contents).join("\n");
      const removed = new Intl.ListFormat("en-GB").format(leftOut);
      const notes = [
        "Nothing is uploaded: the link itself holds the text below, and whoever has it can read that. It has only the fields that answers depend on, and no comments. Names and labels stay in, whatever they say, so read it first.",
        removed && `Also left out: ${removed}.`,
      ].filter(Boolean);
      const excerpts = {
        ...(suspect && { "These lines stay in, and may be private": suspect }),
        "What the link holds": contents,
      };
      say("");
      showText({ title: "Share link", text, notes, excerpts });
    } catch (error) {
      say(`No link was made. ${messageOf(error)}`, { problem: true });
    }
    button.ariaBusy = "false";
  });
}
