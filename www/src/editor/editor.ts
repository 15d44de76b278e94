import {
  history,
  historyKeymap,
  isolateHistory,
  redo,
  redoDepth,
  standardKeymap,
  undo,
  undoDepth,
} from "@codemirror/commands";
import { yamlLanguage } from "@codemirror/lang-yaml";
import { setDiagnostics, type Diagnostic as Underline } from "@codemirror/lint";
import {
  Annotation,
  type ChangeSet,
  Compartment,
  EditorState,
  type Extension,
  StateEffect,
  type Text,
} from "@codemirror/state";
import { EditorView, highlightSpecialChars, keymap, lineNumbers, placeholder } from "@codemirror/view";
import type { Diagnostic } from "kubetaint";
import { proseElement } from "../more.js";
import { difference, type Replacement } from "./difference.js";
import { rangeOf } from "./positions.js";
import { theme } from "./theme.js";

/** One mistake repeated through a large fleet would otherwise slow every keystroke. */
const MAX_UNDERLINES = 1000;

/** Colouring a longer text would keep the page's thread busy between keystrokes. */
const MAX_COLOURED = 2_000_000;

const language = new Compartment();
const PLAIN: Extension = [];
const languageFor = (text: Text): Extension => (text.length > MAX_COLOURED ? PLAIN : yamlLanguage);
const followLength = EditorState.transactionExtender.of(({ startState, newDoc }) =>
  language.get(startState) === languageFor(newDoc) ? null : { effects: language.reconfigure(languageFor(newDoc)) },
);

/** Marks a change that came from outside, and is no news there. */
const shown = Annotation.define<true>();

const MUCH = 200;

function takesMuch(changes: ChangeSet): boolean {
  let taken = 0;
  changes.iterChangedRanges((from, to) => {
    taken += to - from;
  });
  return taken > 1 && taken >= Math.min(MUCH, changes.length / 2);
}

interface EditorOptions {
  parent: Element;
  /** The accessible name. */
  label: string;
  /** The id of the element that says what to paste. */
  hint: string;
  placeholder: string;
  text: Text;
  /** A change that `replaces` takes away much of the text that was there. */
  onChange: (text: Text, change: { typed: boolean; replaces: boolean }) => void;
}

/** A YAML editor that shows diagnostics. Tab is left to move the focus. */
export class Editor {
  readonly #view: EditorView;
  /** The text that the latest diagnostics refer to. */
  #diagnosed: Text | undefined;

  constructor(options: EditorOptions) {
    this.#view = new EditorView({
      parent: options.parent,
      doc: options.text,
      extensions: [
        lineNumbers(),
        highlightSpecialChars(),
        history(),
        keymap.of([...standardKeymap, ...historyKeymap]),
        placeholder(options.placeholder),
        language.of(languageFor(options.text)),
        followLength,
        theme,
        EditorView.contentAttributes.of({
          "aria-label": options.label,
          "aria-describedby": options.hint,
          tabindex: "0",
        }),
        EditorView.updateListener.of(({ docChanged, changes, state, transactions }) => {
          if (!docChanged || transactions.some((change) => change.annotation(shown))) return;
          const typed = transactions.some((change) => change.isUserEvent("input") || change.isUserEvent("delete"));
          options.onChange(state.doc, { typed, replaces: takesMuch(changes) });
        }),
      ],
    });
  }

  /** Adds a CodeMirror extension. */
  extend(extension: Extension): void {
    this.#view.dispatch({ effects: StateEffect.appendConfig.of(extension) });
  }

  /** Takes on another text as one undoable step, without calling `onChange`. */
  show(text: Text): void {
    const { doc } = this.#view.state;
    if (doc === text) return;
    const changes = difference(doc.toString(), text.toString());
    this.#view.dispatch({ changes, annotations: [shown.of(true), isolateHistory.of("full")] });
    this.#scrollTo(changes.from);
  }

  /** Makes one undoable change and scrolls to it, leaving the focus where it is. Returns its line. */
  edit(changes: Replacement): number {
    this.#view.dispatch({ changes, selection: { anchor: changes.from }, annotations: isolateHistory.of("full") });
    const at = changes.from + (changes.insert.startsWith("\n") ? 1 : 0);
    this.#scrollTo(at);
    return this.#view.state.doc.lineAt(at).number;
  }

  undo(): void {
    undo(this.#view);
  }

  redo(): void {
    redo(this.#view);
  }

  get steps(): { undo: number; redo: number } {
    return { undo: undoDepth(this.#view.state), redo: redoDepth(this.#view.state) };
  }

  /** For the status line: undoes the change just made, unless another has followed it. */
  undoAction(): { label: string; run: () => void } {
    const { doc } = this.#view.state;
    return { label: "Undo", run: () => doc === this.#view.state.doc && this.undo() };
  }

  /** CodeMirror's own scrolling would move the page too, and take the table off a narrow screen. */
  #scrollTo(position: number): void {
    const { scrollDOM } = this.#view;
    const { top, bottom } = this.#view.lineBlockAt(position);
    const inSight = top >= scrollDOM.scrollTop && bottom + 16 <= scrollDOM.scrollTop + scrollDOM.clientHeight;
    if (!inSight) scrollDOM.scrollTop = top - scrollDOM.clientHeight / 4;
  }

  /** Underlines the diagnostics of the present text. */
  underline(diagnostics: Diagnostic[]): void {
    const { state } = this.#view;
    const text = state.doc;
    this.#diagnosed = text;
    const underlines = diagnostics
      .filter(({ line }) => line !== undefined)
      .slice(0, MAX_UNDERLINES)
      .map(
        (diagnostic): Underline => ({
          ...rangeOf(text, diagnostic),
          severity: diagnostic.severity,
          message: diagnostic.message,
          renderMessage: () => proseElement("span", diagnostic.message),
          actions: diagnostic.fix ? [{ name: diagnostic.fix.title, apply: () => this.fix(diagnostic) }] : [],
        }),
      );
    this.#view.dispatch(setDiagnostics(state, underlines));
  }

  /** Puts the cursor where a diagnostic starts. */
  reveal(diagnostic: Diagnostic): void {
    const { from } = rangeOf(this.#view.state.doc, diagnostic);
    this.#view.dispatch({
      selection: { anchor: from },
      effects: EditorView.scrollIntoView(from, { y: "center" }),
    });
    this.#view.focus();
  }

  /** Applies a fix as one undoable step. After an edit its positions are stale, so it does not. */
  fix(diagnostic: Diagnostic): void {
    const { doc } = this.#view.state;
    if (!diagnostic.fix || doc !== this.#diagnosed) return;
    this.reveal(diagnostic);
    this.#view.dispatch({
      changes: diagnostic.fix.edits.map((edit) => ({ ...rangeOf(doc, edit), insert: edit.text })),
      userEvent: "fix",
    });
  }
}
