// JSON Merge Patch (RFC 7386), Kubernetes' strategic merge patch, and JSON Patch (RFC 6902).

import { MAX_BODY_BYTES } from "./body.js";
import { mergeFields } from "./fields.js";
import { filterFields, isEqual, isMap, type JsonMap, own, put } from "./json.js";
import { badRequest, StatusError, tooLarge } from "./status.js";

const MAX_OPERATIONS = 10_000;

export function mergePatch(target: unknown, patch: unknown): unknown {
  if (!isMap(patch)) return patch;
  const merged = isMap(target) ? { ...target } : {};
  for (const [key, value] of Object.entries(patch)) {
    if (value === null) delete merged[key];
    else put(merged, key, mergePatch(own(merged, key), value));
  }
  return merged;
}

/** A merge patch that also merges the lists that an apply merges. It leaves its nulls for the decoder to drop. */
export function strategicPatch(target: object, patch: JsonMap): unknown {
  filterFields(patch, (_, path) => {
    if (!/(^|\.)\$/.test(path)) return true;
    throw badRequest(`${path}: directives are not supported; send a merge patch or a JSON patch`);
  });
  return mergeFields(target, patch);
}

/** What a pointer names. As in the API server, an index may count from the end, and a missing key may be replaced. */
function locate(root: JsonMap, pointer: unknown, refuse: (why: string) => StatusError) {
  if (typeof pointer !== "string" || !/^(\/|$)/.test(pointer)) throw refuse("a path must start with /");
  const missing = () => refuse(`there is nothing at ${pointer}`);
  const keys = `document${pointer}`.split("/").map((key) => key.replaceAll("~1", "/").replaceAll("~0", "~"));
  const indexIn = (length: number, key: string) => {
    const index = /^-?\d+$/.test(key) ? Number(key) : Number.NaN;
    if (!(index >= -length && index < length)) throw missing();
    return index < 0 ? index + length : index;
  };
  const child = (parent: unknown, key: string) =>
    Array.isArray(parent) ? parent[indexIn(parent.length, key)] : own(parent, key);
  const key = keys.pop() ?? "";
  const parent: unknown = keys.reduce<unknown>(child, root);
  if (!isMap(parent) && !Array.isArray(parent)) throw missing();
  return {
    get: (): unknown => child(parent, key) ?? null,
    add(value: unknown) {
      if (isMap(parent)) put(parent, key, value);
      else parent.splice(key === "-" ? parent.length : indexIn(parent.length + 1, key), 0, value);
    },
    replace(value: unknown) {
      if (isMap(parent)) put(parent, key, value);
      else parent[indexIn(parent.length, key)] = value;
    },
    remove(): unknown {
      const value = child(parent, key);
      if (value === undefined) throw missing();
      if (isMap(parent)) delete parent[key];
      else parent.splice(indexIn(parent.length, key), 1);
      return value;
    },
  };
}

export function jsonPatch(target: object, operations: unknown): unknown {
  if (!Array.isArray(operations) || !operations.every(isMap)) throw badRequest("a JSON patch is a list of operations");
  if (operations.length > MAX_OPERATIONS) throw tooLarge(`a JSON patch has at most ${MAX_OPERATIONS} operations`);
  const root = { document: structuredClone(target) };
  let copied = 0;
  for (const [index, { op, path, from, value = null }] of operations.entries()) {
    const refuse = (why: string) => {
      const causes = [{ reason: "FieldValueInvalid", field: `patch[${index}]`, message: why }];
      return new StatusError(422, "Invalid", `operation ${index} of the patch failed: ${why}`, { causes });
    };
    const at = (pointer: unknown) => locate(root, pointer, refuse);
    if (op === "add" || op === "replace" || op === "remove") at(path)[op](value);
    else if (op === "move") {
      const moved = at(from).remove();
      at(path).add(moved);
    } else if (op === "copy") {
      const json = JSON.stringify(at(from).get());
      copied += json.length;
      if (copied > MAX_BODY_BYTES) throw refuse(`it copies more than ${MAX_BODY_BYTES} bytes`);
      at(path).add(JSON.parse(json));
    } else if (op !== "test") throw refuse(`there is no operation ${JSON.stringify(op)}`);
    else if (!isEqual(at(path).get(), value)) throw refuse(`the test of ${path} does not hold`);
  }
  return root.document;
}
