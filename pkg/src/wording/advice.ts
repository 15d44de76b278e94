import type { Advice, ConditionMessage } from "kubetaint";

export const formatCondition = ({ target, type, status, message }: ConditionMessage): string =>
  `${type} is ${status} on ${target}: "${message}"`;

/** Each with its label. */
export function adviceRows({ setBy, goesWhen, action, tolerable }: Advice): [string, string][] {
  const rows: [string, string][] = [
    ["set by", setBy],
    ["goes when", goesWhen],
    ["what to do", action],
  ];
  return tolerable ? rows : [...rows, ["toleration", "not the remedy, so none is offered"]];
}
