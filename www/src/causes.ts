import type { Cause } from "kubetaint";

export function causeOf(cause: Cause | undefined): string {
  if (!cause || cause.type === "write") return "the input";
  return `${cause.type === "policy" ? "policy" : "built-in rule"} ${cause.name}`;
}
