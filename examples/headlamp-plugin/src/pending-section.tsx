import { SectionBox } from "@kinvolk/headlamp-plugin/lib/CommonComponents";
import type { KindRole } from "kubetaint";
import { Alone } from "./alone";
import { type Manifest, useLists } from "./cluster";
import { Loaded } from "./loaded";

const ROLES: KindRole[] = ["target", "policy", "resource"];

export function PendingSection({ pod }: { pod: Manifest }) {
  const { name, namespace, resourceVersion } = pod.metadata;
  return (
    <SectionBox title="Why is this Pending?">
      <Loaded loading={useLists(ROLES, resourceVersion, namespace)}>
        {(lists) => <Alone only={{ kind: "Pod", namespace, name }} lists={lists} object={pod} />}
      </Loaded>
    </SectionBox>
  );
}
