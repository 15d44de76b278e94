// Ways to build a toleration. They only assemble data: no defaults, no checks, and the last write wins.

import type { Effect, Toleration } from "./types.js";

/** A toleration as any client library types it. */
export interface TolerationLike {
  key?: string | undefined;
  operator?: string | undefined;
  value?: string | undefined;
  effect?: string | undefined;
  tolerationSeconds?: number | undefined;
}

/** A well-known key to tolerate. */
export type TolerationKey = string;

export const MASTER_NODE_TOLERATION_KEY: TolerationKey = "node-role.kubernetes.io/master";
export const CONTROL_PLANE_TOLERATION_KEY: TolerationKey = "node-role.kubernetes.io/control-plane";

/** One change to a toleration. */
export type TolerationOption = (toleration: Toleration) => void;

/** A test of a toleration. */
export type Predicate = (toleration: Toleration) => { message: string; ok: boolean };

type Operator = NonNullable<Toleration["operator"]>;

/** An empty value takes the field away. */
function setter<Field extends keyof Toleration>(
  field: Field,
  value: Toleration[Field] | "" | null | undefined,
): TolerationOption {
  const isEmpty = value == null || value === "";
  const type = field === "tolerationSeconds" ? "whole number" : "string";
  if (!isEmpty && !(type === "string" ? typeof value === "string" : Number.isInteger(value))) {
    throw new TypeError(`${field}: expected a ${type}`);
  }
  return (toleration) => {
    if (isEmpty) delete toleration[field];
    else toleration[field] = value as Toleration[Field];
  };
}

export const withKey = (key: string): TolerationOption => setter("key", key);
export const withOperator = (operator: Operator | ""): TolerationOption => setter("operator", operator);
export const withValue = (value: string): TolerationOption => setter("value", value);
export const withEffect = (effect: Effect | ""): TolerationOption => setter("effect", effect);
export const withTolerationSeconds = (seconds: number | null | undefined): TolerationOption =>
  setter("tolerationSeconds", seconds);
export const noSchedule = (): TolerationOption => withEffect("NoSchedule");

/** A toleration with `options` applied in order. */
export function newToleration(...options: TolerationOption[]): Toleration {
  const toleration: Toleration = {};
  for (const option of options) option(toleration);
  return toleration;
}

/** The option functions as a chain of methods. */
export interface TolerationBuilder {
  withKey(key: string): TolerationBuilder;
  withOperator(operator: Operator | ""): TolerationBuilder;
  withValue(value: string): TolerationBuilder;
  withEffect(effect: Effect | ""): TolerationBuilder;
  withTolerationSeconds(seconds: number | null | undefined): TolerationBuilder;
  noSchedule(): TolerationBuilder;
  /** A new object each time. */
  build(): Toleration;
}

export function tolerationBuilder(): TolerationBuilder {
  const toleration: Toleration = {};
  const set = (option: TolerationOption) => {
    option(toleration);
    return builder;
  };
  const builder: TolerationBuilder = {
    withKey: (key) => set(withKey(key)),
    withOperator: (operator) => set(withOperator(operator)),
    withValue: (value) => set(withValue(value)),
    withEffect: (effect) => set(withEffect(effect)),
    withTolerationSeconds: (seconds) => set(withTolerationSeconds(seconds)),
    noSchedule: () => set(noSchedule()),
    build: () => ({ ...toleration }),
  };
  return builder;
}

/** Despite its name, this lets pods onto masters. It has no operator, so it misses a taint with a value. */
export function noScheduleOnMaster(): Toleration {
  return newToleration(withKey(MASTER_NODE_TOLERATION_KEY), noSchedule());
}

/** The same for the key that replaced the master key. */
export function noScheduleOnControlPlane(): Toleration {
  return newToleration(withKey(CONTROL_PLANE_TOLERATION_KEY), noSchedule());
}

/** Whether `toleration` passes every predicate, and the messages of those that it fails. */
export function runPredicates(toleration: Toleration, ...predicates: Predicate[]): { ok: boolean; messages: string[] } {
  const failed = predicates.map((predicate) => predicate({ ...toleration })).filter(({ ok }) => !ok);
  return { ok: failed.length === 0, messages: failed.map(({ message }) => message) };
}
