import { SectionBox } from "@kinvolk/headlamp-plugin/lib/CommonComponents";
import { Button } from "@mui/material";
import type { KindRole } from "kubetaint";
import { useState } from "react";
import { Alone } from "./alone";
import { type Manifest, useLists } from "./cluster";
import { Loaded } from "./loaded";
import { Outage } from "./outage";

const POLICIES: KindRole[] = ["policy"];

export function NodeSection({ node }: { node: Manifest }) {
  const { name } = node.metadata;
  // The outage needs every pod, so it waits to be asked for. Each click reads the cluster anew.
  const [clicks, setClicks] = useState(0);
  return (
    <SectionBox title="Taints and their causes">
      <Loaded loading={useLists(POLICIES)}>
        {(lists) => <Alone only={{ kind: "Node", name }} lists={lists} object={node} />}
      </Loaded>
      <Button variant="outlined" sx={{ my: 2, textTransform: "none" }} onClick={() => setClicks(clicks + 1)}>
        What if this goes down?
      </Button>
      {clicks > 0 && <Outage key={clicks} name={name} />}
    </SectionBox>
  );
}
