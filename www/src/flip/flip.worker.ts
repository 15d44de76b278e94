import { type Inspected, inspect, type Ref } from "kubetaint";
import type { Flip } from "kubetaint/element";
import { isMap, isSeq, parseDocument } from "yaml";
import { isSame } from "../data.js";
import type { Sources } from "../documents.js";
import type { Path } from "../edit/insertion.js";
import { editObject } from "../edit/object.js";
import { rewrite } from "./rewrite.js";

function conditionsPath(root: unknown): Path {
  if (isSeq(root) || (isMap(root) && root.has("type"))) return [];
  return isMap(root) && root.has("conditions") ? ["conditions"] : ["status", "conditions"];
}

function flipped(text: string, flip: Flip): string {
  const document = parseDocument(text, { uniqueKeys: false });
  const edited = rewrite(text, document, conditionsPath(document.contents), flip);
  // A condition that is reported twice takes two steps.
  return edited === text || edited.trim() === "" ? edited : flipped(edited, flip);
}

/** The sources with the flip made. It throws the reason when the text cannot take it. */
export function flip({ sources, flip }: { sources: Sources; flip: Flip }): Sources {
  const { target, condition, status } = flip;
  const isTarget = ({ ref }: Inspected) => ref.kind === target.kind && ref.name === target.name;
  const before = inspect(sources).objects;
  const object = before.find(isTarget);
  if (!object) throw new Error("it is no longer in the input");
  const edited = editObject(sources, object, (own) => flipped(own, flip));

  const after = inspect(edited).objects;
  if (
    !isSame(
      after.map(({ ref }) => ref),
      before.map(({ ref }) => ref),
    )
  ) {
    throw new Error("without a kind and a name, it would no longer be read as the same cluster or node");
  }
  const others = (objects: Inspected[]) =>
    objects.map((own) => own.conditions.filter(({ type }) => type !== condition || !isTarget(own)));
  const set = after.find(isTarget)?.conditions.filter(({ type }) => type === condition) ?? [];
  const isSet = set.length > 0 ? set.every((own) => own.status === status) : status === "absent";
  if (!isSet || !isSame(others(after), others(before))) {
    throw new Error("a YAML alias shares this text, so more would change. Edit it by hand");
  }
  return edited;
}

/** Throws if no condition of the target can be flipped. */
export function tryFlip({ sources, target }: { sources: Sources; target: Ref }): void {
  const object = inspect(sources).objects.find(({ ref }) => ref.kind === target.kind && ref.name === target.name);
  if (object) editObject(sources, object, (text) => flipped(text, { target, condition: "Tried", status: "True" }));
}
