// Keeps Kustomize overlays apart. Each is built and applied alone, so the objects of two never meet.

import { basename, dirname, resolve } from "node:path";
import { inspect, type Ref } from "kubetaint";
import type { Kustomization } from "./kustomization.js";
import type { SourceFile } from "./source.js";

/** A kustomization that no other includes, with all that it includes. */
interface Overlay {
  folder: string;
  sources: SourceFile[];
  /** The text of the file that holds each object. */
  objects: Map<string, Uint8Array | undefined>;
}

export interface Overlays {
  /** The sets of files that are applied together. Without rival overlays, there is one. */
  builds: SourceFile[][];
  /** Two overlays that are in no build together. Each of them has its own `object`, if that is given. */
  rivals?: { folders: string[]; object?: string | undefined } | undefined;
}

function overlaysOf(sources: SourceFile[], kustomizations: Map<string, Kustomization>): Overlay[] {
  const included = new Set([...kustomizations.values()].flatMap(({ resources }) => resources));
  const tops = [...kustomizations.keys()].filter((folder) => !included.has(folder));
  const walked = sources.filter(({ origin }) => origin).map((source) => ({ source, path: resolve(source.file) }));

  function reach(folder: string, without: string[]): Set<string> {
    const reached = new Set([folder]);
    for (const path of reached) {
      for (const resource of kustomizations.get(path)?.resources ?? []) {
        if (!without.includes(resource)) reached.add(resource);
      }
    }
    return reached;
  }

  const renamingIn = (folder: string) =>
    [...reach(folder, [])]
      .map((path) => kustomizations.get(path)?.resources.filter((inner) => kustomizations.get(inner)?.renames) ?? [])
      .find((folders) => folders.length > 1 && !folders.includes(folder)) ?? [];

  /** Overlays that rename their objects can be included side by side. Unbuilt, those objects would hide each other. */
  function split(folder: string, without: string[]): Overlay[] {
    const reached = reach(folder, without);
    // A file that nothing lists yet goes with the kustomization beside it.
    const own = walked
      .filter(({ path }) => reached.has(path) || (!included.has(path) && reached.has(dirname(path))))
      .map(({ source }) => source);
    const { objects, diagnostics } = inspect(own);
    const hasTwins = diagnostics.some(({ code }) => code === "duplicate-object");
    const parts = hasTwins ? renamingIn(folder).filter((part) => !without.includes(part)) : [];
    if (parts.length > 0) return [folder, ...parts].flatMap((part) => split(part, [...without, ...parts]));
    const nameOf = ({ kind, namespace, name }: Ref) => [kind, namespace, name].filter(Boolean).join("/");
    const texts = new Map<string | undefined, Uint8Array>(own.map(({ file, text }) => [file, text]));
    return [{ folder, sources: own, objects: new Map(objects.map(({ ref, file }) => [nameOf(ref), texts.get(file)])) }];
  }

  const mayHaveRivals = tops.length > 1 || tops.some((folder) => renamingIn(folder).length > 0);
  return mayHaveRivals ? tops.flatMap((folder) => split(folder, [])) : [];
}

const areSiblings = (a: Overlay, b: Overlay) =>
  dirname(a.folder) === dirname(b.folder) && basename(dirname(a.folder)) === "overlays";

const areRivals = (a: Overlay, b: Overlay) =>
  a !== b && (areSiblings(a, b) || [...a.objects.keys()].some((object) => b.objects.has(object)));

/** `first` and as many others as go with it. Its namesakes come first, so that one prod meets another. */
function teamOf(first: Overlay, overlays: Overlay[]): Set<Overlay> {
  const team = new Set([first]);
  const namesakes = overlays.filter(({ folder }) => basename(folder) === basename(first.folder));
  for (const overlay of [...namesakes, ...overlays]) {
    if (![...team].some((member) => areRivals(member, overlay))) team.add(overlay);
  }
  return team;
}

/** A copy of a file hides nothing. */
const differ = (a?: Uint8Array, b?: Uint8Array) => a && b && a !== b && Buffer.compare(a, b) !== 0;

function rivalsAmong(overlays: Overlay[]): Overlays["rivals"] {
  const pairs = overlays.flatMap((a, index) =>
    overlays
      .slice(index + 1)
      .filter((b) => areRivals(a, b))
      .map((b) => ({
        folders: [a.folder, b.folder],
        object: [...a.objects].find(([object, text]) => differ(text, b.objects.get(object)))?.[0],
      })),
  );
  return pairs.find(({ object }) => object) ?? pairs[0];
}

/** Overlays are rivals if they have an object in common, or lie side by side in `overlays/`. Other files join every build. */
export function separate(sources: SourceFile[], kustomizations: Map<string, Kustomization>): Overlays {
  const overlays = overlaysOf(sources, kustomizations);
  const teams: Set<Overlay>[] = [];
  for (const overlay of overlays) if (!teams.some((team) => team.has(overlay))) teams.push(teamOf(overlay, overlays));
  const owned = new Set(overlays.flatMap((overlay) => overlay.sources));
  const builds = teams.map((team) => {
    const own = new Set([...team].flatMap((overlay) => overlay.sources));
    return sources.filter((source) => own.has(source) || !owned.has(source));
  });
  if (builds.every((build) => build.length === sources.length)) return { builds: [sources] };
  const isMixed = builds.every((build) => build.length < sources.length);
  return { builds, rivals: isMixed ? rivalsAmong(overlays) : undefined };
}
