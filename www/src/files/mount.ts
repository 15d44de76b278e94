import type { Text } from "@codemirror/state";
import { joinDocuments, toText } from "../documents.js";
import { isExampleText } from "../examples/works.js";
import { find, messageOf, type Page } from "../page.js";
import { type File as EditorName, FILES } from "../store.js";
import { addButton } from "../toolbar/menu.js";
import { replaceWork } from "../toolbar/replace.js";

/** For all the files of one opening. An editor holding more is no longer usable. */
const MAX_BYTES = 50_000_000;

const named = (names: string[]): string => (names.length > 3 ? `${names.length} files` : names.join(", "));

/**
 * The files go into `editor`, or into the editors that suit them. They are added to what is there, unless they
 * supersede it. A bad one costs none of the others.
 */
async function open(page: Page, files: File[], editor?: EditorName): Promise<void> {
  const { decode, editorFor, supersedes } = page.engine.remote<typeof import("./files.worker.js")>("files");
  const read: { name: string; text: string; editor: EditorName }[] = [];
  const refused = new Map<string, string[]>();
  const refuse = (name: string, why: string) => refused.set(why, [...(refused.get(why) ?? []), name]);
  let room = MAX_BYTES;
  for (const file of files) {
    if (file.size > room) {
      refuse(file.name, `past the limit of ${MAX_BYTES / 1e6} MB; the kubetaint command reads more`);
      continue;
    }
    const bytes = await file.arrayBuffer().catch(() => undefined);
    try {
      const text = bytes && (await decode(new Uint8Array(bytes)));
      if (!bytes) refuse(file.name, "a folder, or unreadable");
      else if (text === undefined) refuse(file.name, "not UTF-8 or UTF-16 text");
      else if (/^kustomization\.ya?ml$/i.test(file.name))
        refuse(file.name, "to apply it, open what `kustomize build` prints");
      else if (text.trim() === "") refuse(file.name, "empty");
      else {
        read.push({ name: file.name, text, editor: editor ?? (await editorFor(text)) });
        room -= file.size;
      }
    } catch (error) {
      refuse(file.name, messageOf(error));
    }
  }

  const opened: Partial<Record<EditorName, Text>> = {};
  const sentences: string[] = [];
  for (const name of FILES) {
    const own = read.filter((file) => file.editor === name);
    if (own.length === 0) continue;
    const [present, added] = [
      page.store.state.documents[name].toString(),
      own.map(({ text }) => text).reduce(joinDocuments),
    ];
    const isAdded = !isExampleText(present) && !(await supersedes({ present, added }));
    opened[name] = toText(isAdded ? joinDocuments(present, added) : added);
    const names = named(own.map((file) => file.name));
    sentences.push(isAdded ? `Added ${names} to ${name}.` : `Opened ${names} in ${name}.`);
  }
  const documents = { ...page.store.state.documents, ...opened };
  for (const [why, names] of refused) sentences.push(`Did not open ${named(names)}: ${why}.`);
  if (read.length > 0) replaceWork(page, { documents }, sentences.join(" "), refused.size > 0);
  else page.say(sentences.join(" "), { problem: true });
}

function acceptDrops(page: Page): void {
  const paneOf = (name: EditorName) => find(`.pane:has(#${name.toLowerCase()})`);
  let marked: Element | undefined;
  for (const type of ["dragover", "dragleave", "drop"] as const) {
    const listener = (event: DragEvent): void => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      // CodeMirror would insert the file at the pointer.
      event.stopPropagation();
      const editor = FILES.find((name) => event.composedPath().includes(paneOf(name)));
      marked?.classList.remove("dropping");
      marked = editor ? paneOf(editor) : document.body;
      if (type === "dragover") marked.classList.add("dropping");
      if (type === "drop") open(page, [...event.dataTransfer.files], editor);
    };
    addEventListener(type, listener, { capture: true });
  }
}

export function mountFiles(page: Page): void {
  const picker = Object.assign(document.createElement("input"), { type: "file", multiple: true, hidden: true });
  picker.addEventListener("change", () => {
    open(page, [...(picker.files ?? [])]);
    picker.value = "";
  });
  addButton(page.toolbar, "Open").addEventListener("click", () => picker.click());
  page.toolbar.append(picker);
  acceptDrops(page);
}
