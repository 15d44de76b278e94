import { SectionBox } from "@kinvolk/headlamp-plugin/lib/CommonComponents";
import type { KindRole } from "kubetaint";
import { useState } from "react";
import { Alone } from "./alone";
import { type Manifest, useLists } from "./cluster";
import { Loaded } from "./loaded";
import { Outage } from "./outage";

const POLICIES: KindRole[] = ["policy"];

export function NodeSection({ node, cluster }: { node: Manifest; cluster: string }) {
  const { name } = node.metadata;
  // The outage needs every pod, so it waits to be asked for. Each click reads the cluster anew.
  const [asked, setAsked] = useState<{ type: "down" | "drain"; at: number }>();
  return (
    <SectionBox title="Taints and their causes">
      <Loaded loading={useLists(POLICIES, cluster)}>
        {(lists) => (
          <Alone
            only={{ kind: "Node", name }}
            lists={lists}
            object={node}
            onAsk={(type) => setAsked({ type, at: Date.now() })}
          />
        )}
      </Loaded>
      {asked && <Outage key={asked.at} type={asked.type} name={name} cluster={cluster} />}
    </SectionBox>
  );
}
