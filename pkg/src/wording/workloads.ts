import type { Ref } from "kubetaint";

export function formatWorkload({ kind, namespace, name }: Ref): string {
  return [kind.toLowerCase(), namespace, name].filter(Boolean).join("/");
}

export const formatDelay = (seconds: number): string => (seconds === 0 ? "at once" : `after ${seconds}s`);
