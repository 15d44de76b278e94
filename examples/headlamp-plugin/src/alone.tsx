import { useTheme } from "@mui/material";
import type { Ref } from "kubetaint";
import type { KubetaintView } from "kubetaint/element";
import "kubetaint/element/react";
import type { CSSProperties } from "react";
import { useEffect, useRef } from "react";

interface Props {
  only: Ref;
  lists: object[];
  object: object;
  /** Is told when the user asks what happens if a node goes down, or is drained. */
  onAsk?: (type: "down" | "drain") => void;
}

/** One node or pod of the input, in Headlamp's colours. */
export function Alone({ only, lists, object, onAsk }: Props) {
  const view = useRef<KubetaintView>(null);
  const { mode, text, background } = useTheme().palette;
  // Headlamp has React 18, which would turn these into attributes.
  useEffect(() => {
    if (!view.current) return;
    Object.assign(view.current, { only, offers: ["what-if"] });
    const listening = new AbortController();
    view.current.addEventListener("kubetaint-what-if", () => onAsk?.("down"), { signal: listening.signal });
    view.current.addEventListener("kubetaint-drain", () => onAsk?.("drain"), { signal: listening.signal });
    return () => listening.abort();
  });
  useEffect(() => {
    if (view.current) view.current.input = [...lists, object];
  }, [lists, object]);
  const style = { colorScheme: mode, "--kubetaint-background": background.default, "--kubetaint-text": text.primary };
  return <kubetaint-view ref={view} style={style as CSSProperties} />;
}
