import { type Completion, type CompletionSource, pickedCompletion } from "@codemirror/autocomplete";
import type { EditorView } from "@codemirror/view";
import { type PolicyContext, policyContextAt } from "./context.js";
import { CONDITION_TYPE, type Field, KIND, POLICY, WHOLE_POLICY } from "./fields.js";

/** The text before the new cursor, and after it. */
type Insertion = [before: string, after?: string];

const isPlain = (word: string) =>
  /^[a-z][\w./-]*$/i.test(word) && !/^(y|n|yes|no|on|off|true|false|unknown|null)$/i.test(word);

/** Replaces the whole word, with its quotes. */
function option({ from, quote }: PolicyContext, completion: Completion, [before, after = ""]: Insertion): Completion {
  const apply = (view: EditorView, picked: Completion, _: number, cursor: number) => {
    const rest = view.state.sliceDoc(cursor, cursor + 300);
    const to = cursor + (new RegExp(`^[\\w./-]*${quote && `${quote}?`}`).exec(rest)?.[0].length ?? 0);
    view.dispatch({
      changes: { from, to, insert: before + after },
      selection: { anchor: from + before.length },
      annotations: pickedCompletion.of(picked),
      userEvent: "input.complete",
      scrollIntoView: true,
    });
  };
  return { ...completion, apply };
}

/** A key, and the start of its value. `column` is `undefined` between brackets. */
function entry(key: string, { list, fields }: Field, column: number | undefined): Insertion {
  if (list && !fields) return [`${key}: [`, "]"];
  if (!fields) return [`${key}: `];
  if (column === undefined) return list ? [`${key}: [{ `, " }]"] : [`${key}: { `, " }"];
  return [`${key}:\n${" ".repeat(column + 2)}${list ? "- " : ""}`];
}

function keyOptions(context: PolicyContext): Completion[] {
  const { field, frames, role, quote, word, hasColon, needsItem, siblings } = context;
  const column = frames.at(-1)?.indent;
  if (role === "value" || (needsItem && role !== "open")) return [];
  const dash = needsItem ? "- " : "";
  return Object.entries(field.fields ?? {})
    .filter(([key]) => !siblings.has(key) || (hasColon && key === word))
    .map(([key, inner], at) => {
      const written = quote + key + quote;
      const [before, after] = hasColon
        ? [written]
        : entry(written, inner, column === undefined ? column : column + dash.length);
      return option(context, { label: key, info: inner.help, type: "property", boost: -at }, [dash + before, after]);
    });
}

function valueOptions(context: PolicyContext, values: Record<string, string>): Completion[] {
  if (context.role === "key") return [];
  return Object.entries(values).map(([value, info], at) => {
    const written = context.quote || !isPlain(value) ? JSON.stringify(value) : value;
    const item: Insertion = context.role === "open" ? [`- ${written}`] : [`[${written}`, "]"];
    const displayLabel = isPlain(value) ? undefined : written;
    return option(
      context,
      { label: value, displayLabel, info, boost: -Math.min(at, 99) },
      context.needsItem ? item : [written],
    );
  });
}

/** Offered in an empty document or List item. */
function wholePolicy(context: PolicyContext, column: number): Completion[] {
  const isEmpty = context.role === "open" && context.field === POLICY && context.siblings.size === 0;
  if (!isEmpty) return [];
  const text = WHOLE_POLICY.replaceAll("\n", `\n${" ".repeat(column)}`);
  return [option(context, { label: KIND, detail: "a whole policy", info: POLICY.help, boost: 1 }, [text])];
}

export function completionSource(expectsPolicies: boolean, reportedTypes: () => Promise<string[]>): CompletionSource {
  return async ({ state, pos, explicit }) => {
    const context = policyContextAt(state.doc, pos, expectsPolicies);
    if (!context) return null;
    const from = context.from + context.quote.length;
    const typed = state.sliceDoc(from, pos);
    const isPastValue =
      typed === "" && !context.quote && /["'\]}]\s*$/.test(state.sliceDoc(state.doc.lineAt(pos).from, pos));
    if (isPastValue || !/^[\w./-]*$/.test(typed)) return null;
    // Indenting a line is no request for a list.
    if (!explicit && typed === "" && context.role !== "value") return null;

    const reported = context.field === CONDITION_TYPE ? await reportedTypes() : [];
    const values = { ...context.field.values };
    for (const type of reported) if (!Object.hasOwn(values, type)) values[type] = "Reported by your clusters.";
    const options = [
      ...wholePolicy(context, context.from - state.doc.lineAt(pos).from),
      ...keyOptions(context),
      ...valueOptions(context, values),
    ];
    const isFinished = context.role === "value" && Object.hasOwn(values, typed);
    if (isFinished && !explicit) return null;
    // While a list is asked for anew, an arrow key closes it. Only a value needs that, to close when it is whole.
    return { from, options, validFor: (text) => context.role !== "value" && /^[\w./-]+$/.test(text) };
  };
}
