import { Alert, useTheme } from "@mui/material";
import { whatIf } from "kubetaint";
import type { KubetaintOutcomes } from "kubetaint/element";
import { useMemo } from "react";
import { EVERYTHING, useLists } from "./cluster";
import { Loaded } from "./loaded";

interface Question {
  type: "down" | "drain";
  name: string;
}

function Apps({ type, name, lists }: Question & { lists: object[] }) {
  const result = useMemo(() => whatIf(lists, [{ type, targets: { names: [name] } }]), [type, name, lists]);
  const faults = new Set(
    result.diagnostics.filter(({ severity }) => severity !== "info").map(({ message }) => message),
  );
  const show = (element: KubetaintOutcomes | null) => void (element && Object.assign(element, { result }));
  return (
    <>
      {Array.from(faults, (message) => (
        <Alert key={message} severity="warning">
          {message}
        </Alert>
      ))}
      <kubetaint-outcomes ref={show} style={{ colorScheme: useTheme().palette.mode }} />
    </>
  );
}

/** What becomes of each app if the node goes down, or is drained. */
export function Outage({ cluster, ...question }: Question & { cluster: string }) {
  return <Loaded loading={useLists(EVERYTHING, cluster)}>{(lists) => <Apps {...question} lists={lists} />}</Loaded>;
}
