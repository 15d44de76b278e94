import type { FleetObject, Ref } from "kubetaint";

export function refOf({ kind, metadata: { name, namespace } }: FleetObject): Ref {
  return { kind, name, ...(namespace && { namespace }) };
}

export function formatWorkload({ kind, namespace, name }: Ref): string {
  return [kind.toLowerCase(), namespace, name].filter(Boolean).join("/");
}

export const formatDelay = (seconds: number): string => (seconds === 0 ? "at once" : `after ${seconds}s`);
