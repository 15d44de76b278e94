// Help for the field or value under the pointer, or at the cursor on F1.

import { type EditorState, type Extension, StateEffect, StateField } from "@codemirror/state";
import { EditorView, hoverTooltip, keymap, showTooltip, type Tooltip } from "@codemirror/view";
import { own, policyContextAt } from "./context.js";

interface Help extends Tooltip {
  text: string;
}

function helpAt(state: EditorState, position: number, expectsPolicies: boolean): Help | undefined {
  const context = policyContextAt(state.doc, position, expectsPolicies);
  if (!context) return undefined;
  const { field, frames, role, word, from, quote } = context;
  const ofWord = role === "key" ? own(field.fields, word)?.help : own(field.values, word);
  const title = ofWord ? word : frames.findLast(({ key }) => key)?.key;
  if (!title || (role === "key" && !ofWord)) return undefined;
  const text = ofWord ?? field.help;
  function create() {
    const dom = Object.assign(document.createElement("div"), { className: "cm-help", role: "tooltip" });
    const element = (tag: string, textContent?: string) => Object.assign(document.createElement(tag), { textContent });
    dom.append(element("code", title), element("p", text), element("small", "F1 for help, Ctrl+Space to complete"));
    return { dom };
  }
  const end = Math.min(state.doc.lineAt(from).to, from + word.length + 2 * quote.length);
  return { pos: from, end, above: true, text: `${title}: ${text}`, create };
}

const ask = StateEffect.define<Help | null>();

const asked = StateField.define<Help | null>({
  create: () => null,
  update(shown, { effects, docChanged, selection }) {
    for (const effect of effects) if (effect.is(ask)) return effect.value;
    return docChanged || selection ? null : shown;
  },
  provide: (field) => showTooltip.from(field),
});

function close(view: EditorView): boolean {
  if (!view.state.field(asked)) return false;
  view.dispatch({ effects: ask.of(null) });
  return true;
}

export function help(expectsPolicies: boolean): Extension {
  function open(view: EditorView): boolean {
    const found = helpAt(view.state, view.state.selection.main.head, expectsPolicies);
    view.dispatch({ effects: [ask.of(found ?? null), EditorView.announce.of(found?.text ?? "No policy field here.")] });
    return true;
  }
  return [
    asked,
    hoverTooltip(({ state }, position) => helpAt(state, position, expectsPolicies) ?? null, { hideOnChange: true }),
    keymap.of([
      { key: "F1", run: open },
      { key: "Escape", run: close },
    ]),
    EditorView.focusChangeEffect.of((_, isFocused) => (isFocused ? null : ask.of(null))),
  ];
}
