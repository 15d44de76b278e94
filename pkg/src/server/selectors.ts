// The `labelSelector` and `fieldSelector` parameters.

import type { FleetObject } from "kubetaint";
import { loadLibrary } from "./library.js";
import type { Resource } from "./resources.js";
import { badRequest } from "./status.js";

type Test = (object: FleetObject) => boolean;

export interface Selector {
  matches: Test;
  isEmpty: boolean;
}

async function labelTest(selector: string): Promise<Test> {
  const { matchesLabels } = await loadLibrary();
  try {
    // A selector that cannot be read is refused even if there is no object to test.
    matchesLabels(selector, {});
  } catch (error) {
    const { code, message } = error as Error & { code?: string };
    throw code === "invalid-selector" ? badRequest(message) : error;
  }
  return ({ metadata }) => {
    // A stored label may be null, which the API server reads as empty.
    const labels = Object.entries(metadata.labels ?? {}).map(([key, value]) => [key, String(value ?? "")]);
    return matchesLabels(selector, Object.fromEntries(labels));
  };
}

function fieldTest(written: string, { isCustom }: Resource): Test {
  const [, field, operator, value] = /^(.*?)(!=|==|=)((?:[^\\=]|\\[\\,=])*)$/.exec(written) ?? [];
  if (field === undefined || field.includes("=")) throw badRequest(`invalid selector: ${JSON.stringify(written)}`);
  const isName = field === "metadata.name";
  if (!isName && (isCustom || field !== "metadata.namespace")) throw badRequest(`field label not supported: ${field}`);
  return ({ metadata }) => ((isName ? metadata.name : "") === value) !== (operator === "!=");
}

export async function selectorOf(query: URLSearchParams, resource: Resource): Promise<Selector> {
  const labels = query.get("labelSelector")?.trim();
  const fields = query.get("fieldSelector")?.match(/(?:\\.?|[^\\,])+/g) ?? [];
  const tests = [...(labels ? [await labelTest(labels)] : []), ...fields.map((field) => fieldTest(field, resource))];
  return { matches: (object) => tests.every((test) => test(object)), isEmpty: tests.length === 0 };
}
