// The paths of `kinds()` as a tree, for those who keep only some fields of an object.

export interface FieldTree {
  fields: Map<string, FieldTree>;
  /** For a map with the user's own keys, those that count. One that ends in `*` is a prefix. */
  keys: string[];
}

export const APPLIED_PLACEMENT = "policy.karmada.io/applied-placement";

/** `name`, `name[]`, `name{}` or `name{some.io/key}` */
const SEGMENT = /([^.[\]{}]+)(?:\[\])*(?:\{([^}]*)\})?/g;

/** Fields keep the order in which the paths first name them. A list passes its tree on to its items. */
export function treeOf(paths: readonly string[]): FieldTree {
  const empty = (): FieldTree => ({ fields: new Map(), keys: [] });
  const root = empty();
  for (const path of paths) {
    let tree = root;
    for (const [, name = "", key] of path.matchAll(SEGMENT)) {
      const inner = tree.fields.get(name) ?? empty();
      tree.fields.set(name, inner);
      if (key !== undefined) inner.keys.push(key || "*");
      tree = inner;
    }
  }
  return root;
}

export const hasKey = ({ keys }: FieldTree, key: string): boolean =>
  keys.some((listed) => (listed.endsWith("*") ? key.startsWith(listed.slice(0, -1)) : key === listed));
