import { type DetailsViewSectionProps, registerDetailsViewSection } from "@kinvolk/headlamp-plugin/lib";
import { NodeSection } from "./node-section";
import { PendingSection } from "./pending-section";

registerDetailsViewSection(({ resource }: DetailsViewSectionProps) => {
  // Headlamp draws the page before it has the object.
  const object = resource?.jsonData;
  if (resource?.kind === "Node")
    return <NodeSection key={object.metadata.uid} node={object} cluster={resource.cluster} />;
  const waitsForNode = resource?.kind === "Pod" && object.status?.phase === "Pending" && !object.spec?.nodeName;
  return waitsForNode ? <PendingSection key={object.metadata.uid} pod={object} cluster={resource.cluster} /> : null;
});
