import { counted } from "kubetaint/wording";
import { optionsOf, placeOf, toInput } from "../documents.js";
import { messageOf, type Page } from "../page.js";
import { copy, showText } from "../toolbar/dialog.js";
import { addMenu, item } from "../toolbar/menu.js";
import type { Format } from "./copy.worker.js";

const NO_RESULTS = "There are no results to copy. Paste clusters or nodes first.";
const FORMATS: { format: Format; label: string; file: string; empty: string }[] = [
  { format: "YAML", label: "Results as YAML", file: "results.yaml", empty: NO_RESULTS },
  { format: "JSON", label: "Results as JSON", file: "results.json", empty: NO_RESULTS },
  {
    format: "kubectl commands",
    label: "Changes as kubectl commands",
    file: "taints.sh",
    empty: "No taint changes, so there is no command to copy.",
  },
];

export function mountCopy({ store, engine, toolbar, say }: Page): void {
  const { print } = engine.remote<typeof import("./copy.worker.js")>("copy");

  async function copyAs({ format, label, file, empty }: (typeof FORMATS)[number]): Promise<void> {
    const { state } = store;
    try {
      const { text, skipped, error } = await print({
        format,
        input: toInput(state.documents),
        options: optionsOf(state),
        picked: state.tab === "Outage" ? { chosen: state.incidents, steps: state.outage } : undefined,
      });
      const gap = [
        error && `The input has ${counted(error.count, "error")}: ${placeOf(error)} ${error.message}.`,
        skipped > 0 && `There is no command for ${skipped} with no name, or with control characters.`,
      ]
        .filter(Boolean)
        .join(" ");
      if (text === "") say(gap ? `Nothing was copied. ${gap}` : empty, { problem: gap !== "" });
      else if (await copy(text)) say(`Copied as ${format}. ${gap}`.trim(), { problem: gap !== "" });
      else
        showText({
          title: label,
          text,
          file,
          notes: [`The browser refused the clipboard, so take the text from here. ${gap}`],
        });
    } catch (error) {
      say(`Nothing was copied: ${messageOf(error)}`, { problem: true });
    }
  }

  addMenu(toolbar, "Copy", () => FORMATS.map((format) => item(format.label, () => copyAs(format))));
}
