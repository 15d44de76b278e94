// The diagnostics that the command gives about its input, where the library gives those about the text.

import { relative } from "node:path";
import type { Diagnostic } from "kubetaint";
import { counted } from "../../wording/counts.js";
import type { Overlays } from "./overlays.js";

/** What each code means. */
export const FILE_CODES = {
  "empty-file": "A file is empty, as a command that failed leaves it.",
  "unread-kustomization": "A kustomization file is not YAML, so its patches and bases are unknown.",
  "overlays-mixed": "Kustomize overlays that are applied one at a time were read together.",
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

export const unreadKustomization = (file: string): Diagnostic => ({
  ...note("warning", "unread-kustomization", `${file} is not YAML, so its patches and bases are unknown`),
  file,
});

export function passedOver(files: number, areSomeUnbuilt: boolean): Diagnostic[] {
  if (files === 0) return [];
  const what = `${counted(files, "file")} that ${files === 1 ? "is no manifest" : "are no manifests"}`;
  const caveat = areSomeUnbuilt ? "; charts are not rendered, and Kustomize patches are not applied" : "";
  return [note("info", "files-passed-over", `passed over ${what}${caveat}`)];
}

/** An error if one overlay's object hides the other's, since the result then says nothing of that one. */
export function overlaysMixed({ rivals }: Overlays): Diagnostic[] {
  if (!rivals) return [];
  const names = rivals.folders.map((folder) => relative(".", folder) || ".").join(" and ");
  const fault = rivals.object
    ? `each have their own ${rivals.object}, and this result has only one`
    : "are applied one at a time, and this result has both";
  const message = `the overlays ${names} ${fault}; name one overlay, or leave out the others with --exclude`;
  return [note(rivals.object ? "error" : "warning", "overlays-mixed", message)];
}
