// `kubetaint/element/react`: the elements, and their types in React's JSX. It is an entry of its own, because a project
// that declares a tag itself could not compile beside this declaration.

import "kubetaint/element";
import type { DetailedHTMLProps, HTMLAttributes } from "react";
import type { KubetaintOutcomes, KubetaintView, KubetaintViewEventMap } from "./types.js";

type Props<Element> = DetailedHTMLProps<HTMLAttributes<Element>, Element> & Partial<Omit<Element, keyof HTMLElement>>;

/** React 19 listens for the event whose name follows `on`. */
type Listeners = {
  [Name in keyof KubetaintViewEventMap as `on${Name}`]?: (event: KubetaintViewEventMap[Name]) => void;
};

export type KubetaintViewProps = Props<KubetaintView> & Listeners;
export type KubetaintOutcomesProps = Props<KubetaintOutcomes>;

declare module "react" {
  namespace JSX {
    interface IntrinsicElements {
      "kubetaint-view": KubetaintViewProps;
      "kubetaint-outcomes": KubetaintOutcomesProps;
    }
  }
}
