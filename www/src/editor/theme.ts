import { HighlightStyle, syntaxHighlighting } from "@codemirror/language";
import type { Extension } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import { tags } from "@lezer/highlight";

const underline = (style: string, colour: string) => ({
  backgroundImage: "none",
  textDecoration: `underline ${style} var(--kubetaint-${colour})`,
  textDecorationSkipInk: "none",
  textUnderlineOffset: "3px",
});

/** Every colour is one of the page's properties, so one theme serves light and dark. */
export const theme: Extension = [
  EditorView.theme({
    "&": { height: "100%", fontSize: "0.8125rem" },
    "&.cm-focused": { outline: "none" },
    "&.cm-focused::after": {
      content: '""',
      position: "absolute",
      inset: 0,
      zIndex: 300,
      border: "2px solid var(--kubetaint-accent)",
      pointerEvents: "none",
    },
    ".cm-scroller": { fontFamily: "var(--kubetaint-monospace)", lineHeight: "1.5" },
    ".cm-content": { padding: "0.5rem 0", caretColor: "var(--kubetaint-text) !important" },
    ".cm-gutters": {
      border: "none",
      background: "var(--kubetaint-background)",
      color: "var(--kubetaint-muted)",
    },
    ".cm-lineNumbers .cm-gutterElement": { minWidth: "2.5rem", paddingRight: "0.5rem" },
    ".cm-placeholder": { color: "var(--kubetaint-muted)" },
    ".cm-lintRange-error": underline("wavy", "error"),
    ".cm-lintRange-warning": underline("dashed", "warning"),
    ".cm-lintRange-info": underline("dotted", "accent"),
    ".cm-tooltip": {
      maxWidth: "min(32rem, 90vw)",
      border: "1px solid var(--kubetaint-border)",
      background: "var(--kubetaint-surface)",
    },
    ".cm-tooltip.cm-tooltip-autocomplete > ul": { maxHeight: "14em", fontFamily: "var(--kubetaint-monospace)" },
    ".cm-tooltip.cm-tooltip-autocomplete > ul > li": { padding: "0.2rem 0.6rem" },
    ".cm-tooltip.cm-tooltip-autocomplete > ul > li[aria-selected]": {
      background: "var(--kubetaint-accent)",
      color: "var(--kubetaint-background)",
    },
    ".cm-help, .cm-tooltip.cm-completionInfo": { maxWidth: "min(22rem, 90vw)", padding: "0.4rem 0.6rem" },
    ".cm-tooltip.cm-completionInfo": { whiteSpace: "normal" },
    ".cm-help code": { fontWeight: 600 },
    ".cm-help small": { color: "var(--kubetaint-muted)" },
    ".cm-diagnostic": { padding: "0.4rem 0.6rem", overflowWrap: "anywhere" },
    ".cm-diagnosticAction": {
      background: "var(--kubetaint-accent)",
      color: "var(--kubetaint-background)",
    },
  }),
  syntaxHighlighting(
    HighlightStyle.define([
      { tag: tags.propertyName, color: "var(--kubetaint-accent)" },
      { tag: tags.string, color: "var(--syntax-string)" },
      { tag: [tags.comment, tags.meta, tags.punctuation], color: "var(--kubetaint-muted)" },
    ]),
  ),
];
