// JSON values from a request. Any key may occur, `__proto__` too, so only own properties are read and written.

export type JsonMap = Record<string, unknown>;

export const isMap = (value: unknown): value is JsonMap =>
  typeof value === "object" && value !== null && !Array.isArray(value);

export const own = (map: unknown, key: string): unknown =>
  isMap(map) && Object.hasOwn(map, key) ? map[key] : undefined;

export function put(map: JsonMap, key: string, value: unknown): void {
  Object.defineProperty(map, key, { value, enumerable: true, writable: true, configurable: true });
}

export function isEqual(a: unknown, b: unknown): boolean {
  if (Array.isArray(a)) return Array.isArray(b) && a.length === b.length && a.every((item, i) => isEqual(item, b[i]));
  if (!isMap(a) || !isMap(b)) return a === b;
  const keys = Object.keys(a);
  return keys.length === Object.keys(b).length && keys.every((key) => isEqual(a[key], own(b, key)));
}

/** A copy with only the fields that `keep` accepts. A path is written as in a diagnostic: `spec.taints[0].key`. */
export function filterFields<T>(value: T, keep: (value: unknown, path: string) => boolean, path = ""): T {
  if (Array.isArray(value)) return value.map((item, index) => filterFields(item, keep, `${path}[${index}]`)) as T;
  if (!isMap(value)) return value;
  const entries = Object.entries(value).flatMap(([key, item]) => {
    const inner = path ? `${path}.${key}` : key;
    return keep(item, inner) ? [[key, filterFields(item, keep, inner)]] : [];
  });
  return Object.fromEntries(entries);
}
