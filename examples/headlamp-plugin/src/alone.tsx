import { useTheme } from "@mui/material";
import type { Ref } from "kubetaint";
import type { KubetaintView } from "kubetaint/element";
import "kubetaint/element/react";
import type { CSSProperties } from "react";
import { useEffect, useRef } from "react";

/** One node or pod of the input, in Headlamp's colours. */
export function Alone({ only, lists, object }: { only: Ref; lists: object[]; object: object }) {
  const view = useRef<KubetaintView>(null);
  const { mode, text, background } = useTheme().palette;
  // Headlamp has React 18, which would turn these into attributes.
  useEffect(() => {
    if (view.current) view.current.only = only;
  });
  useEffect(() => {
    if (view.current) view.current.input = [...lists, object];
  }, [lists, object]);
  const style = { colorScheme: mode, "--kubetaint-background": background.default, "--kubetaint-text": text.primary };
  return <kubetaint-view ref={view} style={style as CSSProperties} />;
}
