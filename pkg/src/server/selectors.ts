// The `labelSelector` and `fieldSelector` parameters.

import type { FleetObject } from "kubetaint";
import { own } from "./json.js";
import type { Resource } from "./resources.js";
import { badRequest } from "./status.js";

type Test = (object: FleetObject) => boolean;

export interface Selector {
  matches: Test;
  isEmpty: boolean;
}

const NAME = "[A-Za-z0-9](?:[-\\w.]{0,61}[A-Za-z0-9])?";
const DNS_LABEL = "[a-z0-9](?:[-a-z0-9]*[a-z0-9])?";
const KEY = new RegExp(`^(?:(?=[^/]{1,253}/)${DNS_LABEL}(?:\\.${DNS_LABEL})*/)?${NAME}$`);
const VALUE = new RegExp(`^(?:${NAME})?$`);
const REQUIREMENT = /^(!?)\s*([^\s!=<>(),]+)(?:\s*(==|=|!=|<|>)\s*(\S*)|\s+(in|notin)\s*\(([^()]*)\))?$/;
const INTEGER = /^\d+$/;

function labelTest(written: string): Test {
  const [, not, key = "", sign, single, word, set] = REQUIREMENT.exec(written.trim()) ?? [];
  const operator = sign ?? word;
  const values = (single ?? set ?? "").split(",").map((value) => value.trim());
  const compares = operator === "<" || operator === ">";
  if (!KEY.test(key) || (not && operator) || !values.every((value) => (compares ? INTEGER : VALUE).test(value))) {
    throw badRequest(`unable to parse requirement: ${JSON.stringify(written)}`);
  }
  return ({ metadata }) => {
    const label = own(metadata.labels, key) as string | undefined;
    if (!operator) return (label === undefined) === Boolean(not);
    if (compares)
      return INTEGER.test(label ?? "") && Math.sign(Number(label) - Number(single)) === (sign === ">" ? 1 : -1);
    return (label !== undefined && values.includes(label)) !== (operator === "!=" || operator === "notin");
  };
}

function fieldTest(written: string, { isCustom }: Resource): Test {
  const [, field, operator, value] = /^(.*?)(!=|==|=)((?:[^\\=]|\\[\\,=])*)$/.exec(written) ?? [];
  if (field === undefined || field.includes("=")) throw badRequest(`invalid selector: ${JSON.stringify(written)}`);
  const isName = field === "metadata.name";
  if (!isName && (isCustom || field !== "metadata.namespace")) throw badRequest(`field label not supported: ${field}`);
  return ({ metadata }) => ((isName ? metadata.name : "") === value) !== (operator === "!=");
}

export function selectorOf(query: URLSearchParams, resource: Resource): Selector {
  const labels = query.get("labelSelector")?.trim();
  const fields = query.get("fieldSelector")?.match(/(?:\\.?|[^\\,])+/g) ?? [];
  const tests = [
    ...(labels ? labels.split(/,(?![^()]*\))/).map(labelTest) : []),
    ...fields.map((field) => fieldTest(field, resource)),
  ];
  return { matches: (object) => tests.every((test) => test(object)), isEmpty: tests.length === 0 };
}
