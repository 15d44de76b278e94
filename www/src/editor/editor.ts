import { history, historyKeymap, standardKeymap } from "@codemirror/commands";
import { yamlLanguage } from "@codemirror/lang-yaml";
import { setDiagnostics, type Diagnostic as Underline } from "@codemirror/lint";
import type { Text } from "@codemirror/state";
import { EditorView, highlightSpecialChars, keymap, lineNumbers, placeholder } from "@codemirror/view";
import type { Diagnostic } from "kubetaint";
import { rangeOf } from "./positions.js";
import { theme } from "./theme.js";

/** One mistake repeated through a large fleet would otherwise slow every keystroke. */
const MAX_UNDERLINES = 1000;

interface EditorOptions {
  parent: Element;
  /** The accessible name. */
  label: string;
  /** The id of the element that says what to paste. */
  hint: string;
  placeholder: string;
  text: Text;
  onChange: (text: Text) => void;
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
        yamlLanguage,
        theme,
        EditorView.contentAttributes.of({
          "aria-label": options.label,
          "aria-describedby": options.hint,
          tabindex: "0",
        }),
        EditorView.updateListener.of((update) => {
          if (update.docChanged) options.onChange(update.state.doc);
        }),
      ],
    });
  }

  /** Underlines the diagnostics of `text`, unless the editor has moved on from it. */
  underline(text: Text, diagnostics: Diagnostic[]): void {
    this.#diagnosed = text;
    const { state } = this.#view;
    if (state.doc !== text) return;
    const underlines = diagnostics
      .filter(({ line }) => line !== undefined)
      .slice(0, MAX_UNDERLINES)
      .map(
        (diagnostic): Underline => ({
          ...rangeOf(text, diagnostic),
          severity: diagnostic.severity,
          message: diagnostic.message,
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
