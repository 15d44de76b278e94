// Cuts parsed documents down to what the allow-list has, and notes what went.

import { isMap, isSame } from "../data.js";
import { APPLIED_PLACEMENT, type FieldTree, hasKey, treeOf } from "../field-tree.js";
import { type AllowList, EXCERPT_KEYS, isListKind, NODE_SIGNS } from "./fields.js";

const HEADER = treeOf(["apiVersion", "kind", "metadata.name"]);
const NO_FIELDS = treeOf([]);
const CONTAINERS = new Set(["containers", "initContainers"]);

const TOPICS: [RegExp, string][] = [
  [/^proxy/i, "proxy settings"],
  [/endpoint$|^addresses$|^(pod|host)(IP|CIDR)/i, "endpoints and addresses"],
  [/secret/i, "secret references"],
  [/^hostPath$/, "host paths, with the caveats about them"],
  [/^managedFields$/, "managedFields"],
  [/^annotations$/, "annotations"],
  [/containers$|^volumes$/i, "container specs"],
];
export const OTHER_FIELDS = "fields that no result depends on";

const topicOf = (key: string): string => TOPICS.find(([pattern]) => pattern.test(key))?.[1] ?? OTHER_FIELDS;

type Fields = Record<string, unknown>;

const mapValues = (map: Fields, change: (key: string, value: unknown) => unknown): Fields =>
  Object.fromEntries(
    Object.entries(map)
      .map(([key, value]) => [key, change(key, value)])
      .filter(([, value]) => value !== undefined),
  );

export class Pruner {
  /**
   * @param leftOut Gains a phrase for each kind of thing that is left out.
   * @param faultyKeys The keys that the library reports, each with the key that was meant. A link must show the same
   * fault.
   */
  constructor(
    readonly allowed: AllowList,
    readonly leftOut: Set<string>,
    readonly faultyKeys: Map<string, string | undefined>,
  ) {}

  /** A document, or an item of a list. A typed list implies the kind of its items. */
  object(value: unknown, impliedKind?: string): unknown {
    if (Array.isArray(value)) return value.map((item) => this.object(item, impliedKind));
    if (!isMap(value)) return value === null ? null : this.#instead(value, "", "text around the manifests");
    const { kind } = value;
    const tree = this.allowed.fieldsOf(kind ?? impliedKind);
    if (!tree) {
      const header = new Pruner(this.allowed, new Set(), new Map()).#value(value, HEADER);
      return this.#instead(value, header, "the contents of other kinds");
    }
    const itemKind = (typeof kind === "string" && isListKind(kind) && kind.slice(0, -"List".length)) || undefined;
    return mapValues(value, (key, inner) => {
      const meant = this.faultyKeys.get(key) ?? key;
      if (meant === "items" || meant === "jsonData") return this.object(inner, itemKind);
      return this.#field(key, inner, tree, kind === undefined);
    });
  }

  #instead(value: unknown, kept: unknown, topic: string): unknown {
    if (!isSame(value, kept)) this.leftOut.add(topic);
    return kept;
  }

  #value(value: unknown, tree: FieldTree, isKindless = false): unknown {
    if (Array.isArray(value)) return value.map((item) => this.#value(item, { ...tree, keys: [] }, isKindless));
    if (!isMap(value)) return value;
    return mapValues(value, (key, inner) =>
      hasKey(tree, key) ? this.#label(inner) : this.#field(key, inner, tree, isKindless),
    );
  }

  #field(key: string, value: unknown, parent: FieldTree, isKindless: boolean): unknown {
    const isFaulty = this.faultyKeys.has(key);
    const meant = this.faultyKeys.get(key) ?? key;
    const isAstray = isFaulty || (isKindless && EXCERPT_KEYS.has(key));
    const tree = parent.fields.get(meant) ?? (isAstray ? this.allowed.find(meant) : undefined);
    if (!tree) {
      const standIn = isFaulty || (isKindless && NODE_SIGNS.has(key)) ? "omitted" : undefined;
      return this.#instead(value, standIn, topicOf(key));
    }
    if (CONTAINERS.has(meant)) return this.#instead(value, this.#containers(value, tree), topicOf(meant));
    if (meant === "annotations") return this.#instead(value, this.#annotations(value, tree), topicOf(meant));
    return this.#value(value, tree, isKindless);
  }

  /** A map among labels is something else that was indented too far. */
  #label(value: unknown): unknown {
    const isLabel = value === null || (typeof value !== "object" && !String(value).includes("://"));
    return isLabel ? value : this.#instead(value, typeof value === "string" ? "://" : {}, OTHER_FIELDS);
  }

  /** Each keeps its listed fields, and its faulty ones, beside a name and an image that stand in for its own. */
  #containers(value: unknown, tree: FieldTree): Fields[] {
    const quiet = new Pruner(this.allowed, new Set(), this.faultyKeys);
    const containers = [value].flat().filter(isMap);
    return (containers.length > 0 ? containers : [{}]).map(({ name: _name, image: _image, ...rest }: Fields, at) => ({
      name: at === 0 ? "main" : `main-${at + 1}`,
      image: "app",
      ...(quiet.#value(rest, tree) as Fields),
    }));
  }

  #annotations(annotations: unknown, tree: FieldTree): Fields | undefined {
    const kept = mapValues(isMap(annotations) ? annotations : {}, (key, text) => {
      if (typeof text !== "string" || !hasKey(tree, key)) return undefined;
      return key === APPLIED_PLACEMENT ? this.#appliedPlacement(text) : text;
    });
    return Object.keys(kept).length > 0 ? kept : undefined;
  }

  #appliedPlacement(text: string): string {
    try {
      const placement = JSON.parse(text);
      const kept = isMap(placement) ? this.#value(placement, this.allowed.find("placement") ?? NO_FIELDS) : {};
      return isSame(placement, kept) ? text : JSON.stringify(kept);
    } catch {
      return text && "{";
    }
  }
}
