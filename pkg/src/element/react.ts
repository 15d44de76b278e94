// `kubetaint/element/react`: <kubetaint-view>, and its type in React's JSX. It is an entry of its own, because a project
// that declares the tag itself could not compile beside this declaration.

import "kubetaint/element";
import type { DetailedHTMLProps, HTMLAttributes } from "react";
import type { KubetaintView, KubetaintViewEventMap } from "./types.js";

type Properties = Partial<Omit<KubetaintView, keyof HTMLElement>>;

/** React 19 listens for the event whose name follows `on`. */
type Listeners = {
  [Name in keyof KubetaintViewEventMap as `on${Name}`]?: (event: KubetaintViewEventMap[Name]) => void;
};

export type KubetaintViewProps = DetailedHTMLProps<HTMLAttributes<KubetaintView>, KubetaintView> &
  Properties &
  Listeners;

declare module "react" {
  namespace JSX {
    interface IntrinsicElements {
      "kubetaint-view": KubetaintViewProps;
    }
  }
}
