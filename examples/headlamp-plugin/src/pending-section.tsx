import { SectionBox } from "@kinvolk/headlamp-plugin/lib/CommonComponents";
import { Alone } from "./alone";
import { EVERYTHING, type Manifest, useLists } from "./cluster";
import { Loaded } from "./loaded";

export function PendingSection({ pod, cluster }: { pod: Manifest; cluster: string }) {
  const { name, namespace, resourceVersion } = pod.metadata;
  return (
    <SectionBox title="Why is this Pending?">
      <Loaded loading={useLists(EVERYTHING, cluster, resourceVersion)}>
        {(lists) => <Alone only={{ kind: "Pod", namespace, name }} lists={lists} object={pod} />}
      </Loaded>
    </SectionBox>
  );
}
