// Reads the fields of parsed YAML, which may have any shape.

export type Fields = Record<string, unknown>;

export const fieldsOf = (value: unknown): Fields =>
  typeof value === "object" && value !== null && !Array.isArray(value) ? (value as Fields) : {};

export const at = (value: unknown, ...keys: string[]): unknown =>
  keys.reduce((inner, key) => fieldsOf(inner)[key], value);

export function textAt(value: unknown, ...keys: string[]): string | undefined {
  const found = at(value, ...keys);
  return typeof found === "string" && found !== "" ? found : undefined;
}

/** A lone value is a list of one. */
export const listAt = (value: unknown, ...keys: string[]): unknown[] => [at(value, ...keys) ?? []].flat();

export const textsAt = (value: unknown, ...keys: string[]): string[] =>
  listAt(value, ...keys).filter((item) => typeof item === "string");

/** Every mapping in a value, itself included. */
export function mappingsIn(value: unknown): Fields[] {
  if (typeof value !== "object" || value === null) return [];
  return [...(Array.isArray(value) ? [] : [value as Fields]), ...Object.values(value).flatMap(mappingsIn)];
}

export const isSet = (value: unknown): boolean =>
  typeof value === "object" && value !== null ? Object.keys(value).length > 0 : Boolean(value);
