// Lists, through Headlamp, the kinds that kubetaint says its answers about nodes rest on.

import { ApiProxy } from "@kinvolk/headlamp-plugin/lib";
import { init, type KindRole, kinds, type RelatedKind } from "kubetaint";
import { useEffect, useState } from "react";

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

function pathOf({ apiVersion, resource, namespaced }: RelatedKind, namespace?: string): string {
  const scope = namespaced && namespace ? `/namespaces/${encodeURIComponent(namespace)}` : "";
  return `/${apiVersion.includes("/") ? "apis" : "api"}/${apiVersion}${scope}/${resource}`;
}

async function list(roles: KindRole[], namespace?: string): Promise<Lists> {
  await init();
  const wanted = kinds()
    .filter(({ kind }) => kind === "Node")
    .flatMap((node) => [node, ...node.related])
    .filter(({ role }) => roles.includes(role));
  const answers = await Promise.all(
    wanted.map((kind) =>
      ApiProxy.request(pathOf(kind, namespace)).catch((error: Error & { status?: number }) => {
        // A kind that is forbidden or not installed costs only its own part. Anything else is no answer.
        if (error.status === 403 || error.status === 404) return error.status;
        throw error;
      }),
    ),
  );
  return {
    lists: answers.filter((answer) => typeof answer === "object"),
    forbidden: wanted.filter((_, place) => answers[place] === 403).map(({ resource }) => resource),
  };
}

/** Lists again when `version` changes. The earlier lists stand until then. */
export function useLists(roles: KindRole[], version?: string, namespace?: string): Loading {
  const [loading, setLoading] = useState<Loading>({});
  useEffect(() => {
    let isWanted = true;
    list(roles, namespace).then(
      (value) => isWanted && setLoading({ value }),
      (error: Error) => isWanted && setLoading({ error }),
    );
    return () => {
      isWanted = false;
    };
  }, [roles, version, namespace]);
  return loading;
}
