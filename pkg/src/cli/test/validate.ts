// Checks a scenario against the JSON Schema that editors get, in words for the person who wrote it.

import { didYouMean } from "../suggest.js";
import type { Path, Scenario } from "./format.js";
import schema from "./scenario.schema.json";

/** The keywords that the schema uses. `title` completes "expected ...". */
interface Rule {
  $ref?: string;
  title?: string;
  type?: string | string[];
  enum?: unknown[];
  pattern?: string;
  minimum?: number;
  maximum?: number;
  items?: Rule;
  minItems?: number;
  uniqueItems?: boolean;
  contains?: Rule;
  required?: string[];
  /** Of a value, a rule for each of its types. Under `contains` and `oneOf`, fields of which one will do. */
  anyOf?: Rule[];
  /** Sets of fields, of which a map has exactly one. */
  oneOf?: Rule[];
  properties?: Record<string, Rule>;
  additionalProperties?: Rule | boolean;
  propertyNames?: Rule;
  minProperties?: number;
  maxProperties?: number;
}

export interface Fault {
  code: string;
  message: string;
  path: Path;
  /** The fault is in the last key of `path`, and not in its value. */
  inKey?: boolean;
  hint?: string | undefined;
}

type Fields = Record<string, unknown>;

const DEFINITIONS: Record<string, Rule> = schema.definitions;
export const DEFAULT_START = schema.properties.options.properties.now.default;

const resolve = (rule: Rule): Rule => DEFINITIONS[rule.$ref?.split("/").at(-1) ?? ""] ?? rule;

export const isMap = (value: unknown): value is Fields =>
  typeof value === "object" && value !== null && !Array.isArray(value);

export const quote = (text: string): string => `\`${text.length > 80 ? `${text.slice(0, 80)}…` : text}\``;

export const either = (words: string[]): string => words.join(", ").replace(/, (?!.*, )/, " or ");

function typeOf(value: unknown): string {
  if (Array.isArray(value)) return "array";
  if (value === null) return "null";
  return Number.isInteger(value) ? "integer" : typeof value;
}

function describe(value: unknown): string {
  if (value === null || value === "") return "nothing";
  if (typeof value === "object") return Array.isArray(value) ? "a list" : "a map";
  return quote(String(value));
}

function hasFields(fields: Fields, { required = [], anyOf }: Rule): boolean {
  return required.every((name) => name in fields) && (anyOf?.some((rule) => hasFields(fields, rule)) ?? true);
}

/** Where fields of this name belong, as in `steps[].expect`. */
function homesOf(field: string, given: Rule = schema, path = ""): string[] {
  const { items, properties = {} } = resolve(given);
  if (items) return homesOf(field, items, `${path}[]`);
  return Object.entries(properties).flatMap(([name, rule]) => {
    const inside = homesOf(field, rule, path ? `${path}.${name}` : name);
    return name === field ? [path ? `in ${path}` : "at the top", ...inside] : inside;
  });
}

/** Each method returns its value less the faulty parts, so that the sound parts can still be looked at. */
class Validator {
  readonly faults: Fault[] = [];

  value(value: unknown, given: Rule, path: Path, inKey = false): unknown {
    const outer = resolve(given);
    const choices = outer.anyOf?.map(resolve);
    const rule = choices?.find(({ type }) => type === typeOf(value)) ?? choices?.[0] ?? outer;
    const refuse = (code: string, expected = rule.title, hint?: string) =>
      void this.faults.push({ code, message: `expected ${expected}, found ${describe(value)}`, path, inKey, hint });

    if (rule.enum && !rule.enum.includes(value)) {
      const words = rule.enum.filter((word) => typeof word === "string");
      return refuse("invalid-value", either(words), typeof value === "string" ? didYouMean(value, words) : undefined);
    }
    if (rule.type && ![rule.type].flat().includes(typeOf(value))) {
      const needsQuotes = rule.type === "string" && typeof value !== "object";
      return refuse("wrong-type", rule.title, needsQuotes ? "put it in quotes" : undefined);
    }
    if (typeof value === "string" && rule.pattern && !new RegExp(rule.pattern, "u").test(value)) {
      return refuse("invalid-value");
    }
    if (typeof value === "number" && (value < (rule.minimum ?? value) || value > (rule.maximum ?? value))) {
      return refuse("invalid-value", `${rule.minimum} to ${rule.maximum}`);
    }
    if (Array.isArray(value)) return this.#list(value, rule, path);
    return isMap(value) ? this.#map(value, rule, path) : value;
  }

  #list(items: unknown[], rule: Rule, path: Path): unknown[] {
    const before = this.faults.length;
    const seen = new Set<unknown>();
    const sound = items.map((item, index) => {
      if (rule.uniqueItems && seen.has(item)) {
        this.faults.push({
          code: "invalid-value",
          message: `${describe(item)} is listed twice`,
          path: [...path, index],
        });
      }
      seen.add(item);
      return this.value(item, rule.items ?? {}, [...path, index]);
    });
    if (items.length < (rule.minItems ?? 0)) {
      this.faults.push({ code: "missing-field", message: `expected ${rule.title}, found an empty list`, path });
    }
    const { contains } = rule;
    // A faulty item may have been meant as the wanted one.
    if (contains && this.faults.length === before && !items.some((item) => isMap(item) && hasFields(item, contains))) {
      const message = `without ${contains.title}, this tests nothing`;
      this.faults.push({ code: "missing-field", message, path, inKey: true });
    }
    return sound;
  }

  #map(fields: Fields, rule: Rule, path: Path): Fields {
    const { properties = {}, additionalProperties: others = true, required = [], maxProperties = Infinity } = rule;
    if (others === true) return fields;
    const names = Object.keys(fields);
    const known = Object.keys(properties);
    const hints = new Set<string | undefined>();

    const sound = names.flatMap((name): [string, unknown][] => {
      const here = [...path, name];
      const inner = known.includes(name) ? properties[name] : others;
      if (!inner) {
        hints.add(this.#unknownField(name, known, here));
        return [];
      }
      if (rule.propertyNames) this.value(name, rule.propertyNames, here, true);
      return [[name, this.value(fields[name], inner, here)]];
    });

    for (const name of required.filter((name) => !names.includes(name) && !hints.has(didYouMean(name, [name])))) {
      this.faults.push({ code: "missing-field", message: `this has no \`${name}\``, path });
    }
    if (names.length < (rule.minProperties ?? 0)) {
      this.faults.push({ code: "missing-field", message: `expected ${rule.title}, found an empty map`, path });
    }
    const chosen = rule.oneOf?.filter((choice) => hasFields(fields, choice)).length ?? 1;
    // An unknown field may have been meant as the missing one.
    if (chosen > 1 || (chosen === 0 && hints.size === 0)) {
      const choices = rule.oneOf?.map(({ title }) => title).join(" or ");
      const [code, found] = chosen > 1 ? ["misplaced-field", "both"] : ["missing-field", "neither"];
      this.faults.push({ code, message: `expected ${choices}, found ${found}`, path, inKey: true });
    }
    for (const [name] of sound.slice(maxProperties)) {
      const [message, hint] = ["a step does one thing", `start a new step: write "- ${name}:"`];
      this.faults.push({ code: "misplaced-field", message, path: [...path, name], inKey: true, hint });
    }
    return Object.fromEntries(sound);
  }

  /** Reports a field that does not belong, and returns the hint. */
  #unknownField(name: string, known: string[], path: Path): string {
    const homes = homesOf(name);
    const [code, message] =
      homes.length > 0
        ? ["misplaced-field", `${quote(name)} does not belong here`]
        : ["unknown-field", `there is no field ${quote(name)} here`];
    const hint =
      homes.length > 0
        ? `did you mean to put it ${either(homes)}?`
        : (didYouMean(name, known) ?? `write ${either(known)}`);
    this.faults.push({ code, message, path, inKey: true, hint });
    return hint;
  }
}

/** With faults, the scenario holds only its sound parts. */
export function validate(value: unknown): { scenario: Scenario; faults: Fault[] } {
  const validator = new Validator();
  return { scenario: validator.value(value, schema, []) ?? {}, faults: validator.faults };
}
