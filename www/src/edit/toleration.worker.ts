import { explainPlacement, inspect, type Options, type Ref, type Remedy } from "kubetaint";
import { formatWorkload } from "kubetaint/wording";
import { isMap, isScalar, isSeq, parseDocument } from "yaml";
import type { Sources } from "../documents.js";
import { Addition, descend, prepend, splice, start } from "./insertion.js";
import { editObject, readsAsBefore } from "./object.js";

const APPLIED_PLACEMENT = "policy.karmada.io/applied-placement";

interface Question {
  sources: Sources;
  options: Options;
  workload: Ref;
  target: string;
}

type Edit = (text: string, remedy: Remedy) => string;

/** An excerpt starts part of the way down the path: at a key that it has, or else at the last. */
const inList: Edit = (text, { path, tolerations }) => {
  const [addition, document, keys] = [
    Addition.to(text, tolerations),
    parseDocument(text, { uniqueKeys: false }),
    path.split("."),
  ];
  const has = (key: string) => isMap(document.contents) && document.contents.has(key);
  const first = ["kind", "metadata"].some(has) && !has("tolerations") ? 0 : keys.findIndex(has);
  const rest = isSeq(document.contents) ? [] : keys.slice(first);
  const found = descend(text, document, rest, addition);
  if (typeof found === "string") return found;
  if (!isSeq(found.node)) throw new Error(`${path} is not written as a list. Edit it by hand`);
  return prepend(text, found.node, addition);
};

/** A binding is evicted by the copy of its placement that the scheduler last wrote into an annotation. */
const inAppliedPlacement: Edit = (text, { tolerations }) => {
  const node = parseDocument(text, { uniqueKeys: false }).getIn(["metadata", "annotations", APPLIED_PLACEMENT], true);
  if (!isScalar(node)) return text;
  const placement = JSON.parse(String(node.value));
  const json = JSON.stringify({
    ...placement,
    clusterTolerations: [...tolerations, ...(placement.clusterTolerations ?? [])],
  });
  const written = node.type === "QUOTE_DOUBLE" ? JSON.stringify(json) : `'${json.replaceAll("'", "''")}'`;
  return splice(text, start(node), text.slice(0, node.range?.[1]).trimEnd().length, written);
};

/**
 * The sources once the remedy has taken effect. It goes into the policy, and then into each copy that the controllers
 * would make of that, until the library offers it no more.
 */
export function tolerate({ sources, options, workload, target }: Question): Sources {
  const ask = (texts: Sources) => explainPlacement(texts, workload, target, options);
  const offered = ask(sources).remedy;
  if (!offered) return sources;
  const places: [Ref | undefined, Edit][] = [
    [offered.policy, inList],
    [workload, inList],
    [workload, inAppliedPlacement],
  ];
  let edited = sources;
  for (const [id, edit] of places) {
    const objects = inspect(edited, options).objects;
    const object = id && objects.find(({ ref }) => formatWorkload(ref) === formatWorkload(id));
    if (object) edited = editObject(edited, object, (text) => edit(text, offered));
    const now = ask(edited);
    if (!now.workload || now.remedy) continue;
    const isMeant = (label: string) => places.some(([own]) => own && formatWorkload(own) === label);
    if (readsAsBefore(sources, edited, [offered.path.replace(/.*\./, ""), APPLIED_PLACEMENT], isMeant)) return edited;
    throw new Error("more than the tolerations would change, as through a YAML alias. Add them by hand");
  }
  throw new Error("the toleration does not take effect where this text could hold it. Add it to the whole manifest");
}
