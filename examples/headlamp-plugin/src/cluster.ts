// Lists, through Headlamp, the kinds that kubetaint says its answers about nodes rest on.

import { ApiProxy } from "@kinvolk/headlamp-plugin/lib";
import { init, type KindRole, kinds, type RelatedKind } from "kubetaint";
import { useEffect, useState } from "react";

/** Other pods hold room, so an answer about one rests on all. */
export const EVERYTHING: KindRole[] = ["target", "policy", "workload", "resource"];

export interface Manifest {
  metadata: { name: string; namespace?: string; resourceVersion?: string };
}

export interface Lists {
  lists: object[];
  /** The kinds that the user may not list. */
  forbidden: string[];
}

/** Neither while the lists are on their way. */
export type Loading = { value?: Lists; error?: Error };

/** A kind that is forbidden or not installed costs only its own part. Anything else is no answer. */
function request(path: string, cluster: string): Promise<object | 403 | 404> {
  return ApiProxy.request(path, { cluster }).catch((error: Error & { status?: number }) => {
    if (error.status === 403 || error.status === 404) return error.status;
    throw error;
  });
}

async function listKind({ apiVersion, resource }: RelatedKind, cluster: string) {
  const group = `/${apiVersion.includes("/") ? "apis" : "api"}/${apiVersion}`;
  const answer = await request(`${group}/${resource}`, cluster);
  // The server forbids a kind before it looks whether it has it. Anyone may ask about the group.
  return answer === 403 && (await request(group, cluster)) === 404 ? 404 : answer;
}

async function list(roles: KindRole[], cluster: string): Promise<Lists> {
  await init();
  const wanted = kinds()
    .filter(({ kind }) => kind === "Node")
    .flatMap((node) => [node, ...node.related])
    .filter(({ role }) => roles.includes(role));
  const answers = await Promise.all(wanted.map((kind) => listKind(kind, cluster)));
  return {
    lists: answers.filter((answer) => typeof answer === "object"),
    forbidden: wanted.filter((_, place) => answers[place] === 403).map(({ resource }) => resource),
  };
}

/** `cluster` is that of the resource, as Headlamp may show several. It lists again when `version` changes. The earlier lists stand until then. */
export function useLists(roles: KindRole[], cluster: string, version?: string): Loading {
  const [loading, setLoading] = useState<Loading>({});
  useEffect(() => {
    let isWanted = true;
    list(roles, cluster).then(
      (value) => isWanted && setLoading({ value }),
      (error: Error) => isWanted && setLoading({ error }),
    );
    return () => {
      isWanted = false;
    };
  }, [roles, cluster, version]);
  return loading;
}
