import { parseYaml } from "kubetaint";

const ANCHOR = /[\s[{,]&\w/;

/** How kubectl lays out a List: the line that opens its items, and then one item, for a given indentation. */
const LAYOUTS = [
  {
    opening: /^items:\n(?=( *)- )/m,
    item: (indent: string) => `^${indent}- .*\\n?(?:${indent}  .*\\n?|\\n)*`,
    path: [0],
  },
  { opening: /"items": \[\n(?=( *)\{\n)/, item: (indent: string) => `^${indent}\\{\\n[^]*?^${indent}\\}`, path: [] },
];

/**
 * The text of one item of a List, and the item's path within that text. Parsing only this for positions saves seconds
 * on a large List. There is none where the layout is another, or an alias could tie the items together.
 */
export function itemOf(
  list: string,
  index: number,
  data: unknown,
): { offset: number; text: string; path: number[] } | undefined {
  if (ANCHOR.test(list)) return undefined;
  for (const { opening, item, path } of LAYOUTS) {
    const opened = opening.exec(list);
    const found = opened && [...list.slice(opened.index).matchAll(new RegExp(item(opened[1] ?? ""), "gm"))][index];
    if (!opened || !found) continue;
    try {
      const same = JSON.stringify(parseYaml(found[0]).flat()) === JSON.stringify([data]);
      if (same) return { offset: opened.index + found.index, text: found[0], path };
    } catch {
      return undefined;
    }
  }
  return undefined;
}
