// The diagnostics that the command gives about its input, where the library gives those about the text.

import type { Diagnostic } from "kubetaint";
import { counted } from "../../wording/counts.js";

/** What each code means. */
export const FILE_CODES = {
  "empty-file": "A file is empty, as a command that failed leaves it.",
  "not-rendered": "A kustomization, a chart or an object that deploys one was not rendered, so its apps are unknown.",
  "not-listed": "A manifest lies among the files of a kustomization that does not list it, so it is not applied.",
  "builds-apart": "A folder has builds that are applied one at a time, and each was compared by itself.",
  "overlays-mixed": "Builds that are applied one at a time were read together.",
  "files-passed-over": "Files that are no manifests were met in a folder, and take no part in the result.",
  "kind-forbidden": "The user may not list a kind that the question needs.",
  "kind-not-installed": "The API server does not have a kind that was asked for.",
  "namespace-not-applied": "A manifest has no namespace, and -n does not give it one.",
  "input-not-read": "Standard input was not named, so only kubectl and the paths were read.",
};

export const note = (severity: Diagnostic["severity"], code: keyof typeof FILE_CODES, message: string): Diagnostic => ({
  severity,
  code,
  message,
});

export const emptyFile = (file: string): Diagnostic => ({
  ...note("warning", "empty-file", `${file} is empty; if a command was to write it, that command may have failed`),
  file,
});

export const notListed = (file: string): Diagnostic => ({
  ...note("info", "not-listed", `passed over ${file}, which no kustomization lists; name it to have it read`),
  file,
});

export function passedOver(files: number): Diagnostic[] {
  if (files === 0) return [];
  const what = `${counted(files, "file")} that ${files === 1 ? "is no manifest" : "are no manifests"}`;
  return [note("info", "files-passed-over", `passed over ${what}`)];
}
