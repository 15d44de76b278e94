import { Alert, LinearProgress } from "@mui/material";
import type { ReactNode } from "react";
import type { Loading } from "./cluster";

/** Shows the answer once the lists are there, and says what is missing from them. */
export function Loaded({ loading, children }: { loading: Loading; children: (lists: object[]) => ReactNode }) {
  const { value, error } = loading;
  if (error)
    return <Alert severity="error">The cluster could not be read, so there is no answer: {error.message}</Alert>;
  if (!value) return <LinearProgress aria-label="Reading the cluster" />;
  return (
    <>
      {value.forbidden.length > 0 && (
        <Alert severity="warning">Unchecked, because you may not list them: {value.forbidden.join(", ")}.</Alert>
      )}
      {children(value.lists)}
    </>
  );
}
