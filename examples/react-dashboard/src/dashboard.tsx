import type { Fleet } from "kubetaint";
import "kubetaint/element/react";
import { useEffect, useState } from "react";
import { Draft } from "./draft.js";
import { mirror } from "./mirror.js";

const CLUSTERS = { kind: "Cluster", url: "/apis/cluster.karmada.io/v1alpha1/clusters" };
const POLICIES = { kind: "ClusterTaintPolicy", url: "/apis/policy.karmada.io/v1alpha1/clustertaintpolicies" };

export function Dashboard({ fleet }: { fleet: Fleet }) {
  const [clusters, setClusters] = useState("connecting");
  const [policies, setPolicies] = useState("connecting");

  useEffect(() => {
    const controller = new AbortController();
    mirror(fleet, CLUSTERS, setClusters, controller.signal);
    mirror(fleet, POLICIES, setPolicies, controller.signal);
    return () => controller.abort();
  }, [fleet]);

  return (
    <main>
      <section>
        <h1>Fleet</h1>
        <p role="status">
          Clusters: {clusters}. Policies: {policies}.
        </p>
        <kubetaint-view fleet={fleet} />
      </section>
      <Draft fleet={fleet} />
    </main>
  );
}
