// How the command line and scenarios spell where an incident happens.

import type { FailureDomain, Targets } from "kubetaint";
import { kindNames, kindOf } from "./names.js";

/** Drops the `node/` of `node/NAME`. A label key's prefix has a dot. */
function bareName(written: string): string {
  const [, kind, name] = /^([^./]+)\/(.+)$/.exec(written) ?? [];
  return kind && name && kindOf(kind, "target") ? name : written;
}

/** Names with commas between them, or a label selector. No name has an operator or a slash. */
export function readTargets(written: string): Targets {
  const names = written.split(",").map((name) => bareName(name.trim()));
  return names.some((name) => /[=!()<>/]/.test(name)) ? { selector: written } : { names: names.filter(Boolean) };
}

export function domainWords(): string[] {
  return ["target", ...kindNames("target").map((kind) => kind.toLowerCase()), "zone", "region", "label=KEY"];
}

/** A kind of target is another word for `target`. */
export function readDomain(written: string): FailureDomain | undefined {
  const label = /^label=(.+)$/.exec(written)?.[1];
  if (label) return { label };
  if (written === "zone" || written === "region") return written;
  return written === "target" || kindOf(written, "target") ? "target" : undefined;
}
